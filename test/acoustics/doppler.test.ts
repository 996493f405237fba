import { tone, between, RATE } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

/** Hertz, from the first and last upward crossings of zero. */
function pitchOf(samples, from, to) {
    const part = between(samples, from, to);
    const crossings = [...part.keys()].filter((index) => part[index - 1] < 0 && part[index] >= 0);
    return (RATE * (crossings.length - 1)) / (crossings.at(-1) - crossings[0]);
}

/** A tone of 1 kHz follows a node, while `move` places that and the camera for each time. */
async function hearAsync(move, { loop = true, acoustics = true, ...options } = {}) {
    const database = { version: 1, sounds: { siren: { clips: ["tone.wav"] } } };
    const studio = await openStudioAsync({ database, files: { "tone.wav": tone(3, 1000) }, acoustics, ...options });
    const { world, foley } = studio;
    const node = world.addNode("car", vector(2, 1, 0));
    move(node.position, world.camera.position, 0);
    foley.play("siren", { at: node, loop });
    return (await studio.finishAsync(() => move(node.position, world.camera.position, world.time))).mono;
}

const pass = (source, _, time) => void (source.z = 40 * (time - 1));

test.each([
    ["a loop", pass, {}, 343 / 303, 343 / 383],
    ["a sound that follows a node, at 30 frames a second", pass, { loop: false, fps: 30 }, 343 / 303, 343 / 383],
    ["a listener", (_, ears, time) => void (ears.z = 40 * (time - 1)), {}, 383 / 343, 303 / 343],
    ["a loop, at half strength", pass, { acoustics: { doppler: 0.5 } }, 343 / 323, 343 / 363],
    ["a loop, without acoustics", pass, { acoustics: false }, 1, 1],
])("%s that passes at 40 m/s has the pitch of the formula", async (_, move, options, coming, going) => {
    const audio = await hearAsync(move, options);
    expect(Math.abs(pitchOf(audio, 0.4, 0.6) / 1000 / coming - 1)).toBeLessThan(0.01);
    expect(Math.abs(pitchOf(audio, 1.5, 1.9) / 1000 / going - 1)).toBeLessThan(0.01);
});

test.each([0.5, 3, 30])(
    "a camera cut, and a teleport, of %d m bend nothing, where steady travel does",
    async (metres) => {
        const audio = await hearAsync((source, ears, time) => {
            ears.z = time > 0.5 ? -metres : 0;
            source.z = (time > 1.2 ? metres / 2 : 0) + 40 * Math.max(0, time - 1.6);
        });
        for (let time = 0.3; time < 1.54; time += 0.05) {
            expect(Math.abs(pitchOf(audio, time, time + 0.05) / 1000 - 1)).toBeLessThan(0.002);
        }
        expect(pitchOf(audio, 1.85, 1.95)).toBeLessThan(950);
    },
);
