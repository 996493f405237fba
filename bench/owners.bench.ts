// What a thousand behaviors, each with a database of its own, cost in the frames after they are added.
import { vector, World } from "../test/support/world.js";
import { loadLibraryAsync } from "./support/library.js";
import { FRAME_SECONDS } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const OWNERS = 1000;
const FRAMES = 150;

/** The milliseconds of each frame. */
async function timeFramesAsync(hasDatabases: boolean): Promise<number[]> {
    const { CreateFoleyAsync, MovableSoundBehavior } = await loadLibraryAsync();
    const world = new World();
    await CreateFoleyAsync(world.scene);
    for (let index = 0; index < OWNERS; index++) {
        const databases = hasDatabases ? [{ hits: [{ surface: "wood", clips: [`knock${index}.wav`] }] }] : [];
        world.addNode("prop", vector()).addBehavior(new MovableSoundBehavior({ databases }), true);
    }
    return Array.from({ length: FRAMES }, () => {
        const start = performance.now();
        world.step(FRAME_SECONDS);
        return performance.now() - start;
    });
}

export async function measureAsync(): Promise<IRow[]> {
    const worstOf = async (hasDatabases: boolean) => Math.max(...(await timeFramesAsync(hasDatabases)));
    const [plain, own] = [await worstOf(false), await worstOf(true)];
    return [
        { name: "The worst frame with no databases, ms", figure: plain },
        { name: "The worst frame with 1000, ms", figure: own },
        { name: "With ÷ without", figure: own / plain, atMost: 4 },
    ];
}
