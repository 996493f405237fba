// Bodies that are heard as one thing: the limbs of a ragdoll, or the shards of what has just broken.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { characterOfLimb } from "../../scene/ragdolls.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { placementOf } from "../../scene/thin-instances.js";
import type { ICluster, IHit, IPropsStep, Prop } from "./prop.js";

/** Seconds after a break in which a new body is a shard, and after which shards are props like any other. */
const SPAWN_SECONDS = 0.3;
const SHARD_SECONDS = 4;
/** Metres beyond the broken thing's size within which shards appear. */
const SPAWN_MARGIN = 0.5;
/** A hit hides those with up to so many times its momentum. That bar falls to 37% in so many seconds. */
const MASKING = 3;
const MASKING_SECONDS = 0.15;
/** Seconds between the starts of a cluster's slides and rolls. */
const RUB_SECONDS = 0.5;

/** Sorts bodies into clusters, and picks the few of a cluster's touches that are heard. */
export class Clusters {
    private breaks: { position: Vector3; reach: number; time: number; cluster: ICluster }[] = [];
    private readonly ofSkeletons = new WeakMap<object, ICluster>();

    constructor(
        private readonly props: IPropsStep,
        private readonly context: IDetectorContext,
    ) {}

    /** `size` is the broken thing's metres across. */
    noteBreak(position: Vector3, size: number): void {
        const { time } = this.props.step;
        const reach = (size + SPAWN_MARGIN) * this.context.unitsPerMeter;
        this.breaks = this.breaks.filter((old) => time - old.time < SPAWN_SECONDS);
        this.breaks.push({ position, reach, time, cluster: createCluster(time + SHARD_SECONDS) });
    }

    /** For a body that is new, was teleported or has just become dynamic. */
    find({ body: { node, index } }: Prop): ICluster | undefined {
        const skeleton = characterOfLimb(node)?.skeleton;
        if (skeleton && this.context.surfaces.find(node, 0)) {
            const cluster = this.ofSkeletons.get(skeleton) ?? createCluster(Infinity);
            this.ofSkeletons.set(skeleton, cluster);
            return cluster;
        }
        return this.breaks.find(
            ({ position, reach, time }) =>
                this.props.step.time - time < SPAWN_SECONDS &&
                Vector3.Distance(placementOf(node, index ?? 0).getTranslation(), position) < reach,
        )?.cluster;
    }

    /** One step's hits, less those that a harder or a recent one of their cluster hides. */
    thin(hits: IHit[]): IHit[] {
        const { step } = this.props;
        for (const hit of hits) {
            const member = hit.mover.cluster ? hit.mover : hit.other;
            const { cluster } = member;
            const momentum = hit.speed / member.body.inverseMass;
            if (cluster && momentum < Infinity) {
                const age = step.time - cluster.hitAt;
                if (momentum > cluster.momentum * (age > 0 ? MASKING * Math.exp(-age / MASKING_SECONDS) : 1)) {
                    Object.assign(cluster, { hit, momentum, hitAt: step.time });
                }
            }
        }
        return hits.filter((hit) => ((hit.mover.cluster ?? hit.other.cluster)?.hit ?? hit) === hit);
    }

    /** One member at a time slides or rolls. */
    mayRub(prop: Prop): boolean {
        const { cluster } = prop;
        const { time } = this.props.step;
        if (cluster && !prop.loop) {
            if (cluster.rubber?.loop || time - cluster.rubAt < RUB_SECONDS) {
                return false;
            }
            cluster.rubber = prop;
            cluster.rubAt = time;
        }
        return true;
    }
}

function createCluster(endsAt: number): ICluster {
    return { endsAt, hit: null, momentum: 0, hitAt: -Infinity, rubber: null, rubAt: -Infinity };
}
