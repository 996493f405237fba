import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";

const SIZE = 64;

/** Gives red, green, blue and alpha from 0 to 1, for x and y from -1 to 1. */
export type Paint = (x: number, y: number) => number[];

export function paintTexture(scene: Scene, paint: Paint): RawTexture {
    const pixels = new Uint8ClampedArray(SIZE * SIZE * 4);
    const at = (index: number): number => (2 * index) / (SIZE - 1) - 1;
    for (let index = 0; index < SIZE * SIZE; index++) {
        const colour = paint(at(index % SIZE), at(Math.floor(index / SIZE)));
        colour.forEach((value, channel) => (pixels[index * 4 + channel] = value * 255));
    }
    const texture = RawTexture.CreateRGBATexture(new Uint8Array(pixels), SIZE, SIZE, scene);
    texture.hasAlpha = true;
    return texture;
}
