import { FootstepBehavior } from "../../src/index.js";
import { createStage } from "../steps/stage.js";
import { animateByEngineTime, createRig } from "../support/rigs.js";

/** A rig with a `FootstepBehavior` that is ready. `times` gathers the times of each foot's steps. */
export async function createWalker({ fps = 60, prepare = undefined, ...options } = {}) {
    const stage = await createStage({ fps, physics: false });
    animateByEngineTime(stage.scene);
    const rig = createRig(stage.scene, { skin: "none" });
    prepare?.(rig, stage.scene);
    const behavior = new FootstepBehavior({ animationGroups: rig.groups, ...options });
    rig.root.addBehavior(behavior, true);
    await stage.foley.whenReadyAsync();
    const times = [[], []];
    stage.foley.onEventObservable.add(({ foot }) => times[rig.feet.indexOf(foot)]?.push(stage.world.time));
    return { ...rig, stage, behavior, times, count: (seconds) => stage.run(seconds).length };
}
