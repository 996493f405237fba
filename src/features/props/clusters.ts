// Bodies that are heard as one thing: the limbs of a ragdoll, or the shards of what has just broken.
import { entryOf } from "../../core/collections.js";
import type { Touch } from "../../core/touch.js";
import { characterOfLimb } from "../../scene/ragdolls.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { BreakSite } from "./break-site.js";
import type { ICluster, IMask, IPropsStep, Prop } from "./prop.js";

/** Seconds after a break in which a new body is a shard, and after which shards are props like any other. */
const SPAWN_SECONDS = 0.3;
const SHARD_SECONDS = 4;
/** A hit hides those with up to so many times its momentum. That threshold falls to 37% in so many seconds. */
const MASKING = 3;
const MASKING_SECONDS = 0.15;
/** Seconds between the starts of a cluster's slides and rolls. */
const RUB_SECONDS = 0.5;

/** A hit, or a splash, which has no `other`. `speed` is in metres per second. */
interface IImpact {
    readonly mover: Prop;
    readonly other?: Prop;
    readonly speed: number;
}

/** Sorts bodies into clusters, and picks the few of a cluster's touches that are heard. */
export class Clusters {
    private breaks: { site: BreakSite; time: number; cluster: ICluster }[] = [];
    private readonly ofSkeletons = new WeakMap<object, ICluster>();

    constructor(
        private readonly props: IPropsStep,
        private readonly context: IDetectorContext,
    ) {}

    noteBreak(touch: Touch): void {
        const { time } = this.props.step;
        this.breaks = this.breaks.filter((old) => time - old.time < SPAWN_SECONDS);
        this.breaks.push({
            site: new BreakSite(touch, this.context),
            time,
            cluster: createCluster(time + SHARD_SECONDS),
        });
    }

    /** For a body that is new, was teleported or has just become dynamic. */
    find(prop: Prop): ICluster | undefined {
        const { node } = prop.body;
        const skeleton = characterOfLimb(node)?.skeleton;
        if (skeleton && this.context.surfaces.find(node, 0)) {
            return entryOf(this.ofSkeletons, skeleton, () => createCluster(Infinity));
        }
        const { time: now } = this.props.step;
        return this.breaks.find(({ site, time }) => now - time < SPAWN_SECONDS && site.isShard(prop))?.cluster;
    }

    /** One step's hits or splashes, less those that a harder or a recent one of their cluster hides. */
    thin<Impact extends IImpact>(impacts: Impact[], kind: "hits" | "splashes"): Impact[] {
        const { time } = this.props.step;
        for (const impact of impacts) {
            const { cluster, body } = memberOf(impact);
            const mask = cluster?.[kind];
            const momentum = impact.speed / body.inverseMass;
            if (mask && momentum < Infinity) {
                const age = time - mask.time;
                if (momentum > mask.momentum * (age > 0 ? MASKING * Math.exp(-age / MASKING_SECONDS) : 1)) {
                    Object.assign(mask, { impact, momentum, time });
                }
            }
        }
        return impacts.filter((impact) => (memberOf(impact).cluster?.[kind].impact ?? impact) === impact);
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

function memberOf({ mover, other }: IImpact): Prop {
    return mover.cluster || !other ? mover : other;
}

function createCluster(endsAt: number): ICluster {
    const createMask = (): IMask => ({ impact: null, momentum: 0, time: -Infinity });
    return { endsAt, hits: createMask(), splashes: createMask(), rubber: null, rubAt: -Infinity };
}
