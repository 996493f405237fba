import { vector } from "../support/world.js";
import { EYES, openHallAsync } from "./hall.js";

export const CLAP_AT = 1.4;
/** When the direct sound of the clap is over. */
export const TAIL = CLAP_AT + 0.02;

/** Claps in a level that `build` makes, and renders `tail` seconds more. */
export async function clapAsync(build, { tail = 2, at = vector(0.5, 1.2, 1), afterClap, ...options } = {}) {
    const hall = await openHallAsync({ seconds: CLAP_AT + tail, ears: vector(0, EYES, 0), ...options });
    build(hall);
    hall.runTo(CLAP_AT);
    hall.foley.play("clap", { at: at.scale(options.unitsPerMeter ?? 1) });
    hall.runTo(CLAP_AT + 0.3);
    afterClap?.(hall);
    const audio = await hall.renderAsync();
    expect(hall.errors).toEqual([]);
    return { ...hall, audio };
}

export const boxOf = ([x, y, z]) => [
    [-x / 2, 0, -z / 2],
    [x / 2, y, z / 2],
];
