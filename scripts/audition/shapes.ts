// Bodies of each form, with the masses that such things have.
import { SetSurface } from "../../src/index.js";
import { ball, box, crate, disc, place, rod } from "../../test/support/props.js";
import { vector } from "../../test/support/world.js";
import type { Performance } from "./performances.js";

/** Frames between two drops. */
const PAUSE = 108;

/** Dropped twice on stone: flat, then tumbling. With no `mass`, in kilograms, it is solid. */
function drop(prop: ReturnType<typeof box>, mass?: number): Performance {
    return (world, _, surface) => {
        SetSurface(world.addFloor().transformNode, "stone");
        world.camera.position = vector(0, 1, -1);
        return (frame) => {
            if (frame % PAUSE === 0) {
                world.scene.getTransformNodeByName("prop")?.dispose();
                const spin = frame > 0 ? vector(1, 0, 1) : undefined;
                place(world, prop, { surface, mass, drop: 0.5, restitution: 0.3, spin });
            }
        };
    };
}

/** Shot twice, while it falls far from any floor. */
function shoot(prop: ReturnType<typeof box>, mass: number): Performance {
    return (world, foley, surface) => {
        const node = place(world, prop, { surface, mass, drop: 500 }).transformNode;
        return (frame) => {
            if (frame % PAUSE === 3) {
                foley.trigger({ kind: "hit", node, surface, striker: "bullet", speed: 30, position: vector() });
            }
        };
    };
}

/** The surface, the name and the performance. */
export const SHAPES: [string, string, Performance][] = [
    ["metal", "coin", drop(disc(0.012, 0.002))],
    ["metal", "bar", drop(box(0.4, 0.02, 0.02))],
    ["metal", "pipe", drop(rod(0.02, 0.8), 1.5)],
    ["metal", "sheet", drop(box(1, 0.002, 1))],
    ["metal", "pot", drop(rod(0.1, 0.15), 1)],
    ["metal", "drum", drop(rod(0.28, 0.85), 15)],
    ["metal", "anvil", drop(box(0.5, 0.25, 0.2))],
    ["metal", "can", drop(rod(0.033, 0.12), 0.015)],
    ["metal", "can-shot", shoot(rod(0.033, 0.12), 0.05)],
    ["metal", "tank-shot", shoot(rod(0.8, 2), 400)],
    ["glass", "marble", drop(ball(0.008))],
    ["glass", "bottle", drop(rod(0.04, 0.2), 0.4)],
    ["glass", "pane", drop(box(0.6, 0.004, 0.4))],
    ["ceramic", "cup", drop(rod(0.04, 0.09), 0.25)],
    ["ceramic", "plate", drop(disc(0.12, 0.006))],
    ["wood", "stick", drop(rod(0.015, 0.5))],
    ["wood", "plank", drop(box(1.5, 0.025, 0.2))],
    ["wood", "block", drop(crate(0.15))],
    ["wood", "crate", drop(crate(0.5), 10)],
    ["plastic", "die", drop(crate(0.016), 0.004)],
    ["plastic", "table-tennis-ball", drop(ball(0.02), 0.0027)],
    ["rubber", "basketball", drop(ball(0.12), 0.6)],
    ["plastic", "bin", drop(rod(0.2, 0.5), 2)],
    ["stone", "brick", drop(box(0.2, 0.06, 0.1), 2.6)],
];
