// Strikes found in motion-capture markers, against force plates. FOLEY_DATA names the folder that holds gait/.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { findFootfalls } from "../../src/features/rigs/find-footfalls.js";
import { Job } from "../../src/features/rigs/work.js";
import { mean } from "../../src/core/statistics.js";

if (!process.env.FOLEY_DATA) {
    throw new Error("Set FOLEY_DATA to the folder that holds gait/.");
}
const folder = join(process.env.FOLEY_DATA, "gait");
const SIDES = ["left", "right"];
/** A person's hip is at about this share of their height. */
const HIP_HEIGHT = 0.55;

/** Markers sit on the shoe, not under it: each is lowered until it touches the floor once. */
function solePath(marker) {
    const lowest = Math.min(...marker.map(([, y]) => y));
    return Float32Array.from(marker.flatMap(([x, y, z]) => [x, y - lowest, z]));
}

test("strikes are within 40 ms of the force plates' on average", () => {
    const errors = [];
    for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
        const { time, markers, contacts } = JSON.parse(readFileSync(join(folder, file), "utf8"));
        const seconds = time.at(-1) - time[0];
        const work = findFootfalls({
            feet: SIDES.map((side) => [solePath(markers[`${side}Heel`]), solePath(markers[`${side}Toe`])]),
            seconds,
            height: markers.leftHip[0][1] / HIP_HEIGHT,
            floors: [0],
            forward: { x: 1, z: 0 },
        });
        const found = new Job(work).finish();
        for (const [foot, side] of SIDES.entries()) {
            const times = found.contacts
                .filter((one) => one.foot === foot)
                .map((one) => time[0] + one.strike * seconds);
            for (const [strike] of contacts[side].filter(([start]) => start !== null)) {
                const near = times.filter((at) => Math.abs(at - strike) < 0.4);
                expect(near).toHaveLength(1);
                errors.push(near[0] - strike);
            }
        }
    }
    const error = mean(errors.map(Math.abs));
    process.stdout.write(`Mean error ${Math.round(error * 1000)} ms: ${errors.map((one) => Math.round(one * 1000))}\n`);
    expect(errors.length).toBeGreaterThan(0);
    expect(error).toBeLessThan(0.04);
});
