import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { currentWorldMatrix } from "../../babylon/matrices.js";
import { isNode } from "../../core/node-options.js";
import { trianglesOf } from "../../scene/geometry/triangles.js";
import { isMesh } from "../../scene/nodes.js";
import { isCut } from "../../scene/teleport.js";
import type { IFoleyPlayOptions, IPlayOptions } from "../../sound/cues/named-sounds.js";
import type { IArea } from "../../sound/space/area.js";
import type { Ears, ILocation, Listeners } from "../../sound/space/listeners.js";
import { approachMesh } from "./nearest-point.js";

/** Metres at which an area still has 71% of its direction. Nearer, it widens; at 0 it is all round. */
const WIDENING_DISTANCE = 3;
/** Unit lengths a second by which the heading may change. Faster, the far ear would jump between two bends. */
const TURN_RATE = 1;

/** Gives the options their shape if they ask for an area. Throws if `at` is a node with no triangles. */
export function withArea(options: IFoleyPlayOptions): IPlayOptions {
    const { at, area } = options;
    if (!area || !isNode(at)) {
        return options;
    }
    if (!meshesOf(at).some(trianglesOf)) {
        throw new RangeError(`area needs a mesh as at, but "${at.name}" and the nodes under it have no triangles.`);
    }
    return { ...options, shape: new Area(at) };
}

function meshesOf(node: Node): AbstractMesh[] {
    const meshes = node.getChildMeshes();
    return isMesh(node) ? [node, ...meshes] : meshes;
}

/** The nearest point may leap from one bend to another, but its distance cannot. So only the direction is smoothed. */
class Area implements IArea {
    readonly origin = new Vector3();
    /** World space: towards the sound, and the shorter the wider it is. */
    private readonly heading = new Vector3();
    private readonly lastEye = new Vector3();
    private ears: Ears | null = null;
    private unitsPerMeter = 1;
    private spreadAt = -Infinity;

    constructor(private readonly node: Node) {}

    locate(listeners: Listeners, position: Vector3): void {
        if (!this.node.isDisposed()) {
            currentWorldMatrix(this.node).getTranslationToRef(this.origin);
            let squared = Infinity;
            for (const mesh of meshesOf(this.node)) {
                for (const ears of listeners.all) {
                    squared = approachMesh(mesh, ears.position, squared, position);
                }
            }
        }
        this.ears = listeners.nearestTo(position);
        this.unitsPerMeter = listeners.unitsPerMeter;
    }

    spread({ place, distance }: ILocation, time: number): void {
        const { ears, heading } = this;
        if (!ears) {
            return;
        }
        const seconds = time - this.spreadAt;
        const moved = Vector3.Distance(ears.eye, this.lastEye) / this.unitsPerMeter;
        const most = isCut(moved, seconds) ? Infinity : TURN_RATE * seconds;
        this.spreadAt = time;
        this.lastEye.copyFrom(ears.eye);

        place.normalize().scaleInPlace(distance / Math.hypot(distance, WIDENING_DISTANCE));
        const change = heading.negate();
        ears.right.scaleAndAddToRef(place.x, change);
        ears.up.scaleAndAddToRef(place.y, change);
        ears.forward.scaleAndAddToRef(place.z, change);
        change.scaleAndAddToRef(Math.min(1, most / change.length()) || 0, heading);
        // Width raises the sound towards overhead, which every panner gives to both ears alike.
        const { x, z } = ears.turnToRef(heading, place);
        place.y = Math.sqrt(Math.max(0, 1 - x * x - z * z));
    }
}
