// The only file that touches the plugin's private members. Its public observable reports each contact point with two
// typed arrays, two BigInts and an object, and only for bodies whose event mask the game can see and change.
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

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
    HP_Body_SetEventMask(body: HavokId, mask: number): unknown;
    HP_Body_SetMotionType(body: HavokId, type: unknown): unknown;
    HP_Body_SetPosition(body: HavokId, position: Numbers): unknown;
    HP_Body_SetShape(body: HavokId, shape: HavokId): unknown;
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
}

export function moduleOf(plugin: IPhysicsEnginePluginV2): IHavokModule {
    return (plugin as unknown as IPrivateMembers)._hknp;
}

export function setModule(plugin: IPhysicsEnginePluginV2, module: IHavokModule): void {
    (plugin as unknown as IPrivateMembers)._hknp = module;
}

/** Where one of the plugin's worlds has its origin. There are several only under a floating origin. */
export function originOf(plugin: IPhysicsEnginePluginV2, world: HavokId): Vector3 | undefined {
    return (plugin as unknown as IPrivateMembers)._worldRegions?.find((region) => region.world[0] === world[0])
        ?.floatingOrigin;
}
