// The same seed, databases and simulation give the same events in every release. A commit that changes a trace says
// why; FOLEY_WRITE_TRACES=1 writes them anew.
import { readFileSync, writeFileSync } from "node:fs";

import { OfflineAudioContext } from "node-web-audio-api";

import { CreateFoleyAsync } from "../../src/index.js";
import { TRACED_SCENES } from "./traced-scenes.js";

const FPS = 60;

function lineOf({ time, id, kind, phase, state, surface, condition, striker, node, other, foot, ...event }) {
    const numbers = [...event.position.asArray(), event.speed, event.intensity].map((value) => value.toFixed(2));
    const sounds = event.sounds.map(({ clip, volume, pitch }) => `${clip}*${volume.toFixed(3)}@${pitch.toFixed(3)}`);
    const names = [state, surface, condition, striker, node?.name, other?.name, foot?.name].map((name) => name ?? "-");
    const line = [time.toFixed(3), id, kind, phase, ...names, ...numbers, `[${event.tags}]`, ...sounds].join(" ");
    return line.replaceAll("-0.00 ", "0.00 ");
}

async function trace({ seconds, build }, audioContext) {
    const lines = [];
    const { world, options, begin } = build();
    const foley = await CreateFoleyAsync(world.scene, { seed: 7, audioContext, ...options });
    foley.onEventObservable.add((event) => lines.push(lineOf(event)));
    foley.onErrorObservable.add((error) => lines.push(`error: ${error.message}`));
    foley.registerAction("alert", ({ id }) => lines.push(`action: ${id}`));
    const eachFrame = begin?.(foley);
    await foley.whenReadyAsync();
    for (let frame = 0; frame < seconds * FPS; frame++) {
        eachFrame?.(frame);
        world.step(1 / FPS);
    }
    foley.dispose();
    world.dispose();
    return [...lines, ""];
}

describe.each(TRACED_SCENES)("the $name", (scene) => {
    const file = `test/released/traces/${scene.name}.txt`;

    test("gives its pinned events", async () => {
        const lines = await trace(scene);
        if (process.env.FOLEY_WRITE_TRACES) {
            writeFileSync(file, lines.join("\n"));
        }
        expect(lines).toEqual(readFileSync(file, "utf8").split("\n"));
    });

    test("gives the same events with audio", async () => {
        const lines = await trace(scene, new OfflineAudioContext(2, 44100, 44100));
        expect(lines).toEqual(readFileSync(file, "utf8").split("\n"));
    });
});
