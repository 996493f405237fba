import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { physicsEngineOf } from "./nodes.js";
import type { ISurfacePart } from "./surface-finder.js";

/** Where a ray met a node. It owns its vectors, which are in world space. */
export interface IRayHit extends ISurfacePart {
    readonly node: Node;
    readonly instanceIndex: number;
    readonly point: Vector3;
    /** Unit vector, on the side that the ray came from. */
    readonly normal: Vector3;
}

/** The limit for a ray whose `skip` is 0, which might otherwise never end. */
const MOST_BODIES_PASSED = 8;

/**
 * The first body between two points that `accepts` takes, triggers aside; null also when the scene has no physics.
 *
 * @param skip Scene units by which the ray moves on after each body that it passes.
 * @param ignoreBody A body known to be in the way. Under a floating origin it also selects the region.
 * @param filterOf A shape whose collision filter the ray takes.
 */
export function castAtBodies(
    scene: Scene,
    from: Vector3,
    to: Vector3,
    skip: number,
    accepts: (body: PhysicsBody) => boolean,
    ignoreBody?: PhysicsBody,
    filterOf?: PhysicsShape | null,
): IRayHit | null {
    const engine = physicsEngineOf(scene);
    if (!engine) {
        return null;
    }
    const result = new PhysicsRaycastResult();
    const [membership, collideWith] = [filterOf?.filterMembershipMask, filterOf?.filterCollideMask];
    let start = from;
    let ignored = ignoreBody && canIgnore(ignoreBody) ? ignoreBody : undefined;
    for (let passed = 0; skip > 0 || passed < MOST_BODIES_PASSED; passed++) {
        engine.raycastToRef(start, to, result, { ignoreBody: ignored, membership, collideWith });
        const { body, shape, hitPoint: point, hitNormal: normal } = result;
        if (!result.hasHit || !body) {
            return null;
        }
        if (accepts(body)) {
            if (normal.dot(to) > normal.dot(from)) {
                normal.negateInPlace();
            }
            return { node: body.transformNode, instanceIndex: result.bodyIndex ?? 0, point, normal, shape };
        }
        const left = Vector3.Distance(point, to);
        if (left <= skip) {
            return null;
        }
        start = Vector3.Lerp(point, to, skip / left);
        ignored = canIgnore(body) ? body : ignored;
    }
    return null;
}

export function bodiesOf(scene: Scene): readonly PhysicsBody[] {
    return physicsEngineOf(scene)?.getBodies() ?? [];
}

/** Under a floating origin, a body to ignore so that a ray at `node` is cast in its region: the nearest other one. */
export function regionBodyFor(node: Node, point: Vector3): PhysicsBody | undefined {
    const scene = node.getScene();
    const distanceTo = (body: PhysicsBody): number => Vector3.Distance(body.transformNode.absolutePosition, point);
    const others = scene.floatingOriginMode
        ? bodiesOf(scene).filter((body) => body.transformNode !== node && canIgnore(body))
        : [];
    return others.reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a), others[0]);
}

/** Babylon throws when told to ignore a body with thin instances. */
function canIgnore(body: PhysicsBody): boolean {
    return body.numInstances === 0;
}
