import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFeature } from "../core/feature.js";
import { forEachIsolated } from "../core/isolate.js";
import type { Touch } from "../core/touch.js";
import { physicsEngineOf } from "../scene/nodes.js";
import { Joints } from "./joints/joints.js";
import { Props } from "./props/props.js";
import { type IFollower, type IMovableBehavior, movers } from "./props/registry.js";
import type { IMovablesContext } from "./props/walker-bodies.js";

/** Metres per second. Under this, bodies that settle or cross a seam would tick. */
const DEFAULT_MIN_HIT_SPEED = 0.35;

export interface IMovablesOptions {
    movables?: "all" | "marked";
    minHitSpeed?: number;
}

/** Finds the hits, slides and rolls of a scene's bodies and of what the game moves, and sends them to the sink. */
export class Movables implements IFeature {
    readonly minHitSpeed: number;
    private physics: Props | null = null;
    private readonly followers = new Map<
        TransformNode,
        { behavior: IMovableBehavior; source: string; follower: IFollower }
    >();
    private readonly isMarkedOnly: boolean;
    private hasWarnedOfEngine = false;

    constructor(
        private readonly scene: Scene,
        private readonly context: IMovablesContext,
        options: IMovablesOptions,
    ) {
        this.isMarkedOnly = options.movables === "marked";
        this.minHitSpeed = options.minHitSpeed ?? DEFAULT_MIN_HIT_SPEED;
        // A game may step its physics before it renders a frame.
        this.beforeFrame();
    }

    /** Nothing announces that physics was enabled, replaced or disabled. */
    beforeFrame(): void {
        const engine = physicsEngineOf(this.scene);
        if (!engine && !this.hasWarnedOfEngine && this.scene.getPhysicsEngine?.()) {
            this.hasWarnedOfEngine = true;
            Logger.Warn(
                "Foley: the hits, slides and rolls of bodies need Havok, and this scene has another physics engine. Call foley.trigger() from its collision callback for hits, and foley.startContact() for slides and rolls. Footsteps work as they are.",
            );
        }
        if (engine !== this.physics?.simulation.engine) {
            this.physics?.dispose();
            this.physics = engine
                ? new Props(
                      this.scene,
                      engine,
                      this.context,
                      this.isMarkedOnly,
                      this.minHitSpeed,
                      (props) => new Joints(props, this.context),
                  )
                : null;
        }
    }

    async prepareAsync(): Promise<void> {
        this.beforeFrame();
        this.physics?.simulation.prepare();
    }

    afterFrame(seconds: number): void {
        if (seconds > 0) {
            this.physics?.afterFrame(seconds);
            this.updateFollowers(seconds);
        }
    }

    resimulate(steps: () => void): void {
        return this.physics ? this.physics.resimulate(steps) : steps();
    }

    /** Bodies that appear there in the next moment are shards. */
    noteBreak(touch: Touch): void {
        this.physics?.clusters.noteBreak(touch);
    }

    dispose(): void {
        this.physics?.dispose();
        this.physics = null;
        this.followers.forEach(({ follower }) => follower.dispose());
        this.followers.clear();
    }

    private updateFollowers(seconds: number): void {
        const { followers, context } = this;
        const behaviors = movers.of(this.scene);
        forEachIsolated(followers, context.reportError, ([node, { behavior, source, follower }]) => {
            if (
                behaviors.get(node) !== behavior ||
                !behavior.enabled ||
                behavior.source !== source ||
                !node.isEnabled()
            ) {
                followers.delete(node);
                follower.dispose();
            } else {
                follower.update(seconds);
            }
        });
        forEachIsolated(behaviors.values(), context.reportError, (behavior) => {
            const { attachedNode: node, source } = behavior;
            if (source !== "contacts" && behavior.enabled && node?.isEnabled() && !followers.has(node)) {
                followers.set(node, {
                    behavior,
                    source,
                    follower: behavior.createFollower(node, context, this.minHitSpeed),
                });
            }
        });
    }
}
