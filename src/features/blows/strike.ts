import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFoleyStrikeOptions } from "../../api.js";
import { isBreak } from "../../core/kinds.js";
import { isNamed } from "../../core/names.js";
import { A_NODE } from "../../core/node-options.js";
import { A_NAME, ABOVE_ZERO, checkOptions, FROM_ZERO } from "../../core/options.js";
import { REFERENCE_SIZE } from "../../core/response.js";
import type { Touch } from "../../core/touch.js";
import { walkers } from "../steps/registry.js";
import { sizeOfNode } from "../../scene/body-side.js";
import { movers } from "../props/registry.js";
import { touchOfTrigger, type TriggerWorld } from "./trigger.js";
import type { ILiquidEntry, ILiquids } from "../../scene/liquid-finder.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { holderOf } from "../../scene/nodes.js";
import type { IRayHit } from "../../scene/physics-ray.js";

/** Metres per second: a pistol's. */
const BULLET_SPEED = 350;
/** Metres either side of a picked point within which its triangle is looked for. */
const PICK_REACH = 0.01;
/** Scene units by which a controller and its body may differ, as Havok rounds positions to 32 bits. */
const CAPSULE_TOLERANCE = 0.01;

/** A blow on what a ray met, or on the liquid that it passed into first. Null for a miss. */
export function touchOfStrike(
    at: PhysicsRaycastResult | PickingInfo | null,
    options: IFoleyStrikeOptions,
    scene: Scene,
    world: TriggerWorld,
): Touch | null {
    checkOptions("strike", options, {
        striker: A_NAME,
        state: A_NAME,
        speed: FROM_ZERO,
        mass: ABOVE_ZERO,
        node: A_NODE,
    });
    if (at && !("hasHit" in Object(at) || "pickedMesh" in Object(at))) {
        throw new TypeError("strike needs the result of a physics raycast or of a pick.");
    }
    const solid = at && ("hasHit" in at ? hitOfRaycast(at, scene) : hitOfPick(at, world.unitsPerMeter));
    const breaks = isBreak({ kind: "hit", state: options.state });
    const isBullet = isNamed(options.striker, "bullet");
    const liquids = world.surfaces.liquids?.();
    // What the game says has broken is the solid, wherever it lies.
    const entry = at && liquids && !breaks ? entryOfRay(at, solid, liquids) : null;
    const hit: IRayHit | null = entry ?? solid;
    if (!hit) {
        return null;
    }
    const { striker, state, mass, node } = options;
    const { node: other, instanceIndex: otherInstanceIndex, point: position, normal } = hit;
    const speed = options.speed ?? (isBullet ? BULLET_SPEED : undefined);
    const touch = touchOfTrigger(
        {
            kind: "hit",
            state: state ?? undefined,
            striker,
            speed,
            mass: breaks ? undefined : mass,
            node,
            other,
            otherInstanceIndex,
            position,
            normal,
        },
        scene,
        world,
        hit,
    );
    if (entry) {
        const { surface, surfaceFound } = entry;
        // Water has a bullet's sound of its own. All else splashes, as a body does.
        touch.state ??= isBullet && isNamed(surface, "water") ? undefined : "splash";
        return {
            ...touch,
            surface,
            surfaceFound,
            other: { node: other, instanceIndex: 0 },
            // A liquid has no form to ring.
            surfaceSounder: { body: touch.mover, owner: touch.mover.owner },
            oneSided: true,
            strikerHardness: 1,
            muffling: undefined,
        };
    }
    const { mover } = touch;
    const struck = touch.other!;
    const holder = holderOf(other) ?? other;
    // A pick names a mesh, where a contact names the body that it is a part of.
    struck.owner ??= movers.of(scene).get(holder);
    if ((!touch.surface || touch.surfaceFound?.isGuess) && holder !== other) {
        const found = world.surfaces.find(holder, otherInstanceIndex, position, normal);
        // What the game states for the body beats a guess for its mesh.
        if (!touch.surface || (found && !found.isGuess)) {
            touch.surfaceFound = found;
            touch.surface = found?.name;
        }
    }
    // A fixed thing larger than this is a wall or a floor, and sounds as its row says.
    const size = struck.size ?? sizeOfNode(other, otherInstanceIndex, world.unitsPerMeter);
    struck.size ??= size && size < REFERENCE_SIZE ? size : undefined;
    return {
        ...touch,
        surfaceSounder: { body: struck, owner: struck.owner ?? mover.owner },
        strikerSounder: { body: mover, owner: mover.owner },
    };
}

/** A ray that met nothing solid may still have met a liquid, as a sea with no floor. */
function entryOfRay(
    at: PhysicsRaycastResult | PickingInfo,
    solid: IRayHit | null,
    liquids: ILiquids,
): ILiquidEntry | null {
    const [from, to] = "hasHit" in at ? [at.rayFromWorld, at.rayToWorld] : [at.ray?.origin];
    const end = solid?.point ?? to;
    return from && end ? liquids.entryOf(from, end, solid?.node) : null;
}

function hitOfRaycast(result: PhysicsRaycastResult, scene: Scene): IRayHit | null {
    const { body, shape, hitPointWorld: point, hitNormalWorld } = result;
    const back = result.rayFromWorld.subtract(point);
    // Havok gives a triangle's own normal from either side, and none for a ray that starts inside a shape.
    const normal = hitNormalWorld.scale(hitNormalWorld.dot(back) < 0 ? -1 : 1);
    if (!result.hasHit || !body) {
        return null;
    }
    const node = walkerOfCapsule(body, scene) ?? body.transformNode;
    return { node, instanceIndex: result.bodyIndex ?? 0, point, normal: unitOrUp(normal), shape };
}

/**
 * The walker whose character controller owns this body, which hangs on a bare node of Babylon's own. Controllers may
 * share a shape, so the place must match too.
 */
function walkerOfCapsule(body: PhysicsBody, scene: Scene): Node | undefined {
    for (const [node, { controller }] of walkers.of(scene)) {
        const hasShape = controller && controller.shape === body.shape;
        if (hasShape && controller.getPosition().equalsWithEpsilon(body.transformNode.position, CAPSULE_TOLERANCE)) {
            return node;
        }
    }
    return undefined;
}

function hitOfPick(pick: PickingInfo, unitsPerMeter: number): IRayHit | null {
    const { pickedMesh: node, pickedPoint: point, faceId } = pick;
    if (!pick.hit || !node || !point) {
        return null;
    }
    const back = unitOrUp(pick.ray?.direction.negate() ?? (faceId < 0 ? null : pick.getNormal(true)));
    const reach = back.scale(PICK_REACH * unitsPerMeter);
    // `getNormal` is wrong for a stretched thin instance, and throws for a mesh that is disposed.
    const normal = castAtMeshes([node], point.add(reach), point.subtract(reach))?.normal ?? back;
    const instanceIndex = Math.max(0, pick.thinInstanceIndex);
    return { node, instanceIndex, point, normal, faceId: faceId < 0 ? undefined : faceId };
}

function unitOrUp(vector: Vector3 | null): Vector3 {
    return vector && vector.length() > 0 ? vector.normalize() : Vector3.Up();
}
