import { FORMS } from "../../core/form.js";
import { FOOTSTEP_OPTIONS, type IFootstepOptions } from "../../features/steps/footstep-options.js";
import type { IMovableSoundOptions } from "../../features/props/movable-options.js";
import type { IFoleyZoneOptions } from "../../scene/zone-registry.js";
import type { INumberRules } from "../entry-lines.js";

type Control =
    | { type: "switch" | "name" | "code" | "reverb" }
    | { type: "choice"; choices: readonly (string | null)[] }
    | ({ type: "number" } & INumberRules);

/** An option that is also a property of its behavior. */
export type Option<Key extends string = string> = Control & { key: Key; label: string; description: string };

const option = <Key extends string>(key: Key, label: string, description: string, control: Control): Option<Key> => ({
    key,
    label,
    description,
    ...control,
});
const SWITCH = { type: "switch" } as const;
const NAME = { type: "name" } as const;
const CODE = { type: "code" } as const;
const ENABLED = option("enabled", "Enabled", "Whether the behavior is at work.", SWITCH);
const VOLUME = option("volume", "Volume", "Linear gain on this node's sounds.", { type: "number", min: 0, step: 0.05 });

export const MOVER_OPTIONS: readonly Option<keyof IMovableSoundOptions>[] = [
    option("enabled", "Enabled", "Off mutes this node. What it strikes still makes its own sound.", SWITCH),
    VOLUME,
    option("surface", "Surface", "Wins over the node's tags and material. Empty: found as usual.", NAME),
    option("state", "State", "The state by which its rows are found. Empty: hinge or slider on a joint.", NAME),
    option("minHitSpeed", "Min hit speed", "A slower approach is no hit. Empty: the project's.", {
        type: "number",
        min: 0,
        step: 0.05,
        unit: "m/s",
        automatic: 0.35,
    }),
    option("slideAngle", "Slide angle", "While it slides or rolls, a shallower touch is no hit. Empty: 12° to 18°.", {
        type: "number",
        min: 0,
        max: 90,
        step: 1,
        unit: "°",
        automatic: 15,
    }),
    option("group", "Group", "Nodes of one group are silent against each other.", NAME),
    option("source", "Source", "Contacts come from physics. Motion is for a keyframed part.", {
        type: "choice",
        choices: ["contacts", "motion"],
    }),
    option("form", "Form", "What it rings as. Automatic: told from its collider and its mass.", {
        type: "choice",
        choices: [null, ...FORMS],
    }),
];

export const WALKER_OPTIONS: readonly Option<keyof IFootstepOptions | "state" | "desiredSpeed">[] = [
    ENABLED,
    VOLUME,
    option("mode", "Mode", "What times the steps.", { type: "choice", choices: FOOTSTEP_OPTIONS.mode.rule.choices! }),
    option("striker", "Footwear", "The striker, such as boot.", NAME),
    option("condition", "Condition", "Such as wet. Wins over a zone's.", NAME),
    option("outfit", "Outfit", "What rustles as it moves: cloth, leather, chainmail, armor or another sound.", NAME),
    option("state", "State", "Such as sneak. Empty: walk or run, by speed.", NAME),
    option("runSpeed", "Run from", "The speed from which the state is run.", {
        type: "number",
        min: 0.01,
        step: 0.1,
        unit: "m/s",
    }),
    option("stride", "Stride", "Ground per step in distance mode. Empty: grows with speed.", {
        type: "number",
        min: 0.01,
        step: 0.05,
        unit: "m",
        automatic: 0.75,
    }),
    option("interval", "Interval", "Time per step in interval and loop modes.", {
        type: "number",
        min: 0.01,
        step: 0.05,
        unit: "s",
    }),
    option("footOffset", "Foot offset", "From the node's origin down to the soles. Empty: worked out.", {
        type: "number",
        step: 0.05,
        unit: "m",
        automatic: 0,
    }),
    option("desiredSpeed", "Desired speed", "Replaces the speed over the ground. Empty: measured.", {
        type: "number",
        min: 0,
        step: 0.1,
        unit: "m/s",
        automatic: 1.4,
    }),
    option("controller", "Controller", "The character controller that moves it.", CODE),
    option("groundFilter", "Ground filter", "A function that says what is not to be stood on.", CODE),
    option("useProjectDatabases", "Project's layers", "Whether they are searched after its own.", SWITCH),
];

export const ZONE_OPTIONS: readonly Option<keyof IFoleyZoneOptions>[] = [
    ENABLED,
    option("surface", "Surface", "Replaces the ground's surface inside the zone.", NAME),
    option("condition", "Condition", "What covers the ground inside the zone, such as wet.", NAME),
    option("liquid", "Liquid", "Things splash into it, and walkers wade and swim. Surface names the liquid.", SWITCH),
    option("reverb", "Reverb", "With acoustics: its decay time in the zone, 0 for none. Empty: measured.", {
        type: "reverb",
    }),
    option("priority", "Priority", "Where zones overlap, the highest wins.", { type: "number", step: 1 }),
    option("nearest", "Nearest", "Also serves points outside every zone, when it is the nearest.", SWITCH),
];
