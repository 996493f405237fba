// What `source: "ground"` adds for the wheels of cars that drive in circles over a Havok floor.
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";

import { vector, World } from "../test/support/world.js";
import { loadLibraryAsync } from "./support/library.js";
import { FRAME_SECONDS, median, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const CARS = 20;
/** Metres, metres per second, and radians per second. */
const RADIUS = 0.3;
const SPEED = 10;
const TURN = 0.5;

export async function measureAsync(): Promise<IRow[]> {
    const { CreateFoleyAsync, MovableSoundBehavior } = await loadLibraryAsync();
    const [bareTrack, track] = [createTrack(), createTrack()];
    const foley = await CreateFoleyAsync(track.world.scene);
    let [rolling, errors] = [0, 0];
    foley.onErrorObservable.add(() => errors++);
    foley.onEventObservable.add(({ kind, phase }) => (rolling += kind !== "roll" ? 0 : phase === "start" ? 1 : -1));
    track.wheels.forEach((wheel) => wheel.addBehavior(new MovableSoundBehavior({ source: "ground" }), true));
    await foley.whenReadyAsync();
    const [bare, heard] = await timeRoundsAsync([bareTrack, track], {
        rounds: 40,
        warmUpRounds: 60,
        framesPerRound: 12,
    });
    return [
        { name: "Without Foley, ms per frame", figure: median(bare) },
        { name: "Added by Foley, ms per frame", figure: median(heard) - median(bare), atMost: 1.5 },
        { name: "Wheels that roll", figure: rolling, atLeast: 4 * CARS },
        { name: "Errors", figure: errors, atMost: 0 },
    ];
}

function createTrack() {
    const world = new World();
    const { scene, camera } = world;
    world.addFloor();
    camera.position = vector(0, 100, -150);
    camera.setTarget(vector());
    const cars = Array.from({ length: CARS }, (_, index) => {
        const car = CreateBox("car", { width: 1.6, height: 0.4, depth: 3.5 }, scene);
        car.position.set(20 * (index % 5) - 60, 0.7, 20 * Math.floor(index / 5) - 30);
        return car;
    });
    const wheels = cars.flatMap((car) =>
        [0, 1, 2, 3].map((corner) => {
            const wheel = CreateCylinder("wheel", { diameter: 2 * RADIUS, height: 0.2 }, scene);
            wheel.parent = car;
            wheel.position.set(corner % 2 ? 0.8 : -0.8, -0.4, corner < 2 ? 1.3 : -1.3);
            wheel.rotation.z = Math.PI / 2;
            return wheel;
        }),
    );
    scene.onBeforeRenderObservable.add(() => {
        for (const { position, rotation } of cars) {
            rotation.y += TURN * FRAME_SECONDS;
            position.x += Math.sin(rotation.y) * SPEED * FRAME_SECONDS;
            position.z += Math.cos(rotation.y) * SPEED * FRAME_SECONDS;
        }
        wheels.forEach(({ rotation }) => (rotation.x += (SPEED / RADIUS) * FRAME_SECONDS));
    });
    return { world, wheels };
}
