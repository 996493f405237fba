import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Light } from "@babylonjs/core/Lights/light.js";
import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Foley } from "babylon-foley";

import type { IPlayer } from "../player.js";
import { type IStage, sightOf } from "../stage.js";
import type { Report } from "./drop-panel.js";
import type { IPlace } from "./find-floor.js";
import { nameSome } from "./loaded-list.js";

/** `range` is in metres. */
const LAMP = { intensity: 3, range: 30, falloffType: Light.FALLOFF_STANDARD };
/** The share by which a plain white material is dimmed, so that its shading shows. */
const WHITE_DIMMING = 0.75;
/** Metres between the camera and a wall behind it. */
const WALL_GAP = 0.4;

/** Lets the daylight through a level's roof, and gives the player a lamp, whose falloff shows depth. */
export function lightLevel({ scene, camera }: IStage, { meshes }: AssetContainer, level: TransformNode): void {
    const lamp = Object.assign(new PointLight("lamp", Vector3.Zero(), scene), LAMP);
    lamp.parent = camera;
    lamp.specular.set(0, 0, 0);
    lamp.includedOnlyMeshes = [...meshes];
    level.onDisposeObservable.add(() => lamp.dispose());
    for (const mesh of meshes.filter((part) => !part.isAnInstance)) {
        mesh.receiveShadows = false;
        // Haze brightens what is far, which would cancel the falloff.
        mesh.applyFog = false;
    }
    // The colours stay as they are, because Foley guesses surfaces from them.
    for (const material of new Set(meshes.map((mesh) => mesh.material as PBRMaterial | null))) {
        if (material && !material.albedoTexture) {
            material.directIntensity *= 1 - WHITE_DIMMING * material.albedoColor.toLuminance();
        }
    }
}

/** Moves the player to a place. */
export function movePlayer({ camera }: IStage, player: IPlayer, place: IPlace): void {
    camera.target.addInPlace(place.position.subtract(player.node.position));
    player.place(place.position);
    player.node.rotation.y = place.heading;
    camera.alpha = -Math.PI / 2 - place.heading;
}

/** Until the level is disposed, pulls the camera in wherever one of its walls would hide the player. */
export function keepCameraInside({ scene, camera }: IStage, { body: ignoreBody }: IPlayer, level: TransformNode): void {
    const physics = scene.getPhysicsEngine() as PhysicsEngine;
    /** The camera's distances from before a wall came in its way. */
    let free: { radius: number; lowerRadiusLimit: number | null } | undefined;
    const release = (): void => {
        Object.assign(camera, free);
        free = undefined;
    };
    const observer = scene.onBeforeRenderObservable.add(() => {
        release();
        const { target, radius, lowerRadiusLimit } = camera;
        const wall = physics.raycast(target, target.subtract(sightOf(camera).scale(radius + WALL_GAP)), { ignoreBody });
        if (wall.hasHit && wall.body?.transformNode === level) {
            free = { radius, lowerRadiusLimit };
            const distance = Vector3.Distance(target, wall.hitPointWorld);
            camera.radius = camera.lowerRadiusLimit = Math.max(distance - WALL_GAP, distance / 2);
        }
    });
    level.onDisposeObservable.add(() => {
        observer.remove();
        release();
    });
}

/** Says which surfaces a model's parts have, and which parts have none. */
export function reportSurfaces(foley: Foley, model: TransformNode, report: Report): void {
    const guesses = foley.auditSurfaces();
    const parts = new Map<string | null, Set<string>>();
    for (const mesh of model.getChildMeshes().filter((part) => part.getTotalVertices() > 0)) {
        const guess = guesses.find(({ node }) => node === mesh);
        const surface = guess ? guess.surface : foley.getSurface(mesh);
        // A mesh with no material gets one from the loader, whose name starts with "__".
        const name = mesh.material && !mesh.material.name.startsWith("__") ? mesh.material.name : mesh.name;
        parts.set(surface, (parts.get(surface) ?? new Set<string>()).add(name));
    }
    const found = [...parts].flatMap(([surface, names]) => (surface ? [`${surface} (${nameSome([...names])})`] : []));
    if (found.length > 0) {
        report(`Surfaces: ${found.join(", ")}.`);
    }
    const bare = parts.get(null);
    if (bare) {
        report(
            `No surface: ${nameSome([...bare])}. Name a material for its stuff, or use the Inspector's Surfaces tab.`,
            true,
        );
    }
}
