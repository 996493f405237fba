// The only file that touches the plugin's private members. Its public observable reports each contact point with two
// typed arrays, two BigInts and an object, and only for bodies whose event mask the game can see and change. And
// nothing public lists its constraints, or tells the impulses that they apply.
import type { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

/** Havok wraps each handle in a list. */
export type HavokId = [bigint];
type Answer<Value> = [result: unknown, value: Value];
type Numbers = readonly number[];

/** What is used of Havok's WebAssembly module. Its typings are an optional peer, so ours may not name them. */
export interface IHavokModule {
    readonly HEAPU8: Uint8Array;
    readonly MotionType: { readonly DYNAMIC: unknown };
    HP_Body_Create(): Answer<HavokId>;
    HP_Body_Release(body: HavokId): unknown;
    HP_Body_GetEventMask(body: HavokId): Answer<number>;
    HP_Body_GetShape(body: HavokId): Answer<HavokId>;
    HP_Body_SetEventMask(body: HavokId, mask: number): unknown;
    HP_Body_SetMotionType(body: HavokId, type: unknown): unknown;
    HP_Body_SetPosition(body: HavokId, position: Numbers): unknown;
    HP_Body_SetShape(body: HavokId, shape: HavokId): unknown;
    HP_Constraint_GetAppliedImpulses(constraint: HavokId): [result: unknown, linear: Numbers, angular: Numbers];
    HP_Constraint_GetChildBody(constraint: HavokId): Answer<HavokId>;
    HP_Constraint_GetParentBody(constraint: HavokId): Answer<HavokId>;
    HP_Shape_CreateSphere(center: Numbers, radius: number): Answer<HavokId>;
    HP_Shape_Release(shape: HavokId): unknown;
    HP_World_Create(): Answer<HavokId>;
    HP_World_Release(world: HavokId): unknown;
    HP_World_AddBody(world: HavokId, body: HavokId, startAsleep: boolean): unknown;
    HP_World_RemoveBody(world: HavokId, body: HavokId): unknown;
    HP_World_Step(world: HavokId, seconds: number): unknown;
    /** The address of the first event, or 0. */
    HP_World_GetCollisionEvents(world: HavokId): Answer<number>;
    HP_World_GetNextCollisionEvent(world: number, event: number): number;
}

interface IPrivateMembers {
    /** The plugin reaches Havok only through this. */
    _hknp: IHavokModule;
    _worldRegions?: readonly { world: HavokId; floatingOrigin: Vector3 }[];
    /** The parent and the child of every constraint that was ever made, disposed or not. */
    _constraintToBodyIdPair?: ReadonlyMap<bigint, readonly [bigint, bigint]>;
}

export function moduleOf(plugin: IPhysicsEnginePluginV2): IHavokModule {
    return (plugin as unknown as IPrivateMembers)._hknp;
}

export function setModule(plugin: IPhysicsEnginePluginV2, module: IHavokModule): void {
    (plugin as unknown as IPrivateMembers)._hknp = module;
}

/** Where one of the plugin's worlds has its origin. There are several only under a floating origin. */
export function worldOriginOf(plugin: IPhysicsEnginePluginV2, world: HavokId): Vector3 | undefined {
    return (plugin as unknown as IPrivateMembers)._worldRegions?.find((region) => region.world[0] === world[0])
        ?.floatingOrigin;
}

function pluginOf(body: PhysicsBody): IPhysicsEnginePluginV2 | undefined {
    return body.transformNode.getScene().getPhysicsEngine()?.getPhysicsPlugin() as IPhysicsEnginePluginV2 | undefined;
}

/** A body's pose has no getter, but the plugin writes it to any object with a position and a rotation. */
export function readBodyPose(body: PhysicsBody, position: Vector3, rotationQuaternion: Quaternion): void {
    pluginOf(body)?.syncTransform(body, { position, rotationQuaternion } as TransformNode);
}

/** Havok's id for the shape that it holds for a body; null if it holds none. */
export function heldShapeOf(body: PhysicsBody): HavokId | null {
    const plugin = pluginOf(body);
    const data = (body._pluginDataInstances[0] ?? body._pluginData) as { hpBodyId: HavokId } | undefined;
    const id = plugin && data && moduleOf(plugin).HP_Body_GetShape(data.hpBodyId)[1];
    return id?.[0] ? id : null;
}

/** Havok's ids for a constraint: one for each pair of bodies that it was added to, the latest last. */
export function idsOf(constraint: PhysicsConstraint): readonly HavokId[] {
    const ids: unknown = constraint._pluginData;
    return Array.isArray(ids) ? (ids as HavokId[]) : [];
}

/**
 * A stand-in for each constraint that the plugin has made so far, which its public getters accept. A disposed one
 * is left out if its memory has been reused, and otherwise reads as disabled: do not read that one again.
 */
export function constraintsOf(plugin: IPhysicsEnginePluginV2): PhysicsConstraint[] {
    const { _hknp: havok, _constraintToBodyIdPair: pairs } = plugin as unknown as IPrivateMembers;
    return [...(pairs ?? [])].flatMap(([id, [parent, child]]) => {
        try {
            const isIntact =
                havok.HP_Constraint_GetParentBody([id])[1][0] === parent &&
                havok.HP_Constraint_GetChildBody([id])[1][0] === child;
            return isIntact ? [{ _pluginData: [[id]] } as PhysicsConstraint] : [];
        } catch {
            return [];
        }
    });
}

/** What a live constraint did to its child in the last step, in world space. */
export function impulsesOf(plugin: IPhysicsEnginePluginV2, id: HavokId): { linear: Numbers; angular: Numbers } {
    const [, linear, angular] = moduleOf(plugin).HP_Constraint_GetAppliedImpulses(id);
    return { linear, angular };
}
