import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import {
    A_FUNCTION,
    A_LIST,
    A_NAME,
    A_NUMBER,
    ABOVE_ZERO,
    A_SWITCH,
    type OptionTable,
    rule,
    FROM_ZERO,
    oneOf,
} from "../../core/options.js";
import type { DatabaseSource } from "../../sound/database/load.js";

/** Options of a `FootstepBehavior`. */
export interface IFootstepOptions {
    /**
     * What times the steps. Default: `"animation"` given `animationGroups`, else `"distance"`.
     *
     * - `animation`: the footfalls of the clips that play.
     * - `distance`: one step for each `stride` of ground covered.
     * - `interval`: one step every `interval` while the walker moves.
     * - `loop`: a row with `"loop": true` plays while the walker moves; other rows repeat at `interval`.
     * - `manual`: only calls of `step`. Jumps and landings are left to the game too.
     */
    mode?: "animation" | "distance" | "interval" | "loop" | "manual";
    /** All the character's clips. Those in which it does not step stay silent. Default: none. */
    animationGroups?: readonly AnimationGroup[];
    /** What moves the character. The node need not be parented to anything. Default: none. */
    controller?: PhysicsCharacterController | null;
    /** The feet, as nodes or their names. Default: found from the rig. */
    feet?: readonly (Node | string)[];
    /** The footwear, such as `"boot"`. Default: none. */
    striker?: string | null;
    /** Such as `"wet"`. It wins over a zone's and over `Foley.condition`. Default: none. */
    condition?: string | null;
    /**
     * What rustles or jingles as its limbs move: `"cloth"`, `"leather"`, `"chainmail"`, `"armor"`, or any entry of
     * `sounds`. It makes no event. Default: none.
     */
    outfit?: string | null;
    /** Layers searched before the project's. Default: none. */
    databases?: readonly DatabaseSource[];
    /** Whether the project's layers are searched after `databases`. Default: true. */
    useProjectDatabases?: boolean;
    /** Linear gain. Default: 1. */
    volume?: number;
    /** Default: true. Disabling the node silences the walker too. */
    enabled?: boolean;
    /** Metres per step in `distance` mode. Default: null, which grows with speed, from 0.75 m at a walk. */
    stride?: number | null;
    /** Seconds per step in `interval` and `loop` modes. Default: 0.5. */
    interval?: number;
    /**
     * Metres per second from which the state is `"run"`. Default: the walk or run that the clip shows; otherwise 2.5,
     * scaled for a very small or large walker.
     */
    runSpeed?: number;
    /**
     * Metres from the node's origin, or the controller's position, down to the soles. Default: null, which is the
     * bottom of its collider, its ellipsoid or its feet.
     */
    footOffset?: number | null;
    /** Return false for a node that is not to be stood on, such as foliage. Default: none. */
    groundFilter?: ((node: Node) => boolean) | null;
}

const A_CONTROLLER = rule(
    "a PhysicsCharacterController, set in code",
    (value: Partial<PhysicsCharacterController>) => typeof value.getPosition === "function",
);

/** A default of null for `mode` and `runSpeed` stands for one that depends on the walker. */
export const FOOTSTEP_OPTIONS: OptionTable<IFootstepOptions> = {
    mode: { rule: oneOf(["animation", "distance", "interval", "loop", "manual"]), default: null },
    animationGroups: { rule: A_LIST, default: [] },
    controller: { rule: A_CONTROLLER, default: null },
    feet: { rule: A_LIST, default: undefined },
    striker: { rule: A_NAME, default: null },
    condition: { rule: A_NAME, default: null },
    outfit: { rule: A_NAME, default: null },
    databases: { rule: A_LIST, default: [] },
    useProjectDatabases: { rule: A_SWITCH, default: true },
    volume: { rule: FROM_ZERO, default: 1 },
    enabled: { rule: A_SWITCH, default: true },
    stride: { rule: ABOVE_ZERO, default: null },
    interval: { rule: ABOVE_ZERO, default: 0.5 },
    runSpeed: { rule: ABOVE_ZERO, default: null },
    footOffset: { rule: A_NUMBER, default: null },
    groundFilter: { rule: A_FUNCTION, default: null },
};
