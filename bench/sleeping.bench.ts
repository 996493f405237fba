// What 1000 bodies cost while nothing happens to them.
import { World, cube, vector } from "../test/support/world.js";
import { listenAsync } from "./support/piles.js";
import { FRAME_SECONDS, median, medianRatio, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const BODIES = 1000;
const SIDE = 32;

export async function measureAsync(): Promise<IRow[]> {
    const [bareYard, yard] = [createYard(), createYard()];
    // Only then does the plugin tell of a body that is awake.
    [bareYard, yard].forEach(({ boxes }) => boxes.forEach((box) => box.setCollisionCallbackEnabled(true)));
    const counts = await listenAsync(yard.world.scene);
    await timeRoundsAsync([bareYard, yard], { rounds: 0, framesPerRound: 60 });

    // Havok reports the contacts of a body that is awake in every step.
    let contacts = 0;
    yard.plugin.onCollisionObservable.add(() => contacts++);
    const [bare, heard] = await timeRoundsAsync([bareYard, yard], { rounds: 60, framesPerRound: 30 });
    const wereAsleep = contacts === 0;

    const hitsAsleep = counts.hit;
    yard.boxes[0].setLinearVelocity(vector(0, 3, 0));
    for (let time = 0; time < 1; time += FRAME_SECONDS) {
        yard.world.step(FRAME_SECONDS);
    }
    return [
        { name: "Without Foley, ms per frame", figure: median(bare) },
        { name: "With Foley, ms per frame", figure: median(heard) },
        { name: "With ÷ without", figure: medianRatio(heard, bare), atMost: 1.65 },
        { name: "Every body was asleep", figure: wereAsleep },
        { name: "A box thrown up afterwards is heard to land", figure: counts.hit > hitsAsleep },
    ];
}

function createYard() {
    const world = new World();
    world.addFloor();
    const boxes = Array.from({ length: BODIES }, (_, index) =>
        world.addBox(`box ${index}`, cube(0.4), vector(index % SIDE, 0.2, Math.floor(index / SIDE))),
    );
    return { world, boxes, plugin: world.scene.getPhysicsEngine().getPhysicsPlugin() };
}
