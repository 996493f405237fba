import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateRibbon } from "@babylonjs/core/Meshes/Builders/ribbonBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { EYES, levelOf, levelsOf, openHallAsync } from "../acoustics/hall.js";
import { between, decibels, envelope, rms } from "../support/signals.js";
import { euler, vector } from "../support/world.js";

const DRY = { reverb: 0 };
const rightward = ({ left, right }, from, to) => decibels(rms(between(right, from, to)) / rms(between(left, from, to)));

/** It runs along x, in bends 16 m apart that reach 20 m to either side. */
function addRiver(scene) {
    const bank = (side) =>
        Array.from({ length: 200 }, (_, step) => vector(step / 2 - 50 + side, 0, 20 * Math.sin((step * Math.PI) / 32)));
    return CreateRibbon("river", { pathArray: [bank(-1), bank(1)] }, scene);
}

async function hearAsync(build, options = {}, eachFrame?) {
    const hall = await openHallAsync({ seconds: 1, acoustics: false, ears: vector(0, EYES, 0), ...options });
    hall.foley.play("chord", { loop: true, area: true, ...build(hall, hall.world.scene) });
    const audio = await hall.finishAsync(() => eachFrame?.(hall.world));
    expect(hall.errors).toEqual([]);
    return audio;
}

test.each([false, DRY])(
    "a walk across a river's bends has no jump in either ear (acoustics: %j)",
    async (acoustics) => {
        const audio = await hearAsync(
            (_, scene) => ({ at: addRiver(scene) }),
            { seconds: 10, acoustics },
            ({ camera, time }) => camera.position.set(3 * time, EYES, 0),
        );
        for (const ear of [audio.left, audio.right]) {
            const levels = [...envelope(between(ear, 0.3), 0.01)].map(decibels);
            expect(Math.max(...levels.slice(5).map((level, step) => Math.abs(level - levels[step])))).toBeLessThan(3);
        }
        const sides = Array.from({ length: 19 }, (_, step) => rightward(audio, step / 2, step / 2 + 0.5));
        expect(Math.min(...sides)).toBeLessThan(-3);
        expect(Math.max(...sides)).toBeGreaterThan(3);
    },
);

test("it is as loud as a point at the nearest place of the meshes under a moved, turned and stretched node", async () => {
    const area = await hearAsync(
        (_, scene) => {
            const at = new TransformNode("road", scene);
            const near = CreateGround("near", { width: 2, height: 2, subdivisions: 9 }, scene);
            const far = CreateBox("far", {}, scene);
            near.parent = far.parent = at;
            near.scaling.set(50, 1, 2);
            near.rotationQuaternion = euler(0, Math.PI / 2, 0);
            far.position.x = 20;
            return { at };
        },
        {},
        ({ scene }) => scene.getNodeByName("road").position.set(8, 0, 30),
    );
    const point = await hearAsync(() => ({ at: vector(6, 0, 0), area: false }));
    expect(levelOf(area, 0.5, 1)).toBeCloseTo(levelOf(point, 0.5, 1), 0);
});

test("it widens as the listener nears, and is all round and full inside a closed mesh", async () => {
    const boxAt = (x) =>
        hearAsync((_, scene) => ({ at: CreateBox("falls", { size: 20 }, scene).translate(vector(1), x) }));
    const [far, near, inside] = [await boxAt(20), await boxAt(11), await boxAt(5)];
    expect(rightward(far, 0.5, 1)).toBeGreaterThan(12);
    expect(rightward(near, 0.5, 1)).toBeGreaterThan(1);
    expect(rightward(near, 0.5, 1)).toBeLessThan(6);
    expect(rightward(inside, 0.5, 1)).toBeCloseTo(0, 1);
    expect(levelOf(inside, 0.5, 1)).toBeGreaterThan(levelOf(near, 0.5, 1) - 0.5);
});

test("a wall muffles it, and its gliding point bends no pitch", async () => {
    const road = (hasWall) => (hall, scene) => {
        hall.ground();
        if (hasWall) {
            hall.partition("stone", 2);
        }
        return { at: CreateGround("road", { width: 100, height: 2 }, scene).translate(vector(0, 0.01, 1), 6) };
    };
    const [open, walled] = [
        await hearAsync(road(false), { acoustics: DRY }),
        await hearAsync(road(true), { acoustics: DRY }),
    ];
    expect(levelOf(open, 0.5, 1) - levelOf(walled, 0.5, 1)).toBeGreaterThan(9);
    const nearing = await hearAsync(road(false), { acoustics: DRY }, ({ camera, time }) =>
        camera.position.set(20 * time, EYES, -3 * time),
    );
    // Any Doppler shift would take the 4 kHz tone out of the measured band.
    const [low, , high] = levelsOf(nearing, 0.5, 1);
    expect(low - high).toBeLessThan(6);
});

test("an area that is no mesh is refused with the reason", async () => {
    const { foley, world } = await openHallAsync({ acoustics: false });
    const play = (at) => () => foley.play("chord", { at, area: true });
    expect(play(undefined)).toThrow(/area needs a mesh/);
    expect(play(vector())).toThrow(/area needs a mesh/);
    expect(play(new TransformNode("empty", world.scene))).toThrow(/"empty".*no triangles/);
});

test("a node of the game's own is heard from its area too", async () => {
    const sideAsync = async (area) => {
        const { foley, context, world, finishAsync } = await openHallAsync({ seconds: 0.5, acoustics: false });
        const at = CreateGround("lake", { width: 30, height: 30 }, world.scene).translate(vector(1), 10);
        const source = context.createOscillator();
        source.start();
        foley.playNode(source, { at, area, volume: 0.3 });
        return rightward(await finishAsync(), 0.2, 0.5);
    };
    expect(await sideAsync(false)).toBeGreaterThan(9);
    expect(await sideAsync(true)).toBeCloseTo(0, 1);
});

test("its nearest point is the focus's, and it rings in a room", async () => {
    const strip = (_, scene) => ({
        at: CreateGround("strip", { width: 2, height: 2 }, scene).translate(vector(0, 0, 1), 20),
    });
    const focused = await hearAsync((hall, scene) => {
        hall.foley.focus = new TransformNode("hero", scene).translate(vector(0, 0, 1), 20);
        return strip(hall, scene);
    });
    expect(levelOf(focused, 0.7, 1) - levelOf(await hearAsync(strip), 0.7, 1)).toBeGreaterThan(6);

    const tailAsync = async (acoustics) => {
        const { foley, world, shell, runTo, finishAsync } = await openHallAsync({ acoustics });
        shell("stone", [-6, -0.1, -6], [6, 4, 6]);
        runTo(1.4);
        foley.play("clap", { at: CreateGround("pool", { width: 2, height: 2 }, world.scene), area: true });
        return rms(between((await finishAsync()).mono, 1.6, 1.9));
    };
    expect(await tailAsync(true)).toBeGreaterThan(10 * (await tailAsync(DRY)) + 1e-5);
});
