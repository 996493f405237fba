import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { colliderOf } from "../../babylon/colliders.js";
import { CONTAINER, MESH } from "../../babylon/physics-enums.js";
import { tryNode } from "../../scene/faults.js";
import { bodyOf, hasGeometry } from "../../scene/nodes.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { extentOf, type IExtent } from "./extents.js";
import { formOf } from "./mesh-form.js";

/** Metres: how far off a solid a sound is still on it, and how far it is then put from the solid's face. */
const TOUCH = 0.02;
const CLEARANCE = 0.1;
/** Metres under a face, within which a sound belongs to that face. */
const SUNK = 0.08;
/** Metres. A thicker solid has no front and back, so a sound inside it leaves towards the listener. */
const THICKEST_SLAB = 1;
/** Metres from the sound at which the ray starts that looks for the solid around it. It lies along no axis. */
const OUTSIDE = [37, 53, 41] as const;
/** Frames for which what is around a still sound is kept. */
const KEPT_FRAMES = 15;

/** What lies around a sound, whoever listens. */
interface ISetting {
    readonly position: Vector3;
    readonly frame: number;
    /** The point a little above the sound, or nearer to it if a ceiling is in the way. */
    readonly point: Vector3;
    readonly solid: { readonly node: Node; readonly extent: IExtent } | null;
}

/**
 * Finds where a sound at a bare point leaves the solid that it is on or in. One at a face of a wall leaves by that
 * face, so the wall still muffles it from behind. One in the middle leaves on the listener's side.
 */
export class OwnSolids {
    /** By the emitter's own vector, so that many listeners share the rays. */
    private readonly settings = new WeakMap<Vector3, ISetting>();

    constructor(
        private readonly level: { readonly scene: Scene; readonly unitsPerMeter: number },
        private readonly cast: (from: Vector3, to: Vector3, passes?: (node: Node) => boolean) => IRayHit | null,
    ) {}

    /**
     * Null if the sound is in the open.
     *
     * @param lifted Where the sound's rays would otherwise end: a little above `position`.
     * @param hit The first wall from the listener to `lifted`.
     */
    outletOf(position: Vector3, lifted: Vector3, listener: Vector3, hit: IRayHit): Vector3 | null {
        const { unitsPerMeter } = this.level;
        const { point, solid } = this.settingOf(position, lifted);
        // A thick box may hold air and other walls, as that of a ramp or a hollow room does.
        if (solid && (solid.node === hit.node || this.isSlab(solid.extent))) {
            return this.leave(solid.extent, position, point, listener);
        }
        // One mesh may be a whole level, which has no inside. Then only a face just in front of the sound counts.
        const isSunk =
            hit.normal.y > -0.5 &&
            Vector3.Distance(hit.point, point) < 6 * SUNK * unitsPerMeter &&
            Math.abs(hit.normal.dot(hit.point.subtract(position))) <= SUNK * unitsPerMeter;
        if (isSunk) {
            return hit.normal.scale(CLEARANCE * unitsPerMeter).addInPlace(hit.point);
        }
        return point.equals(lifted) ? null : point;
    }

    private isSlab({ axes }: IExtent): boolean {
        return 2 * axes[2].half <= THICKEST_SLAB * this.level.unitsPerMeter;
    }

    private leave(extent: IExtent, position: Vector3, point: Vector3, listener: Vector3): Vector3 {
        const { unitsPerMeter } = this.level;
        const { centre, axes } = extent;
        const along = (direction: Vector3, at: Vector3): number => direction.dot(at.subtract(centre));
        const { direction, half } = axes[2];
        const offset = along(direction, position);
        const isAtFace = Math.abs(offset) > half / 3 && half - Math.abs(offset) <= 2 * SUNK * unitsPerMeter;
        const way =
            isAtFace || this.isSlab(extent)
                ? direction.scale(Math.sign(isAtFace ? offset : along(direction, listener)) || 1)
                : listener.subtract(point).normalize();
        const exits = axes.map((axis) => {
            const rate = axis.direction.dot(way);
            const left = axis.half + CLEARANCE * unitsPerMeter - Math.sign(rate) * along(axis.direction, point);
            return left / Math.abs(rate);
        });
        return way.scaleInPlace(Math.min(...exits, Vector3.Distance(listener, point))).addInPlace(point);
    }

    private settingOf(position: Vector3, lifted: Vector3): ISetting {
        const { scene, unitsPerMeter } = this.level;
        const frame = scene.getFrameId();
        let setting = this.settings.get(position);
        if (!setting || frame >= setting.frame + KEPT_FRAMES || !setting.position.equals(position)) {
            // It starts a little up, so that it does not meet the floor that the sound lies on.
            const start = Vector3.Lerp(position, lifted, 0.1);
            const point = (this.cast(start, lifted)?.normal.y ?? 0) < -0.5 ? start : lifted;
            const around = (node: Node): IExtent | null =>
                tryNode(node, () => solidAround(node, point, unitsPerMeter)) ?? null;
            const reach = new Vector3(...OUTSIDE).scaleInPlace(unitsPerMeter);
            const entry = this.cast(point.add(reach), point.subtract(reach.scale(0.002)), (node) => !around(node));
            const extent = entry && around(entry.node);
            setting = { position: position.clone(), frame, point, solid: extent && { node: entry.node, extent } };
            this.settings.set(position, setting);
        }
        return setting;
    }
}

/** The node's box, if the node is one convex solid and the point is on or in that box. */
function solidAround(node: Node, point: Vector3, unitsPerMeter: number): IExtent | null {
    const extent = extentOf(node);
    const isInside = extent?.axes.every(
        ({ direction, half }) => Math.abs(direction.dot(point.subtract(extent.centre))) <= half + TOUCH * unitsPerMeter,
    );
    if (!extent || !isInside) {
        return null;
    }
    const type = colliderOf(bodyOf(node))?.type;
    const isConvex =
        type === undefined || type === MESH ? hasGeometry(node) && formOf(node)?.isConvex : type !== CONTAINER;
    // A sheet has no inside.
    return isConvex && extent.axes[2].half > 0 ? extent : null;
}
