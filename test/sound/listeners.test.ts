import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { FrameGraph } from "@babylonjs/core/FrameGraph/frameGraph.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { between, rms, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { euler, vector } from "../support/world.js";

const SETUP = { database: { steps: [{ clips: ["beep.wav"] }] }, files: { "beep.wav": tone(0.1) }, seconds: 1 };

/** Plays a step every 0.2 s at the place that each function returns, and names the side on which it is heard. */
async function sidesAsync({ runTo, step, finishAsync }, ...turns) {
    turns.forEach((turn, index) => (runTo(0.2 * index), step({ position: turn() })));
    const audio = await finishAsync();
    return turns.map((_, index) => {
        const [left, right] = [audio.left, audio.right].map((ear) =>
            rms(between(ear, 0.2 * index, 0.2 * index + 0.15)),
        );
        return left + right < 1e-4 ? "unheard" : left > 2 * right ? "left" : right > 2 * left ? "right" : "middle";
    });
}

test("the nearest of several listeners hears each sound, and the camera does when none is left", async () => {
    const studio = await openStudioAsync(SETUP);
    const [one, two] = [100, 200].map((x) => studio.world.addNode("player", vector(x, 0, 0)));
    two.rotationQuaternion = euler(0, Math.PI, 0);
    studio.foley.listeners = [one, two];
    const sides = await sidesAsync(
        studio,
        () => vector(102, 0, 0),
        () => vector(202, 0, 0),
        () => vector(2, 1, -1),
        () => (one.dispose(), vector(102, 0, 0)),
        () => ((studio.foley.listeners = []), vector(2, 1, -1)),
    );
    expect(sides).toEqual(["right", "left", "unheard", "unheard", "right"]);
});

test("a scene with a frame graph is heard from the graph's camera, else from its first", async () => {
    const studio = await openStudioAsync(SETUP);
    const { scene } = studio.world;
    const graph = new FrameGraph(scene);
    // A NullEngine cannot make a render task.
    graph.pausedExecution = true;
    scene.frameGraph = graph;
    const main = new FreeCamera("main", vector(500, 0, 0), scene, false);
    const sides = await sidesAsync(
        studio,
        () => vector(-2, 1, -1),
        () => vector(502, 0, 0),
        () => ((graph.findMainCamera = () => main), vector(502, 0, 0)),
    );
    expect(sides).toEqual(["left", "unheard", "right"]);
});

describe.each([false, true])("right-handed: %s", (rightHanded) => {
    test.each([
        [1, 1, 1],
        [-1, 1, 1],
        [1, -1, 1],
        [1, 1, -1],
        [-2, -2, -2],
    ])("what is drawn on the right is heard there, under a parent scaled by %d, %d, %d", async (x, y, z) => {
        const studio = await openStudioAsync({ ...SETUP, world: { rightHanded } });
        const { camera } = studio.world;
        camera.parent = studio.world.addNode("root", vector(3, 0, 0));
        camera.parent.rotationQuaternion = euler(0, 1, 0);
        camera.parent.scaling = vector(x, y, z);
        studio.runTo(0.02);
        const seenAt = (side) => () =>
            Vector3.TransformCoordinates(vector(side, 0, 0), camera.getViewMatrix(true).clone().invert());
        expect(await sidesAsync(studio, seenAt(2), seenAt(-2))).toEqual(["right", "left"]);
    });
});

test("a head under a mirrored glTF root hears its right on the right", async () => {
    const studio = await openStudioAsync(SETUP);
    const head = studio.world.addNode("head", vector());
    head.parent = studio.world.addNode("__root__", vector());
    head.parent.scaling.x = -1;
    studio.foley.listeners = [head];
    expect(await sidesAsync(studio, () => vector(2, 0, 0))).toEqual(["right"]);
});
