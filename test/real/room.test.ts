// The decay of a real room, from its triangles and absorptions. FOLEY_DATA names the folder that holds rooms/.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { SetSurface } from "../../src/index.js";
import { decayOf } from "../acoustics/decay.js";
import { KINDS_OF_LEVEL, openHallAsync } from "../acoustics/hall.js";
import { addTriangles } from "../acoustics/triangles.js";
import { vector } from "../support/world.js";

const room = JSON.parse(readFileSync(join(process.env.FOLEY_DATA, "rooms/seminar-room.json"), "utf8"));

test.each(KINDS_OF_LEVEL)("a seminar room of %s decays within 15%% of its measured time", async (level) => {
    const materials = Object.entries(room.materials);
    const surfaces = Object.fromEntries(
        materials.map(([name, { absorption }]) => [name, { absorption: [0, 1, 3].map((band) => absorption[band]) }]),
    );
    const ears = vector(...room.inside);
    const { world, foley, runTo, renderAsync } = await openHallAsync({ seconds: 4, ears, surfaces });
    materials.forEach(([name, { triangles }]) => SetSurface(addTriangles(world.scene, name, level, triangles), name));
    runTo(1.4);
    foley.play("clap", { at: ears.add(vector(1, 0, 2)) });
    runTo(1.8);
    const share = decayOf(await renderAsync(), 1.42) / room.measuredDecay[room.hertz.indexOf(1000)];
    process.stdout.write(`Seminar room of ${level}: ${share.toFixed(2)} of its measured decay\n`);
    expect(Math.abs(share - 1)).toBeLessThan(0.15);
});
