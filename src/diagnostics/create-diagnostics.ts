import type { Scene } from "@babylonjs/core/scene.js";

import { touchablesIn, untaggedPartsOf } from "../features/levels/audit.js";
import { entryOf } from "../core/collections.js";
import type { FoleyEvent } from "../core/event.js";
import { KINDS } from "../core/kinds.js";
import { foldName } from "../core/names.js";
import { getSceneFoley } from "../create-foley.js";
import type { CuedTouch } from "../sound/cues/cued-touch.js";
import { Bank } from "../sound/database/bank.js";
import { compileClips } from "../sound/database/clip-sets.js";
import { setsIn } from "../sound/database/written-clips.js";
import type { SceneFoley } from "../foley.js";
import { walkers } from "../features/steps/registry.js";
import { defaultSlideAngle } from "../features/props/hits.js";
import { movers } from "../features/props/registry.js";
import type { IFoleyCategory } from "../sound/voices/controls.js";
import { Audition } from "./audition.js";
import { ContactSamples } from "./contact-samples.js";
import type { Diagnostics } from "./diagnostics.js";
import { recordEvent } from "./event-record.js";
import { timeFrames } from "./frame-timer.js";
import { Meter } from "./meter.js";
import { snapshotMixer, snapshotPaths } from "./mixer-snapshot.js";
import { ringingOf } from "./ringing.js";
import type { Strength } from "./snapshots.js";
import { waveformOf } from "./waveform.js";

const created = new WeakMap<SceneFoley, Diagnostics>();

/** The same object for as long as the scene has the same Foley; null while it has none. */
export function diagnosticsOf(scene: Scene): Diagnostics | null {
    const foley = getSceneFoley(scene);
    return foley && entryOf(created, foley, () => createDiagnostics(foley));
}

