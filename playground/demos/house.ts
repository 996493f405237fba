import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import {
    CreateFoleyAsync,
    FoleyZoneBehavior,
    FootstepBehavior,
    type IFoleyDatabaseJson,
    SetSurface,
} from "babylon-foley";

import { createGame } from "../kit/house/game.js";
import { showAction } from "../kit/hud.js";
import type { IStage } from "../kit/stage.js";
import { WIND } from "../kit/wind.js";

/** The least audibility that the guard notices. In the open, that is a tiptoe from 5 m and a walk from 20 m. */
const HEARING = 0.037;
/** Metres per second. */
const BREAKING_SPEED = 4;

const PUFF = { model: "hit", frequency: 300, damping: 120, ring: 0.1, noise: 1.5, thump: 1 } as const;
const CHIME = { model: "hit", frequency: 1800, modes: 4, damping: 8, ring: 1, noise: 0, thump: 0 } as const;

const SOUNDS: IFoleyDatabaseJson = {
    sounds: {
        airgun: { clips: [{ synth: PUFF }], volume: 0.4 },
        take: { clips: [{ synth: CHIME }], volume: 0.2 },
        wind: { clips: [{ synth: WIND }], volume: 0.08 },
    },
};

/** A stealth game. Walls, doorways and rooms shape its sound, and none of them is marked by hand. */
export async function createHouse(stage: IStage): Promise<void> {
    const { thief, guard, doors, bottles, pool, onShotObservable, onTakeObservable } = await createGame(stage);

    const foley = await CreateFoleyAsync(stage.scene, { databases: [SOUNDS], acoustics: true, builtInEffects: true });
    // Full on the porch, dull indoors, and louder again by an open door.
    foley.play("wind", { loop: true, outdoors: true });
    pool.addBehavior(new FoleyZoneBehavior({ liquid: true }));
    onTakeObservable.add(() => foley.play("take"));
    for (const { mesh, onShutObservable } of doors) {
        onShutObservable.add(() => foley.trigger({ kind: "hit", other: mesh, position: mesh.position, speed: 1 }));
    }

    const footsteps = new FootstepBehavior({ controller: thief.controller, animationGroups: thief.animationGroups });
    thief.node.addBehavior(footsteps);
    thief.onGaitObservable.add((gait) => (footsteps.state = gait === "tiptoe" ? "tiptoe" : null));

    const { controller, animationGroups } = guard;
    // Louder than life, so that the player can follow him through walls.
    guard.node.addBehavior(
        new FootstepBehavior({ controller, animationGroups, striker: "boot", outfit: "armor", volume: 3 }),
    );
    SetSurface(guard.node, "metal");

    // The guard goes to look at what he hears of the thief's steps, shots and bottles.
    foley.onEventObservable.add((event) => {
        const isSuspicious = event.state === "break" || event.node === thief.node || bottles.has(event.node);
        if (isSuspicious && foley.audibility(event, guard.ears) > HEARING) {
            guard.investigate(event.position);
        }
    });

    const smash = (bottle: Mesh): void => {
        foley.trigger({ kind: "hit", state: "break", node: bottle, position: bottle.position, speed: 10 });
        bottles.shatter(bottle);
    };
    foley.onEventObservable.add(({ kind, state, speed, node, other }) => {
        const bottle = [node, other].find((party) => bottles.has(party));
        if (bottle && kind === "hit" && speed > BREAKING_SPEED && state !== "break" && state !== "splash") {
            smash(bottle);
        }
    });

    onShotObservable.add((hit) => {
        foley.play("airgun");
        foley.strike(hit, { striker: "bullet", node: thief.node });
    });

    // With acoustics off, the guard too hears as if there were no walls.
    const acoustics = foley.acoustics!;
    const labelSwitch = showAction("T", "acoustics: on", () => {
        const strength = acoustics.occlusion > 0 ? 0 : 1;
        acoustics.occlusion = acoustics.reverb = acoustics.doppler = strength;
        labelSwitch(strength > 0 ? "acoustics: on" : "acoustics: off");
    });
}
