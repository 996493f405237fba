// Props of real sizes and masses.
import { MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { cube, euler, vector } from "./world.js";

const { PI } = Math;

/** Kilograms per cubic metre, and gigapascals. */
export const MATERIALS = {
    metal: { density: 7850, stiffness: 200 },
    glass: { density: 2600, stiffness: 62 },
    ceramic: { density: 2700, stiffness: 72 },
    wood: { density: 750, stiffness: 11 },
};

/** A prop has its volume, the height of its centre at rest, and a way to add it to a world. */
export const box = (x, y, z) => ({
    volume: x * y * z,
    height: y / 2,
    add: (world, at, options) => world.addBox("prop", vector(x, y, z), at, options),
});
export const rod = (radius, length) => ({
    volume: PI * radius ** 2 * length,
    height: radius,
    add: (world, at, options) => world.addCylinder("prop", radius, length, at, options),
});
export const disc = (radius, thickness) => ({
    volume: PI * radius ** 2 * thickness,
    height: thickness / 2,
    add: (world, at, options) =>
        world.addCylinder("prop", radius, thickness, at, { rotation: euler(PI / 2), ...options }),
});
export const ball = (radius) => ({
    volume: (4 / 3) * PI * radius ** 3,
    height: radius,
    add: (world, at, options) => world.addBall("prop", radius, at, options),
});
export const crate = (size) => box(...cube(size).asArray());

/** Adds the prop `drop` metres over the floor, a metre ahead of the camera. It is solid unless it has a `mass`. */
export function place(world, prop, { surface = "metal", mass, drop = 0.3, form, ...options } = {}) {
    mass ??= prop.volume * MATERIALS[surface].density;
    const body = prop.add(world, vector(0, prop.height + drop, 0), { mass, ...options });
    SetSurface(body.transformNode, surface);
    if (form) {
        body.transformNode.addBehavior(new MovableSoundBehavior({ form }));
    }
    return body;
}
