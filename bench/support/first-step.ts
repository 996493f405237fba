// Prints what the library adds to the frames up to a character's first step. A path names another model to try.
import { animateByEngineTime, loadModel } from "../../test/support/rigs.js";
import { World } from "../../test/support/world.js";
import { loadLibraryAsync } from "./library.js";
import { FRAME_SECONDS } from "./rounds.js";

const CLIPS = 70;
const MOST_FRAMES = 120;

const { CreateFoleyAsync, FootstepBehavior } = await loadLibraryAsync();
const world = new World();
animateByEngineTime(world.scene);
// NullEngine claims too few for a skeleton, and Babylon warns.
world.engine.getCaps().maxVertexUniformVectors = 1024;
world.addFloor();
const { root, groups } = await loadModel(world.scene, process.argv[2] ?? "assets/character.glb");
const animationGroups = Array.from(
    { length: Math.max(CLIPS, groups.length) },
    (_, index) => groups[index] ?? groups[index % groups.length].clone(`clip ${index}`, undefined, true, true),
);
const foley = await CreateFoleyAsync(world.scene);
let hasStepped = false;
foley.onEventObservable.add(() => (hasStepped = true));
groups.find((group) => /^walk/i.test(group.name))!.start(true);

function timeFrames(isDone: (frames: number) => boolean): { frames: number; milliseconds: number } {
    const start = performance.now();
    let frames = 0;
    for (; !isDone(frames); frames++) {
        world.step(FRAME_SECONDS);
    }
    return { frames, milliseconds: performance.now() - start };
}

timeFrames((frames) => frames === MOST_FRAMES);
await new Promise((resolve) => setTimeout(resolve, 100));
const bare = timeFrames((frames) => frames === MOST_FRAMES);
const start = performance.now();
root.addBehavior(new FootstepBehavior({ animationGroups }), true);
const { frames } = timeFrames((frames) => hasStepped || frames === MOST_FRAMES);
const milliseconds = performance.now() - start - (frames * bare.milliseconds) / bare.frames;
console.log(JSON.stringify({ clips: animationGroups.length, milliseconds, hasStepped }));
process.exit();
