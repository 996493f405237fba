import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { withDefaults } from "../../core/options.js";
import type { DatabaseSource } from "../../sound/database/load.js";
import { AirWarning } from "./air-warning.js";
import { AnimatedGait } from "../rigs/animated-gait.js";
import { FOOTSTEP_OPTIONS, type IFootstepOptions } from "./footstep-options.js";
import { Outfit } from "./outfit.js";
import { type IWalker, type IWalkerContext, stepTakers, walkers } from "./registry.js";
import { STEPS } from "./thresholds.js";
import { Walker } from "./walker.js";

/** Gives a character, a plain node or a first-person camera footsteps, jumps and landings on the ground under it. */
export class FootstepBehavior implements Behavior<Node> {
    /** The name that `getBehaviorByName` knows it by. */
    readonly name = "Footstep";
    /** The node that it is attached to. */
    attachedNode: Node | null = null;
    /** The state of its steps, such as `"sneak"`. Default: null, which is `"walk"` or `"run"` by speed. */
    state: string | null = null;
    /** Metres per second, in place of the measured speed over the ground. Default: null, which measures it. */
    desiredSpeed: number | null = null;
    /** See {@link IFootstepOptions.mode}. */
    declare mode: NonNullable<IFootstepOptions["mode"]>;
    /** See {@link IFootstepOptions.controller}. */
    declare controller: PhysicsCharacterController | null;
    /** See {@link IFootstepOptions.striker}. */
    declare striker: string | null;
    /** See {@link IFootstepOptions.condition}. */
    declare condition: string | null;
    /** See {@link IFootstepOptions.outfit}. */
    declare outfit: string | null;
    /** See {@link IFootstepOptions.databases}. */
    declare databases: readonly DatabaseSource[];
    /** See {@link IFootstepOptions.useProjectDatabases}. */
    declare useProjectDatabases: boolean;
    /** See {@link IFootstepOptions.volume}. */
    declare volume: number;
    /** See {@link IFootstepOptions.enabled}. */
    declare enabled: boolean;
    /** See {@link IFootstepOptions.stride}. */
    declare stride: number | null;
    /** See {@link IFootstepOptions.interval}. */
    declare interval: number;
    /** See {@link IFootstepOptions.footOffset}. */
    declare footOffset: number | null;
    /** See {@link IFootstepOptions.groundFilter}. */
    declare groundFilter: ((node: Node) => boolean) | null;

    /** @internal */
    groups: readonly AnimationGroup[];
    /** @internal */
    namedFeet?: readonly (Node | string)[];
    /** @internal What `setFootfalls` was given. */
    readonly marks = new Map<AnimationGroup, { frame: number; foot?: Node }[] | null>();
    /** @internal The walker's size over a person's. */
    scale = 1;
    /** @internal Null until the game sets `runSpeed`. */
    givenRunSpeed: number | null = null;
    /** @internal What `gait` last gave. */
    knownGait: AnimatedGait | null = null;
    private descendantsTried = -1;

    constructor(options: IFootstepOptions = {}) {
        const { animationGroups, feet, mode, ...settings } = withDefaults(
            "FootstepBehavior",
            options,
            FOOTSTEP_OPTIONS,
        );
        Object.assign(this, settings);
        this.groups = [...animationGroups];
        this.namedFeet = feet;
        this.mode = mode ?? (this.groups.length > 0 ? "animation" : "distance");
    }

    /** See {@link IFootstepOptions.runSpeed}. */
    get runSpeed(): number {
        return this.givenRunSpeed ?? STEPS.runSpeed * this.scale;
    }

    set runSpeed(speed: number) {
        this.givenRunSpeed = speed;
    }

    /** The feet that were named or found. Empty until the behavior is attached, and for a walker with no rig. */
    get feet(): readonly Node[] {
        return this.gait?.feet.map((foot) => foot.node) ?? [];
    }

    /**
     * @internal Built on first use. One that throws or has a fault is built again when the node gains or loses
     * descendants: the model may be on its way. Null for a walker with no rig.
     */
    get gait(): AnimatedGait | null {
        const node = this.attachedNode;
        const isWorking = this.knownGait !== null && this.knownGait.fault === null;
        if (node && !isWorking && (this.groups.length > 0 || this.namedFeet || this.marks.size > 0)) {
            const descendants = node.getDescendants().length;
            if (descendants !== this.descendantsTried) {
                this.descendantsTried = descendants;
                const gait = (this.knownGait = new AnimatedGait(node, this.groups, this.namedFeet));
                this.marks.forEach((marks, group) => gait.setFootfalls(group, marks));
            }
        }
        return this.knownGait;
    }

    /** Replaces the options `animationGroups` and `feet`, both at once. A clip that is dropped loses its marks. */
    setRig(rig: Pick<IFootstepOptions, "animationGroups" | "feet">): void {
        const { animationGroups, feet } = withDefaults<IFootstepOptions>("FootstepBehavior", rig, FOOTSTEP_OPTIONS);
        const groups = [...animationGroups];
        this.groups.forEach((group) => groups.includes(group) || this.marks.delete(group));
        this.groups = groups;
        this.namedFeet = feet;
        this.knownGait = null;
        this.descendantsTried = -1;
    }

    /**
     * Marks a clip's footfalls by hand, for this walker alone.
     *
     * @param marks Each footfall's frame and, if known, its foot. An empty list silences the clip; null detects them.
     */
    setFootfalls(group: AnimationGroup, marks: { frame: number; foot?: Node }[] | null): void {
        this.gait?.setFootfalls(group, marks);
        this.marks.set(group, marks);
    }

    /**
     * Takes a step now, in any mode: call it from an `AnimationEvent` or anywhere else. It does nothing in the air,
     * and it and a detected step within 0.2 s of it count as one.
     */
    step(foot?: Node): void {
        const node = this.attachedNode;
        if (node) {
            stepTakers.get(node.getScene())?.stepByHand(node, this, foot);
        }
    }

    /** @internal Made here, so that a game which never imports this class does not ship the walkers' code. */
    createWalker(node: Node, context: IWalkerContext): IWalker {
        const walker = new Walker(node, this, context);
        const outfit = new Outfit(walker, this, context);
        const parts = [walker, outfit, new AirWarning(walker, context)];
        return {
            node,
            advance: (seconds) => parts.forEach((part) => part.advance(seconds)),
            stepByHand: (foot) => walker.stepByHand(foot),
            stop(): void {
                walker.stop();
                outfit.stop();
            },
        };
    }

    /** Called by Babylon. */
    init(): void {}

    /** Called by Babylon: use `node.addBehavior`. */
    attach(node: Node): void {
        this.detach();
        this.attachedNode = node;
        walkers.signIn(node, this, () => ({
            mode: this.mode,
            controller: null,
            // With null, a copy finds its own clips.
            animationGroups: this.groups.length > 0 ? null : [],
            feet: this.namedFeet?.map((foot) => (typeof foot === "string" ? foot : foot.name)),
            runSpeed: this.givenRunSpeed,
        }));
    }

    /** Called by Babylon: use `node.removeBehavior`. */
    detach(): void {
        walkers.signOut(this.attachedNode, this);
        this.attachedNode = null;
        this.knownGait = null;
        this.scale = 1;
        this.descendantsTried = -1;
    }
}
