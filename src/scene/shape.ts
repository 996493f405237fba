import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import type { IShape } from "../core/form.js";
import { colliderOf } from "../babylon/colliders.js";
import { CONTAINER } from "../babylon/physics-enums.js";

/** Sphere, capsule, cylinder and box are the first of Babylon's shape types. */
const OUTLINE_BY_SHAPE_TYPE: readonly IShape["outline"][] = ["ball", "cylinder", "cylinder", "box"];
/** Each solid's volume over that of the box with the same moments of inertia. */
const FULLNESS = { box: 1, cylinder: 1.047, ball: 1.127 };
/** A compound under this fullness has gaps, as a table or a crate of boards does. */
const LEAST_FULLNESS = 0.8;
/** Havok weighs a compound's children at their own density, which is this unless the game sets it. */
const CHILD_DENSITY = 1000;

/** A collider's shape, and what it depends on. */
interface IMeasured {
    readonly children: number;
    readonly unitsPerMeter: number;
    readonly shape: IShape | undefined;
}

const known = /* @__PURE__ */ new WeakMap<PhysicsShape, IMeasured>();

/** Undefined for a body with no collider, or an empty one. */
export function shapeOf(body: PhysicsBody, unitsPerMeter: number): IShape | undefined {
    const collider = colliderOf(body);
    if (!collider) {
        return undefined;
    }
    const children = collider.type === CONTAINER ? collider.getNumChildren() : 0;
    let entry = known.get(collider);
    if (entry?.children !== children || entry.unitsPerMeter !== unitsPerMeter) {
        known.set(collider, (entry = { children, unitsPerMeter, shape: measure(body, collider, unitsPerMeter) }));
    }
    return entry.shape;
}

/** Moments of inertia tell a rod from a disc however it lies in its body, which a bounding box does not. */
function measure(body: PhysicsBody, collider: PhysicsShape, unitsPerMeter: number): IShape | undefined {
    const { mass, inertia } = body.computeMassProperties(0);
    const volume = mass! / (collider.type === CONTAINER ? CHILD_DENSITY : collider.density);
    const { x, y, z } = inertia!;
    let sides = longestFirst([y + z - x, x + z - y, x + y - z].map((sum) => Math.sqrt(6 * Math.max(0, sum))));
    const fullness = volume / (sides[0] * sides[1] * sides[2]);
    const outline = OUTLINE_BY_SHAPE_TYPE[collider.type] ?? guessOutline(sides, fullness);
    if (collider.type === CONTAINER && !(fullness > LEAST_FULLNESS && fullness < 1.5)) {
        sides = longestFirst(collider.getBoundingBox().extendSize.scale(2).asArray());
    } else {
        // Single-precision moments lose the thickness of a sheet.
        sides[2] = volume / (FULLNESS[outline] * sides[0] * sides[1]);
        sides = longestFirst(roundOut(outline, sides));
    }
    const [length, width, thickness] = sides.map((side) => side / unitsPerMeter);
    const metric = Math.min(volume / unitsPerMeter ** 3, length * width * thickness);
    return volume < Infinity && metric > 0 ? { outline, sides: [length, width, thickness], volume: metric } : undefined;
}

function guessOutline([length, width, thickness]: number[], fullness: number): IShape["outline"] {
    if (fullness > 1.09 && length < 1.3 * thickness) {
        return "ball";
    }
    return fullness > 1.025 && Math.min(length / width, width / thickness) < 1.1 ? "cylinder" : "box";
}

/** Converts the sides of the box with the same moments of inertia to the diameters of a ball or a cylinder. */
function roundOut(outline: IShape["outline"], sides: number[]): number[] {
    const axis = sides[0] / sides[1] > sides[1] / sides[2] ? 0 : 2;
    return sides.map((side, index) =>
        outline === "ball" ? 1.291 * side : outline === "cylinder" && index !== axis ? 1.1547 * side : side,
    );
}

function longestFirst(sides: number[]): number[] {
    return sides.sort((first, second) => second - first);
}
