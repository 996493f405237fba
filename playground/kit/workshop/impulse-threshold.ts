// What games usually write by hand, for comparison. It plays the same clips, so that only the detection differs.
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { PhysicsEventType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { type Foley, MovableSoundBehavior } from "babylon-foley";

import type { IStage } from "../stage.js";

/** Newton seconds. No value suits both a stone block and a plastic pot. */
const THRESHOLD = 1;

/** Mutes the library's own detection and plays a hit for each new contact above an impulse. Returns the way back. */
export function useImpulseThreshold({ scene }: IStage, foley: Foley): () => void {
    const havok = scene.getPhysicsEngine()!.getPhysicsPlugin() as HavokPlugin;
    const listening = havok.onCollisionObservable.add(({ type, impulse, point, collider, collidedAgainst }) => {
        if (type === PhysicsEventType.COLLISION_STARTED && impulse > THRESHOLD && point) {
            const surface = foley.getSurface(collider.transformNode) ?? undefined;
            foley.trigger({
                kind: "hit",
                surface,
                other: collidedAgainst.transformNode,
                position: point,
                speed: impulse,
            });
        }
    });

    const mutes = new Map<AbstractMesh, MovableSoundBehavior>();
    const muting = scene.onBeforeAnimationsObservable.add(() => {
        for (const mesh of scene.meshes.filter((mesh) => mesh.physicsBody && !mutes.has(mesh))) {
            const mute = new MovableSoundBehavior({ enabled: false });
            mesh.addBehavior(mute, true);
            mesh.physicsBody!.setCollisionCallbackEnabled(true);
            mutes.set(mesh, mute);
            mesh.onDisposeObservable.addOnce(() => mutes.delete(mesh));
        }
    });

    return () => {
        listening.remove();
        muting.remove();
        mutes.forEach((mute, mesh) => {
            mesh.removeBehavior(mute);
            mesh.physicsBody?.setCollisionCallbackEnabled(false);
        });
    };
}
