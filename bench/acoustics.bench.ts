// What acoustics adds to Chromium's frames and audio thread. FOLEY_DATA names the folder that holds levels/zdm2.glb.
import { join } from "node:path";

import { buildPage } from "../test/browser/harness/site.js";
import { Visit } from "../test/browser/harness/visit.js";
import { loadModel } from "../test/support/rigs.js";
import { mean, noise, toWav } from "../test/support/signals.js";
import { World } from "../test/support/world.js";
import { openBenchAsync } from "./support/page.js";
import { median } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const CLIPS = [1, 0.8].map((seconds) => `data:audio/wav;base64,${toWav(noise(seconds)).toString("base64")}`);
const FRAMES = 600;
/** The work is the same in every round, so the median of a frame's rounds leaves out what else the machine did. */
const ROUNDS = 3;

async function loadLevelAsync(folder: string) {
    const world = new World();
    const [mesh] = (await loadModel(world.scene, join(folder, "levels/zdm2.glb"))).root.getChildMeshes();
    mesh.bakeTransformIntoVertices(mesh.computeWorldMatrix(true));
    return [[...mesh.getVerticesData("position")], [...mesh.getIndices()]];
}

export async function measureAsync(): Promise<IRow[]> {
    if (!process.env.FOLEY_DATA) {
        console.log("  Not run: it needs FOLEY_DATA.");
        return [];
    }
    const visit = await Visit.open(await buildPage("bench/pages/acoustics.ts", "bench-acoustics"), {
        isRecorded: false,
    });
    try {
        const { call } = await openBenchAsync(visit);
        await call("plan", ...(await loadLevelAsync(process.env.FOLEY_DATA)), FRAMES);
        const rows: IRow[] = [];
        for (const copies of [1, 10]) {
            for (const kind of ["colliders", "meshes"]) {
                const [plain, full] = [[], []];
                for (let round = 0; round < ROUNDS; round++) {
                    plain.push(await call("runAsync", kind, copies, false, CLIPS));
                    full.push(await call("runAsync", kind, copies, true, CLIPS));
                }
                const added = (of) => median(full.map(of)) - median(plain.map(of));
                const frames = Array.from({ length: FRAMES }, (_, frame) => added(({ times }) => times[frame]));
                const name = `${copies} × ${kind}`;
                rows.push(
                    { name: `${name}: voices`, figure: full[0].voices, atLeast: 30 },
                    {
                        name: `${name}: ms added to the average frame`,
                        figure: added(({ times }) => mean(times)),
                        atMost: 1.5,
                    },
                    { name: `${name}: ms added to the worst frame`, figure: Math.max(...frames), atMost: 6 },
                    {
                        name: `${name}: ms of the longest frame of any round`,
                        figure: Math.max(...full.flatMap(({ times }) => times)),
                    },
                    {
                        name: `${name}: % of the audio thread added`,
                        figure: added(({ audio }) => audio) / (FRAMES / 6),
                    },
                );
            }
        }
        return [...rows, { name: "Errors", figure: visit.errors.length, atMost: 0 }];
    } finally {
        await visit.close();
    }
}