function createDiagnostics(foley: SceneFoley): Diagnostics {
    const { scene, publisher } = foley;
    const { cues, banks, mixer, clips } = foley.sound;
    const audition = new Audition(foley);
    // Copied code must set these even at their defaults, as the game's own code may set them to something else.
    const edited = new Set<Strength | IFoleyCategory>();
    foley.onDisposeObservable.add(() => audition.stop());
    return {
        scene,
        unitsPerMeter: foley.unitsPerMeter,
        get time() {
            return cues.time;
        },
        onDisposeObservable: foley.onDisposeObservable,
        reportError: publisher.reportOnce,

        onEventObservable: foley.onEventObservable,
        watchLog(onEvent, onFault) {
            let serial = 0;
            const tap = (event: FoleyEvent, cued: CuedTouch): void =>
                onEvent(recordEvent(++serial, event, cued, foley));
            const faultTap = ({ message }: Error): void => onFault(message);
            // A fault such as a missing file is told only once, mostly before the Inspector opens.
            publisher.reported.forEach((message) => onFault(message));
            cues.taps.add(tap);
            publisher.faultTaps.add(faultTap);
            return {
                dispose() {
                    cues.taps.delete(tap);
                    publisher.faultTaps.delete(faultTap);
                },
            };
        },
        loops: () =>
            Array.from(cues.loops.keys(), (touch) => {
                touch.refresh?.();
                return { kind: touch.kind, position: touch.position.clone(), speed: touch.speed };
            }),
        focusPoint: () => foley.ears.all[0]?.position.clone() ?? null,
        get focus() {
            return foley.focus;
        },
        set focus(node) {
            foley.focus = node;
        },
        timeFrames: () => timeFrames(scene, foley.stopwatch),
        minHitSpeed: foley.movables.minHitSpeed,
        slideAngle: defaultSlideAngle,
        createContactRecorder: (node) => new ContactSamples(node),

        get databases() {
            return foley.databases;
        },
        builtIn: banks.builtIn,
        behaviorDatabases() {
            const owners = [...walkers.of(scene).values(), ...movers.of(scene).values()];
            const all = new Set(owners.flatMap((owner) => banks.of(owner).databases));
            return [...all].filter((database) => !banks.project.databases.includes(database));
        },
        addDatabase: (database) => foley.sound.preloader.add(database),
        lookup(query, layers) {
            const found = (layers ? new Bank(layers) : banks.project).lookup(query);
            const first = found.soundRows.at(0);
            return {
                surface: foldName(found.query.surface),
                winner: found.winner,
                sound: first?.set ?? null,
                playsRecording: !!first?.recording,
            };
        },
        matchSurface: (name) => banks.project.matchSurface(name),
        listedSurface: (list, name) => banks.project.listedSurface(list, name),
        surfaceOf: (node) => foley.surfaces.find(node, 0),
        surfacesInScene() {
            const names = Array.from(touchablesIn(scene).keys(), (node) =>
                foldName(foley.surfaces.find(node, 0)?.name),
            );
            return new Set(names.filter(Boolean));
        },
        untaggedParts: () => untaggedPartsOf(scene, foley.surfaces),

        categories() {
            const sets = [...this.behaviorDatabases(), ...foley.databases].flatMap(({ json }) => [...setsIn(json)]);
            const names = [...Object.values(KINDS), ...sets.map(([set]) => set)].map((set) => foldName(set.category));
            return [...new Set(names)].filter(Boolean).map((name) => {
                const { volume, paused } = foley.category(name);
                return { name, volume, paused };
            });
        },
        setCategory: (name, changes) => void edited.add(Object.assign(foley.category(name), changes)),
        ringingOf: (node) => ringingOf(foley, node),
        changedMix: () => ({
            volume: foley.volume === 1 ? null : foley.volume,
            categories: [...foley.sound.controls.categories]
                .filter(
                    ([name, category]) => (category.volume !== 1 || edited.has(category)) && name === foldName(name),
                )
                .map(([name, { volume }]) => [name, volume]),
            strengths: (["occlusion", "reverb", "doppler"] as const)
                .map((key) => [key, foley.acoustics?.[key] ?? 1] as const)
                .filter(([key, value]) => value !== 1 || edited.has(key)),
        }),

        acoustics() {
            if (!foley.acoustics) {
                return null;
            }
            const { occlusion, reverb, doppler, room } = foley.acoustics;
            return { occlusion, reverb, doppler, decay: room.decay };
        },
        setStrength(strength, value) {
            if (foley.acoustics) {
                foley.acoustics[strength] = value;
                edited.add(strength);
            }
        },
        paths: () => snapshotPaths(mixer?.sounding ?? [], foley.unitsPerMeter),

        hasAudio: mixer !== null,
        mixer: () => mixer && snapshotMixer(mixer, foley.unitsPerMeter),
        mute(kinds) {
            if (mixer) {
                mixer.muted.clear();
                kinds.forEach((kind) => mixer.muted.add(kind));
                // The scene may be standing still, with no frame to pass the change on.
                [...mixer.sounding].forEach((voice) => mixer.retune(voice));
            }
        },
        createMeter: () => mixer && new Meter(mixer.output.node),
        auditionAsync: (database, set, isLoop) => audition.playAsync(database, set, isLoop),
        stopAudition: () => audition.stop(),
        waveformOf(database, written, use, columns) {
            const [clip] = compileClips(database, { clips: [written] }).clips;
            return waveformOf(clips?.sourceOf(database, clip, use), columns);
        },
        // Decoding detaches the buffer that it is given.
        secondsOfAsync: async (bytes) =>
            (await mixer?.output.context.decodeAudioData(bytes.slice().buffer).catch(() => null))?.duration ?? null,
        serveClip(url, bytes) {
            const objectUrl = URL.createObjectURL(new Blob([bytes]));
            clips?.localUrls.set(url, objectUrl);
            foley.onDisposeObservable.add(() => URL.revokeObjectURL(objectUrl));
        },
        preloadAsync: async (database) => clips?.loadAsync(database),
        urlOf: (database, path) => clips && clips.urlOf(database, path),
    };
}
