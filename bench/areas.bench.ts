// What twenty areas of 10,000 triangles add to a frame, while the listener walks among them.
import { CreateRibbon } from "@babylonjs/core/Meshes/Builders/ribbonBuilder.js";
import { OfflineAudioContext } from "node-web-audio-api";

import { CreateFoleyAsync, FoleyDatabase } from "../src/index.js";
import { noise, RATE, toWav } from "../test/support/signals.js";
import { World, vector } from "../test/support/world.js";
import { median, timeRoundsAsync } from "./support/rounds.js";
import type { IRow } from "./support/rows.js";

const AREAS = 20;
const CLIP = `data:audio/wav;base64,${toWav(noise(1)).toString("base64")}`;

export async function measureAsync(): Promise<IRow[]> {
    const valleys = [await createValleyAsync(null), await createValleyAsync(false), await createValleyAsync(true)];
    const [silent, points, areas] = await timeRoundsAsync(valleys, {
        rounds: 20,
        warmUpRounds: 10,
        framesPerRound: 60,
    });
    const over = (base: number[]) => median(areas.map((time, round) => time - base[round]));
    return [
        { name: "Twenty areas, ms added to a frame", figure: over(silent), atMost: 0.5 },
        { name: "Of that, ms more than twenty points", figure: over(points) },
        { name: "Every area is playing", figure: valleys[2].voices.every((voice) => voice.isPlaying) },
    ];
}

/** With null, nothing plays. */
async function createValleyAsync(area: boolean | null) {
    const world = new World();
    const foley = await CreateFoleyAsync(world.scene, {
        audioContext: new OfflineAudioContext(2, RATE, RATE) as unknown as BaseAudioContext,
        databases: [new FoleyDatabase({ version: 1, sounds: { river: { clips: [CLIP] } } })],
        builtInSounds: false,
    });
    const rivers = Array.from({ length: AREAS }, (_, index) => {
        const pathArray = Array.from({ length: 11 }, (_, across) =>
            Array.from({ length: 501 }, (_, along) => vector(along / 5 - 50, 0, across / 4 + 5 * Math.sin(along / 25))),
        );
        const river = CreateRibbon("river", { pathArray }, world.scene);
        river.position.z = index - AREAS / 2;
        river.rotation.y = index;
        return river;
    });
    world.scene.onBeforeRenderObservable.add(() =>
        world.camera.position.set(10 * Math.cos(world.time / 3), 1.6, 10 * Math.sin(world.time / 3)),
    );
    return { world, voices: area === null ? [] : rivers.map((at) => foley.play("river", { at, area, loop: true })) };
}
