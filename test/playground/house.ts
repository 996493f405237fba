// The House demo with no browser.
import { vector } from "../support/world.js";
import { FRAME, openStage, startDemoAsync } from "./page.js";

/** Starts the demo. What it returns plays by keys and by turning the camera, as a player does. */
export async function openHouseAsync(options = {}) {
    const { world, stage, send, read } = openStage(1 / 60);
    const { scene, camera } = stage;
    const foley = await startDemoAsync(
        stage,
        async () => (await import("../../playground/demos/house.js")).createHouse,
        options,
    );
    const [events, errors] = [[], []];
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
    await foley.whenReadyAsync();
    const [thief, guard] = ["thief", "guard"].map((name) => scene.getTransformNodeByName(name));

    const until = (isDone, seconds = 60) => {
        for (const end = world.time + seconds; !isDone(); world.step(FRAME)) {
            if (world.time > end) {
                const where = `thief ${thief.position}, guard ${guard.position}`;
                throw new Error(`Never came true: ${isDone}\n${where}\n${read("#status")}${read("#banner")}`);
            }
        }
    };
    const wait = (seconds) => {
        const end = world.time + seconds;
        until(() => world.time >= end, seconds + 1);
    };
    const press = (letter) => ["keydown", "keyup"].forEach((type) => send(type, `Key${letter}`));
    const lookAt = (x, y, z) => {
        const back = camera.target.subtract(vector(x, y, z)).normalize();
        Object.assign(camera, { alpha: Math.atan2(back.z, back.x), beta: Math.acos(back.y) });
    };
    /** Goes through each [x, z] in turn, and stops early if the game ends. */
    const go = (gait, ...points) => {
        const keys = ["KeyW", ...{ walk: [], run: ["ShiftLeft"], tiptoe: ["KeyC"] }[gait]];
        keys.forEach((code) => send("keydown", code));
        for (const [x, z] of points) {
            until(() => {
                lookAt(x, camera.target.y, z);
                return Math.hypot(thief.position.x - x, thief.position.z - z) < 0.3 || read("#status") === "";
            }, 20);
        }
        keys.forEach((code) => send("keyup", code));
    };
    wait(0.1);
    return { world, scene, foley, events, errors, thief, guard, read, send, until, wait, press, lookAt, go };
}
