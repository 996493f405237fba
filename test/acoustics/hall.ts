import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { SetSurface } from "../../src/index.js";
import { between, decibels, levelAt, noise, rms, signal } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { STATIC, vector } from "../support/world.js";

export const BANDS = [250, 1000, 4000];
export const EYES = 1.6;
const CHORD = signal(1, (time) => BANDS.reduce((sum, hertz) => sum + 0.1 * Math.sin(2 * Math.PI * hertz * time), 0));
const FILES = { "chord.wav": CHORD, "hiss.wav": noise(2), "clap.wav": noise(0.01, () => 0.6) };
export const KINDS_OF_LEVEL = ["colliders", "meshes"];

/**
 * A studio with acoustics, whose camera stands at `ears` and looks along +z. Its sounds are `chord` (one tone in each
 * band), `hiss` and `clap`, which steps play too. Its blocks are colliders or, with `level: "meshes"`, meshes alone.
 */
export async function openHallAsync({ level = "colliders", ears = vector(0, EYES, -3), surfaces, ...options } = {}) {
    const sounds = Object.fromEntries(Object.keys(FILES).map((file) => [file.slice(0, -4), { clips: [file] }]));
    // The built-in surfaces without their rows, which would take most of each test's time to make ready.
    surfaces = { ...createBuiltInDatabase().json.surfaces, ...surfaces };
    const database = { version: 1, surfaces, sounds, steps: [{ clips: ["clap.wav"] }] };
    const studio = await openStudioAsync({ acoustics: true, database, files: FILES, ...options });
    const { world } = studio;
    const scale = options.unitsPerMeter ?? 1;
    world.camera.position = ears.scale(scale);
    world.camera.rotation = vector();

    /** From one corner to the opposite one, in metres. */
    const block = (surface, low, high, motion = STATIC) => {
        const [size, centre] = [vector(...high).subtract(vector(...low)), vector(...high).add(vector(...low))];
        size.scaleInPlace(scale);
        centre.scaleInPlace(scale / 2);
        const node =
            level === "colliders"
                ? world.addBox("block", size, centre, { motion }).transformNode
                : CreateBox("block", { width: size.x, height: size.y, depth: size.z }, world.scene);
        node.position.copyFrom(centre);
        SetSurface(node, surface);
        return node;
    };
    /** Floor, ceiling and walls around the space between two corners, less the sides named in `without`, such as "+y". */
    const shell = (surface, low, high, without = []) =>
        [0, 1, 2].forEach((axis) =>
            ["-", "+"].forEach((side) => {
                const [from, to] = [low.map((at) => at - 0.3), high.map((at) => at + 0.3)];
                if (side === "-") {
                    to[axis] = low[axis];
                } else {
                    from[axis] = high[axis];
                }
                return without.includes(side + "xyz"[axis]) || block(surface, from, to);
            }),
        );
    /** A wall across x at `z`, with a doorway 1 m wide at `doorX`, if given. */
    const partition = (surface, z, doorX?, { reach = 60, height = 30 } = {}) => {
        const part = (from, to, bottom = 0) => block(surface, [from, bottom, z - 0.1], [to, height, z + 0.1]);
        return doorX === undefined
            ? [part(-reach, reach)]
            : [part(-reach, doorX - 0.5), part(doorX + 0.5, reach), part(doorX - 0.5, doorX + 0.5, 2.1)];
    };
    const ground = (surface = "stone") => block(surface, [-100, -1, -100], [100, 0, 100]);
    return { ...studio, block, shell, partition, ground };
}

/** Decibels in each band, of both ears together. */
export const levelsOf = ({ left, right }, from, to) =>
    BANDS.map((hertz) => decibels(Math.hypot(...[left, right].map((ear) => levelAt(between(ear, from, to), hertz)))));

export const levelOf = ({ left, right }, from, to) =>
    decibels(Math.hypot(rms(between(left, from, to)), rms(between(right, from, to))));
