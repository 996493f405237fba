// Prints what the library takes of each frame from addBehavior on. The argument is the model.
import { animateByEngineTime, loadModel } from "../../test/support/rigs.js";
import { vector, World } from "../../test/support/world.js";
import { loadLibraryAsync } from "./library.js";
import { FRAME_SECONDS } from "./rounds.js";

const CLIPS = 70;
const FRAMES = 120;

const { CreateFoleyAsync, FootstepBehavior } = await loadLibraryAsync();
const world = new World();
animateByEngineTime(world.scene);
// NullEngine claims too few for a skeleton, and Babylon warns.
world.engine.getCaps().maxVertexUniformVectors = 1024;
world.addFloor();
const { root, groups } = await loadModel(world.scene, process.argv[2]);
const animationGroups = Array.from(
    { length: Math.max(CLIPS, groups.length) },
    (_, index) => groups[index] ?? groups[index % groups.length].clone(`clip ${index}`, undefined, true, true),
);
const foley = await CreateFoleyAsync(world.scene);
let hasStepped = false;
foley.onEventObservable.add(() => (hasStepped = true));
groups.find(({ name }) => /walk/i.test(name))!.start(true);

// Foley does all its work on walkers after the render.
const frames: { milliseconds: number; hasStepped: boolean }[] = [];
let start = 0;
world.scene.onAfterRenderObservable.add(() => (start = performance.now()), undefined, true);
world.scene.onAfterRenderObservable.add(() => frames.push({ milliseconds: performance.now() - start, hasStepped }));
const play = (): void => Array.from({ length: FRAMES }).forEach(() => world.step(FRAME_SECONDS));

// A first step also warms up the rays and the lookup, which are no part of finding feet.
const plain = world.addNode("plain walker", vector());
const plainSteps = new FootstepBehavior();
plain.addBehavior(plainSteps, true);
plainSteps.step();
play();
plain.dispose();
await new Promise((resolve) => setTimeout(resolve, 100));
frames.length = 0;
hasStepped = false;
root.addBehavior(new FootstepBehavior({ animationGroups }), true);
play();
const waiting = frames.slice(0, frames.findIndex((frame) => frame.hasStepped) + 1);
console.log(
    JSON.stringify({
        clips: animationGroups.length,
        toFirstStep: waiting.reduce((sum, frame) => sum + frame.milliseconds, 0),
        frames: frames.map((frame) => frame.milliseconds),
        hasStepped,
    }),
);
process.exit();
