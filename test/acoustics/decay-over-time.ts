import { vector } from "../support/world.js";
import { boxOf } from "./clap.js";
import { eyring } from "./decay.js";
import { EYES, openHallAsync } from "./hall.js";

const ROOM = [6, 3, 8];
const ROOM_DECAY = eyring(ROOM, 0.05);
const SURFACES = { lining: { absorption: 0.05 }, felt: { absorption: 0.6 } };

/** Defines the tests of how `room.decay` follows the listener and the level. */
export function testDecayOverTime({ level, fps, hasAudio }) {
    /** Seconds in which all of a room's rays are cast, with some to spare. */
    const settling = Math.max(2, 180 / fps);
    const openAsync = async () => {
        const audio = hasAudio ? {} : { audioContext: undefined };
        const hall = await openHallAsync({ level, fps, ears: vector(0, EYES, 0), surfaces: SURFACES, ...audio });
        /** The decay in each frame of the next `seconds`. */
        const watch = (seconds, eachFrame?) => {
            const decays = [];
            hall.runTo(hall.world.time + seconds, () => {
                eachFrame?.();
                decays.push(hall.foley.acoustics.room.decay[1]);
            });
            return decays;
        };
        return { ...hall, watch };
    };

    test("the decay of a yard holds still while the listener only sways, and walls are added elsewhere", async () => {
        const { world, shell, block, watch } = await openAsync();
        shell("stone", ...boxOf([14, 3, 14]), ["+y"]);
        const settled = watch(settling).at(-1);
        expect(settled).toBeGreaterThan(0.2);
        let frame = 0;
        const decays = watch(4, () => {
            world.camera.position.y = EYES + 0.05 * Math.sin(frame);
            if (frame++ % fps === 0) {
                block("stone", [9, 0, frame / fps], [10, 2, frame / fps + 1]);
            }
        });
        expect(Math.max(...decays) / Math.min(...decays)).toBeLessThan(1.01);
    });

    test("the decay follows a teleport within a second: to a field, back, and through a wall", async () => {
        const { world, shell, block, watch } = await openAsync();
        block("stone", [10, -1, -50], [200, 0, 50]);
        shell("lining", ...boxOf(ROOM));
        shell("felt", [-3, 0, 4.6], [3, 3, 12.6]);
        const decayAfterMoveTo = (x, z) => {
            world.camera.position.set(x, EYES, z);
            return watch(1).at(-1);
        };
        watch(settling);
        expect(decayAfterMoveTo(150, 0)).toBeLessThan(0.02);
        expect(Math.abs(decayAfterMoveTo(0, 3.7) / ROOM_DECAY - 1)).toBeLessThan(0.15);
        expect(Math.abs(decayAfterMoveTo(0, 4.9) / eyring(ROOM, 0.6) - 1)).toBeLessThan(0.15);
    });

    test("the decay follows a gate that opens and shuts beside a still listener", async () => {
        const { shell, block, watch } = await openAsync();
        shell("lining", ...boxOf(ROOM), ["+z"]);
        const shut = () => block("lining", [-3.3, -0.3, 4], [3.3, 3.3, 4.3]);
        const gate = shut();
        const before = watch(settling).at(-1);
        expect(Math.abs(before / ROOM_DECAY - 1)).toBeLessThan(0.1);
        gate.dispose();
        expect(watch(1.5).at(-1)).toBeLessThan(0.6 * before);
        shut();
        expect(watch(1.5).at(-1)).toBeGreaterThan(0.7 * before);
        expect(watch(2 * settling).at(-1)).toBeCloseTo(before, 2);
    });
}
