// What acoustics costs among very many things, under Node: the tufts of a meadow, guards who hear one step, and a level
// that arrives during play.
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";

import { Random } from "../src/core/random.js";
import { mean } from "../test/support/signals.js";
import { STATIC, vector, World } from "../test/support/world.js";
import { loadLibraryAsync } from "./support/library.js";
import { FRAME_SECONDS, median, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const TUFTS = 100_000;
const LATE_MESHES = 2000;
const GUARDS = 100;
const STEPS = 60;
/** Metres along each side of a room, and rooms along each side of the building. */
const ROOM = 8;
const ROOMS = 5;

/** A meadow with no colliders, which the camera crosses. In each frame one step is traced to it. */
async function createMeadowAsync(acoustics: boolean) {
    const { CreateFoleyAsync } = await loadLibraryAsync();
    const world = new World();
    const { scene, camera } = world;
    const random = new Random(1);
    CreateGround("ground", { width: 100, height: 100 }, scene);
    const matrices = new Float32Array(16 * TUFTS);
    for (let tuft = 0; tuft < TUFTS; tuft++) {
        Matrix.RotationY(random.between(0, 6.3))
            .setTranslationFromFloats(random.between(-50, 50), 0.25, random.between(-50, 50))
            .copyToArray(matrices, 16 * tuft);
    }
    CreatePlane("tuft", { size: 0.5 }, scene).thinInstanceSetBuffer("matrix", matrices);
    const foley = await CreateFoleyAsync(scene, { acoustics });
    scene.onBeforeRenderObservable.add(() => {
        camera.position.z += 2 * FRAME_SECONDS;
        const position = vector(random.between(-10, 10), 0, camera.position.z + 8);
        foley.audibility(foley.trigger({ kind: "step", position }), camera.position);
    });
    return { world };
}

/** CPU milliseconds for all guards to hear each step of a walk through rooms that are joined by doorways. */
async function timeGuardsAsync() {
    const { CreateFoleyAsync } = await loadLibraryAsync();
    const world = new World();
    const half = (ROOM * ROOMS) / 2;
    world.addFloor();
    world.addBox("stone", vector(2 * half, 0.3, 2 * half), vector(0, 3.15, 0), { motion: STATIC });
    for (let line = -half; line <= half; line += ROOM) {
        const length = Math.abs(line) === half ? ROOM : ROOM - 1.2;
        for (let along = -half; along <= half; along += ROOM) {
            world.addBox("stone", vector(length, 3, 0.2), vector(along, 1.5, line), { motion: STATIC });
            world.addBox("stone", vector(0.2, 3, length), vector(line, 1.5, along), { motion: STATIC });
        }
    }
    const foley = await CreateFoleyAsync(world.scene, { acoustics: true });
    const random = new Random(1);
    const anywhere = () => random.between(0.5 - half, half - 0.5);
    let heard = 0;
    const times = Array.from({ length: STEPS }, (_, step) => {
        world.step(FRAME_SECONDS);
        const angle = step / 5;
        const event = foley.trigger({
            kind: "step",
            position: vector(3.6 * Math.cos(angle), 0, 3.6 * Math.sin(angle)),
        });
        const guards = Array.from({ length: GUARDS }, () => vector(anywhere(), 1.6, anywhere()));
        const start = process.cpuUsage();
        heard += guards.filter((at) => foley.audibility(event, at) > 0).length;
        const { user, system } = process.cpuUsage(start);
        return (user + system) / 1000;
    });
    return { times, heard: heard / STEPS };
}

/** Milliseconds of the first frame of a level that is built after Foley has started. */
async function timeLateLevelAsync(acoustics: boolean) {
    const { CreateFoleyAsync } = await loadLibraryAsync();
    const world = new World();
    const random = new Random(1);
    await CreateFoleyAsync(world.scene, { acoustics });
    world.step(FRAME_SECONDS);
    for (let index = 0; index < LATE_MESHES; index++) {
        const [width, height, depth] = [3, 3, 1].map((most) => random.between(0.2, most));
        const mesh = CreateBox(`Cube.${index}`, { width, height, depth }, world.scene);
        mesh.position.set(random.between(-40, 40), height / 2, random.between(-40, 40));
    }
    const [start, startTime] = [process.cpuUsage(), performance.now()];
    world.step(FRAME_SECONDS);
    const { user, system } = process.cpuUsage(start);
    const time = Math.min((user + system) / 1000, performance.now() - startTime);
    world.dispose();
    return time;
}

export async function measureAsync(): Promise<IRow[]> {
    const { times, heard } = await timeGuardsAsync();
    const meadows = [await createMeadowAsync(false), await createMeadowAsync(true)];
    const [plain, full] = await timeRoundsAsync(meadows, { rounds: 10, warmUpRounds: 2 });
    const late: number[][] = [[], []];
    for (let round = 0; round < 10; round++) {
        late[round % 2].push(await timeLateLevelAsync(round % 2 === 1));
    }
    // The least of each, as a collection of the earlier scenes may fall in any of these frames.
    const [plainLate, fullLate] = late.map((each) => Math.min(...each));
    return [
        { name: "100 guards: how many are in range", figure: heard, atLeast: 90 },
        { name: "100 guards: ms for the first step, in an unknown level", figure: times[0] },
        {
            name: "100 guards: ms for a step once the level is known",
            figure: median(times.slice(STEPS / 2)),
            atMost: 10,
        },
        { name: "100,000 tufts: ms added to the average frame", figure: mean(full) - mean(plain), atMost: 1.5 },
        { name: "2,000 new meshes: ms of their first frame without acoustics", figure: plainLate },
        { name: "2,000 new meshes: ms added to that frame", figure: fullLate - plainLate },
    ];
}
