// What footsteps add to a crowd of animated characters that walk over a Havok floor.
import { animateByEngineTime, loadModel } from "../test/support/rigs.js";
import { vector, World } from "../test/support/world.js";
import { loadLibraryAsync } from "./support/library.js";
import { FRAME_SECONDS, median, medianRatio, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const WALKERS = 100;
const SIDE = 10;
/** Metres per second, and radians per second: each walks round a circle of its own. */
const SPEED = 1.4;
const TURN = 0.5;

export async function measureAsync(): Promise<IRow[]> {
    const { CreateFoleyAsync, FootstepBehavior } = await loadLibraryAsync();
    const [bareCrowd, crowd] = [await createCrowdAsync(), await createCrowdAsync()];
    const foley = await CreateFoleyAsync(crowd.world.scene);
    let [steps, errors] = [0, 0];
    foley.onErrorObservable.add(() => errors++);
    foley.onEventObservable.add(({ kind, other }) => (steps += Number(kind === "step" && !!other)));
    for (const { root, animationGroups } of crowd.walkers) {
        root.addBehavior(new FootstepBehavior({ animationGroups }), true);
    }
    await foley.whenReadyAsync();
    const [bare, heard] = await timeRoundsAsync([bareCrowd, crowd], {
        rounds: 40,
        // CPU time counts the compiler too, which is busy with the code of steps for the first ten seconds.
        warmUpRounds: 100,
        framesPerRound: 6,
    });
    const footfalls = (2 * WALKERS * crowd.world.time) / crowd.walkers[0].walk.getLength();
    return [
        { name: "Without Foley, ms per frame", figure: median(bare) },
        { name: "With Foley, ms per frame", figure: median(heard) },
        { name: "With ÷ without", figure: medianRatio(heard, bare), atMost: 1.25 },
        { name: "Steps on the floor ÷ footfalls played", figure: steps / footfalls, atLeast: 0.99 },
        { name: "Errors", figure: errors, atMost: 0 },
    ];
}

async function createCrowdAsync() {
    const world = new World();
    const { scene, camera } = world;
    animateByEngineTime(scene);
    // NullEngine claims too few for a skeleton, and Babylon warns.
    world.engine.getCaps().maxVertexUniformVectors = 1024;
    world.addFloor();
    camera.position = vector(0, 60, -60);
    camera.setTarget(vector());
    const { container } = await loadModel(scene, "assets/character.glb");
    container.removeAllFromScene();
    const walkers = Array.from({ length: WALKERS }, (_, index) => {
        const { rootNodes, animationGroups } = container.instantiateModelsToScene();
        const root = world.addNode("walker", vector(4 * (index % SIDE) - 18, 0, 4 * Math.floor(index / SIDE) - 18));
        root.rotationQuaternion = null;
        root.rotation.y = index;
        rootNodes[0].parent = root;
        const walk = animationGroups.find((group) => group.name.endsWith("walk"))!;
        walk.start(true).goToFrame((walk.to * index) / WALKERS);
        return { root, animationGroups, walk };
    });
    scene.onBeforeRenderObservable.add(() => {
        for (const { root } of walkers) {
            root.rotation.y += TURN * FRAME_SECONDS;
            root.position.x += Math.sin(root.rotation.y) * SPEED * FRAME_SECONDS;
            root.position.z += Math.cos(root.rotation.y) * SPEED * FRAME_SECONDS;
        }
    });
    return { world, walkers };
}
