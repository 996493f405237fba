// What Foley adds in large levels, where the cost must follow what is near and not what exists.
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { STATIC, vector, World } from "../test/support/world.js";
import { loadLibraryAsync } from "./support/library.js";
import { FRAME_SECONDS, median } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const SURFACES = ["wood", "stone", "metal", "grass"];
/** Tiles of 1 m. */
const [COLUMNS, ROWS] = [100, 50];
const FRAMES = 240;
/** Metres from a tile's edge within which either surface is right. */
const SEAM = 0.02;

const { CreateFoleyAsync, FoleyZoneBehavior, FootstepBehavior, SetSurface } = await loadLibraryAsync();

const surfaceAt = ({ x, z }) => SURFACES[(Math.floor(x) + 2 * Math.floor(z)) & 3];
const isOnSeam = ({ x, z }) => [x, z].some((value) => Math.abs(value - Math.round(value)) < SEAM);

export async function measureAsync(): Promise<IRow[]> {
    return [
        ...(await measureLevelAsync("100 balls on a body of 5,000 meshes", createCompound, 200)),
        ...(await measureLevelAsync("50 walkers on 500 meshes", createTiles(10), 200)),
        ...(await measureLevelAsync("50 walkers on 5,000 meshes", createTiles(COLUMNS), 200)),
        ...(await measureLevelAsync("A walker on a million triangles", createTerrain, 5)),
        ...(await measureLevelAsync("300 distant zones", createDistant(300, { surface: "snow" }), 50)),
        ...(await measureLevelAsync("3,000 distant zones", createDistant(3000, { surface: "snow" }), 50)),
        ...(await measureLevelAsync("300 distant pools", createDistant(300, { liquid: true }), 50)),
        ...(await measureLevelAsync("3,000 distant pools", createDistant(3000, { liquid: true }), 50)),
    ];
}

async function measureLevelAsync(name: string, create, fewestEvents: number): Promise<IRow[]> {
    const [bare, heard, spare] = [new World(), new World(), new World()];
    // The cameras look at the sky: drawing would only add noise.
    [bare, heard, spare].forEach(({ camera }) => (camera.rotation.x = -1.5));
    create(bare);
    create(spare);
    const walkers = create(heard);
    // Loading ends with a first render, which compiles and places everything.
    [bare, heard, spare].forEach((world) => world.step(FRAME_SECONDS));
    const foley = await CreateFoleyAsync(heard.scene, { seed: 1 });
    let [right, wrong] = [0, 0];
    foley.onErrorObservable.add(() => wrong++);
    foley.onEventObservable.add(({ kind, node, other, surface, striker, position }) => {
        const isOnLevel = kind === "step" || (kind === "hit" && [node, other].some((side) => side?.name === "level"));
        if (isOnLevel && !isOnSeam(position)) {
            const isRight = [surface, striker].includes(surfaceAt(position));
            right += Number(isRight);
            wrong += Number(!isRight);
        }
    });
    walkers.forEach((walker) => walker.addBehavior(new FootstepBehavior({ stride: 0.7 }), true));
    await foley.whenReadyAsync();
    await new Promise((resolve) => setTimeout(resolve, 500));
    // Whichever scene steps first after a pause takes some 8 ms longer, with Foley or without.
    spare.step(FRAME_SECONDS);

    const times: number[][] = [[], []];
    for (let frame = 0; frame < FRAMES; frame++) {
        for (const index of frame % 2 ? [0, 1] : [1, 0]) {
            const start = process.cpuUsage();
            const startTime = performance.now();
            [bare, heard][index].step(FRAME_SECONDS);
            const { user, system } = process.cpuUsage(start);
            // CPU time counts the compiler's threads, and wall time counts other processes: a frame took neither.
            times[index].push(Math.min((user + system) / 1000, performance.now() - startTime));
        }
    }
    foley.dispose();
    // Scenes that were kept would lengthen the garbage collections in later levels.
    [bare, heard, spare].forEach(({ engine }) => engine.dispose());
    // Means over half a second, so that frames with many events count.
    const added = Array.from({ length: FRAMES / 30 }, (_, round) => {
        const [without, withFoley] = times.map((each) =>
            each.slice(30 * round, 30 * round + 30).reduce((a, b) => a + b),
        );
        return (withFoley - without) / 30;
    });
    return [
        { name: `${name}: ms per frame without Foley`, figure: median(times[0]) },
        { name: "  ms added per frame", figure: median(added), atMost: 2.5 },
        { name: "  ms added to the worst frame", figure: Math.max(...times[1]) - Math.max(...times[0]), atMost: 24 },
        { name: "  Events with the right surface", figure: right, atLeast: fewestEvents },
        { name: "  Wrong surfaces and errors", figure: wrong, atMost: 0 },
    ];
}

function createCompound(world: World) {
    const level = world.addNode("level", vector());
    addTiles(world).forEach((tile) => (tile.parent = level));
    const collider = CreateGround("collider", { width: 2 * COLUMNS, height: 2 * ROWS }, world.scene);
    new PhysicsBody(level, STATIC, false, world.scene).shape = new PhysicsShapeMesh(collider, world.scene);
    collider.dispose();
    for (let index = 0; index < 100; index++) {
        const position = vector(5.5 + 9 * (index % 10), 0.5 + index / 100, 2.5 + 4 * Math.floor(index / 10));
        world.addBall("ball", 0.1, position, { restitution: 0.8, velocity: vector(1, 0, 0.3) });
    }
    return [];
}

const createTiles = (columns: number) => (world: World) => {
    world.scene.disablePhysicsEngine();
    addTiles(world, columns);
    return addWalkers(world, 50);
};

/** Ten walkers and thirty balls, 200 m from the nearest zone. */
const createDistant = (count: number, options: object) => (world: World) => {
    const floor = world.addBox("level", vector(200, 1, 200), vector(0, -0.5, 0), { motion: STATIC });
    SetSurface(floor.transformNode, surfaceAt);
    const source = CreateGround("zone", { width: 4, height: 4 }, world.scene);
    source.position.y = -500;
    for (let index = 0; index < count; index++) {
        const zone = source.createInstance("zone");
        zone.position.set(200 + 30 * (index % 55), 0.1, 30 * Math.floor(index / 55));
        zone.addBehavior(new FoleyZoneBehavior(options), true);
    }
    for (let index = 0; index < 30; index++) {
        world.addBall("ball", 0.1, vector(index + 0.5, 1 + index / 10, -5.5), { restitution: 0.8 });
    }
    return addWalkers(world, 10);
};

function createTerrain(world: World) {
    world.scene.disablePhysicsEngine();
    const terrain = CreateGround(
        "terrain",
        { width: 200, height: 200, subdivisions: 708, updatable: true },
        world.scene,
    );
    SetSurface(terrain, surfaceAt);
    return addWalkers(world, 1);
}

function addTiles({ scene }: World, columns = COLUMNS) {
    return Array.from({ length: columns * ROWS }, (_, index) => {
        const tile = CreateBox("tile", { size: 1 }, scene);
        tile.position.set((index % columns) + 0.5, -0.5, Math.floor(index / columns) + 0.5);
        SetSurface(tile, surfaceAt(tile.position));
        return tile;
    });
}

function addWalkers(world: World, count: number) {
    const walkers = Array.from({ length: count }, (_, index) =>
        world.addNode("walker", vector(0.5 + (index % 4), 0, index + 0.5)),
    );
    world.scene.onBeforeRenderObservable.add(() =>
        walkers.forEach(({ position }) => (position.x += 1.4 * FRAME_SECONDS)),
    );
    return walkers;
}
