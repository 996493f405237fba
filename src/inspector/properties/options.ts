import {
    A_NAME,
    A_NUMBER,
    A_SWITCH,
    ABOVE_ZERO,
    FROM_ZERO,
    type IOption,
    type OptionTable,
} from "../../core/options.js";
import { MOVABLE_OPTIONS } from "../../features/props/movable-options.js";
import { FOOTSTEP_OPTIONS } from "../../features/steps/footstep-options.js";
import { ZONE_OPTIONS } from "../../scene/zone-registry.js";
import type { INumberRules } from "../entry-lines.js";

type Control =
    | { type: "switch" | "name" | "code" | "reverb" }
    | { type: "choice"; choices: readonly (string | null)[] }
    | ({ type: "number" } & INumberRules);

/** The line of an option that is also a property of its behavior. */
export type Option = Control & { key: string; label: string; description: string };

/** `details` adds to, or replaces, what the option's rule says of its control. */
type Wording = [label: string, description: string, details?: Partial<Control>];

/** The least that a field takes for a number that must be above 0. */
const LEAST_ABOVE_ZERO = 0.01;
const ENABLED: Wording = ["Enabled", "Whether the behavior is at work."];
const VOLUME: Wording = ["Volume", "Linear gain on this node's sounds."];

export const MOVER_LINES = linesOf(MOVABLE_OPTIONS, {
    enabled: ["Enabled", "Off mutes this node. What it strikes still makes its own sound."],
    volume: VOLUME,
    surface: ["Surface", "Wins over the node's tags and material. Empty: found as usual."],
    state: ["State", "The state by which its rows are found. Empty: hinge or slider on a joint."],
    minHitSpeed: [
        "Min hit speed",
        "A slower approach is no hit. Empty: the project's.",
        { unit: "m/s", automatic: 0.35 },
    ],
    slideAngle: [
        "Slide angle",
        "While it slides or rolls, a shallower touch is no hit. Empty: 12° to 18°.",
        { type: "number", min: 0, max: 90, step: 1, unit: "°", automatic: 15 },
    ],
    group: ["Group", "Nodes of one group are silent against each other.", { type: "name" }],
    source: [
        "Source",
        "Contacts come from physics. Motion is for a keyframed part, and ground for a mesh that the game moves over the ground.",
    ],
    form: ["Form", "What it rings as. Automatic: told from its collider and its mass."],
    databases: null,
});

const WALKER_PROPERTIES = {
    ...FOOTSTEP_OPTIONS,
    // A running walker always has a mode.
    mode: { ...FOOTSTEP_OPTIONS.mode, default: "distance" },
    state: { rule: A_NAME, default: null },
    desiredSpeed: { rule: FROM_ZERO, default: null },
};

export const WALKER_LINES = linesOf(WALKER_PROPERTIES, {
    enabled: ENABLED,
    volume: VOLUME,
    mode: ["Mode", "What times the steps."],
    striker: ["Footwear", "The striker, such as boot."],
    condition: ["Condition", "Such as wet. Wins over a zone's."],
    outfit: ["Outfit", "What rustles as it moves: cloth, leather, chainmail, armor or another sound."],
    state: ["State", "Such as sneak. Empty: walk or run, by speed."],
    runSpeed: [
        "Run from",
        "The speed from which the state is run. Empty: told from the clip, or from the walker's size.",
        { step: 0.1, unit: "m/s", automatic: 2.5 },
    ],
    stride: ["Stride", "Ground per step in distance mode. Empty: grows with speed.", { unit: "m", automatic: 0.75 }],
    interval: ["Interval", "Time per step in interval and loop modes.", { unit: "s" }],
    footOffset: [
        "Foot offset",
        "From the node's origin down to the soles. Empty: worked out.",
        { unit: "m", automatic: 0 },
    ],
    desiredSpeed: [
        "Desired speed",
        "Replaces the speed over the ground. Empty: measured.",
        { step: 0.1, unit: "m/s", automatic: 1.4 },
    ],
    controller: ["Controller", "The character controller that moves it."],
    groundFilter: ["Ground filter", "A function that says what is not to be stood on."],
    useProjectDatabases: ["Project's layers", "Whether they are searched after its own."],
    animationGroups: null,
    feet: null,
    databases: null,
});

export const ZONE_LINES = linesOf(ZONE_OPTIONS, {
    enabled: ENABLED,
    surface: ["Surface", "Replaces the ground's surface inside the zone."],
    condition: ["Condition", "What covers the ground inside the zone, such as wet."],
    liquid: ["Liquid", "Things splash into it, and walkers wade and swim. Surface names the liquid."],
    reverb: ["Reverb", "With acoustics: its decay time in the zone, 0 for none. Empty: measured.", { type: "reverb" }],
    priority: ["Priority", "Where zones overlap, the highest wins.", { step: 1 }],
    nearest: ["Nearest", "Also serves points outside every zone, when it is the nearest."],
});

/** An option as it was set. While `runSpeed` is left to Foley it reads as a speed, which must not be written back. */
export function readOption(behavior: object, key: string): unknown {
    return Reflect.get(behavior, key === "runSpeed" ? "givenRunSpeed" : key);
}

/** Every option of the table needs a wording, or null if it has an editor of its own. Lines follow the wordings' order. */
function linesOf<Table extends OptionTable>(table: Table, wordings: Record<keyof Table, Wording | null>): Option[] {
    return Object.entries(wordings).flatMap(([key, wording]) => {
        if (!wording) {
            return [];
        }
        const [label, description, details] = wording;
        return { key, label, description, ...controlOf(table[key]), ...details } as Option;
    });
}

function controlOf({ rule, default: usual }: IOption): Control {
    if (rule.choices) {
        return { type: "choice", choices: usual === null ? [null, ...rule.choices] : rule.choices };
    }
    switch (rule) {
        case A_SWITCH:
            return { type: "switch" };
        case A_NAME:
            return { type: "name" };
        case A_NUMBER:
            return { type: "number", step: 0.05 };
        case FROM_ZERO:
            return { type: "number", step: 0.05, min: 0 };
        case ABOVE_ZERO:
            return { type: "number", step: 0.05, min: LEAST_ABOVE_ZERO };
        default:
            return { type: "code" };
    }
}
