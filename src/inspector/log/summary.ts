import type { FoleyEvent } from "../../core/event.js";
import { formatGain, nameNode } from "../words.js";
import type { IEventRecord, ISoundRecord } from "../../diagnostics/snapshots.js";

/** An event in a few words. */
interface ISummary {
    readonly what: string;
    readonly nodes: string;
    readonly surfaces: string;
    readonly speed: string;
    readonly clip: string;
    readonly volume: string;
    readonly outcome: string;
}

export function summarise(record: IEventRecord): ISummary {
    const { event } = record;
    const sounds = soundsOf(record);
    const lead: ISoundRecord | undefined = sounds.find(isSoundHeard) ?? sounds[0];
    const more = sounds.filter((sound) => sound !== lead && sound.clip).length;
    const mover = nameNode(event.node, event.instanceIndex);
    return {
        what: event.state ? `${event.kind} (${event.state})` : event.kind,
        nodes: event.other ? `${mover} on ${nameNode(event.other, event.otherInstanceIndex)}` : mover,
        surfaces: surfacesOf(event),
        speed: `${event.speed.toFixed(1)} m/s`,
        clip: (lead?.clip ?? "") + (more > 0 ? ` +${more}` : ""),
        volume: lead?.clip ? formatGain(lead.volume) : "",
        outcome: lead ? outcomeOf(lead) : "stopped",
    };
}

export function searchTextOf(record: IEventRecord): string {
    const { what, nodes, surfaces, outcome } = summarise(record);
    return [what, nodes, surfaces, outcome, ...record.event.sounds.map(({ clip }) => clip)].join(" ");
}

export function isHeard(record: IEventRecord): boolean {
    return soundsOf(record).some(isSoundHeard);
}

export function outcomeOf({ outcome, mix }: ISoundRecord): string {
    return outcome === "played" && mix?.isMuted ? "muted" : outcome;
}

function soundsOf({ sides }: IEventRecord): ISoundRecord[] {
    return sides.flatMap((side) => side.sounds);
}

function isSoundHeard(sound: ISoundRecord): boolean {
    return outcomeOf(sound) === "played";
}

function surfacesOf({ kind, surface = "no surface", striker, condition, other }: FoleyEvent): string {
    const isContact = kind !== "step" && (other || striker);
    const pair = isContact
        ? `${surface} on ${striker ?? "no surface"}`
        : striker
          ? `${striker} on ${surface}`
          : surface;
    return condition ? `${pair}, ${condition}` : pair;
}
