import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import type { Look } from "../looks.js";
import { createPlainMaterial, getGlaze } from "../materials.js";
import { addBlock, type Triple } from "../props.js";
import { createLabel } from "../signs.js";
import type { IStage } from "../stage.js";
import { GROUPS } from "./groups.js";
import { DOORWAY, DOORWAYS, type IRoom, POOL, ROOMS, STOREY } from "./plan.js";

type Span = readonly [least: number, most: number];

/** Metres thick. Each room has walls of its own, so two stand between neighbours. */
const WALL = 0.1;
const FLOOR = 0.15;
const STEPS = 15;
/** Along x and z. They lie round the cellar, which one slab would cut through. */
const LAWNS: readonly [x: Span, z: Span][] = [
    [
        [-40, 40],
        [-40, 0],
    ],
    [
        [-40, 40],
        [12, 40],
    ],
    [
        [-40, 0],
        [0, 12],
    ],
    [
        [10, 40],
        [0, 12],
    ],
];

const FURNITURE: readonly [name: string, look: Look, x: Span, y: Span, z: Span][] = [
    ["sideboard", "Wood_Timber", [-1.9, -1.4], [0, 0.9], [5, 7]],
    ["sofa", "Rug", [-7.9, -7.1], [0, 0.5], [1.8, 4.2]],
    ["sofa", "Rug", [-7.9, -7.65], [0.5, 1], [1.8, 4.2]],
    ["counter", "Wood_Timber", [-7.9, -7.2], [0, 0.9], [7.5, 11]],
    ["stove", "Metal_Plate", [-5.6, -4.2], [0, 1], [11.2, 11.9]],
    ["desk", "Wood_Timber", [9.1, 9.9], [0, 0.8], [5, 7]],
    ["cupboard", "Wood_Crate", [5, 7], [0, 2.1], [9.3, 9.9]],
    ["chest", "Wood_Crate", [6, 7.5], [3, 3.8], [9.2, 9.9]],
    ["bed", "Rug", [-1.9, 0.2], [3, 3.5], [9, 9.9]],
    ["table", "Wood_Timber", [-1.9, -1.2], [3, 3.8], [5.4, 6.6]],
    ["crate", "Wood_Crate", [0.1, 1], [-3, -2.1], [7.5, 8.4]],
    ["plinth", "Brick", [4.7, 5.3], [POOL.bottom, POOL.bottom + 0.3], [0.4, 1]],
];

const SIGNS: readonly [text: string, at: Triple][] = [
    ["Upstairs", [1.4, 2.4, 1]],
    ["Cellar", [1.4, 2.4, 11]],
    ["Way out", [0, 2.45, 0.6]],
];

function addBox(stage: IStage, name: string, look: IRoom["walls"], ...spans: [x: Span, y: Span, z: Span]): Mesh {
    const isPainted = look.startsWith("#");
    const mesh = addBlock(stage, name, {
        look: isPainted ? "Wood_Timber" : (look as Look),
        size: Vector3.FromArray(spans.map(([least, most]) => most - least)).asArray(),
        at: Vector3.FromArray(spans.map(([least, most]) => (least + most) / 2)).asArray(),
    });
    mesh.physicsBody!.shape!.filterMembershipMask = GROUPS.building;
    if (isPainted) {
        const paint = `Wood_Painted ${look}`;
        mesh.material =
            stage.scene.getMaterialByName(paint) ?? createPlainMaterial(stage.scene, paint, Color3.FromHexString(look));
    }
    return mesh;
}

/** A room's four walls, in pieces that leave its doorways open. */
function addWalls(stage: IStage, room: IRoom, [bottom, top]: Span): void {
    for (const [along, across] of [
        ["x", "z"],
        ["z", "x"],
    ] as const) {
        for (const [side, line] of room[across].entries()) {
            const thickness: Span = side === 0 ? [line, line + WALL] : [line - WALL, line];
            const addPiece = (length: Span, height: Span): void => {
                if (height[1] > height[0]) {
                    const [x, z] = along === "x" ? [length, thickness] : [thickness, length];
                    addBox(stage, `${room.name} wall`, room.walls, x, height, z);
                }
            };
            const [start, end] = room[along];
            const openings = DOORWAYS.map(({ at }) => at)
                .filter((at) => at[across] === line && at[along] > start && at[along] < end)
                .filter(({ y }) => y > bottom && y < top)
                .sort((a, b) => a[along] - b[along]);
            let from = start;
            for (const at of openings) {
                const gap: Span = [at[along] - DOORWAY.width / 2, at[along] + DOORWAY.width / 2];
                addPiece([from, gap[0]], [bottom, top]);
                addPiece(gap, [bottom, at.y - FLOOR]);
                addPiece(gap, [at.y + DOORWAY.height, top]);
                from = gap[1];
            }
            addPiece([from, end], [bottom, top]);
        }
    }
}

/** A slab whose upper face runs from the middle of one edge to the middle of the other. */
function addSlope(stage: IStage, name: string, look: Look, from: Vector3, to: Vector3, width: number): Mesh {
    const run = to.subtract(from);
    const rotation = Quaternion.FromEulerAngles(-Math.asin(run.y / run.length()), Math.atan2(run.x, run.z), 0);
    const at = Vector3.Center(from, to).add(new Vector3(0, -FLOOR / 2, 0).applyRotationQuaternion(rotation));
    return addBlock(stage, name, { look, size: [width, FLOOR, run.length()], at: at.asArray(), rotation });
}

/** Steps along x to look at, over an unseen slope to walk on. */
function addStairs(stage: IStage, look: Look, foot: Vector3, head: Vector3): void {
    addSlope(stage, "stairs", look, foot, head, 1.8).isVisible = false;
    const { x: tread, y: rise } = head.subtract(foot).scale(1 / STEPS);
    for (let step = 0.5; step < STEPS; step++) {
        const at = Vector3.Lerp(foot, head, step / STEPS).asArray();
        const mesh = addBlock(stage, "step", { look, size: [Math.abs(tread), rise, 1.8], at });
        mesh.physicsBody!.dispose();
        mesh.isPickable = false;
    }
}

/** Returns the water's surface. */
function addPool(stage: IStage, { x, y, z, floor }: IRoom): Mesh {
    const { shore, deep, bottom, level } = POOL;
    const [middle, width] = [(x[0] + x[1]) / 2, x[1] - x[0]];
    addBox(stage, "cellar floor", floor, x, [y - FLOOR, y], [shore, z[1]]);
    addBox(stage, "pool bottom", floor, x, [bottom - FLOOR, bottom], [z[0], deep]);
    addSlope(stage, "pool bottom", floor, new Vector3(middle, bottom, deep), new Vector3(middle, y, shore), width);
    const water = CreateGround("pool", { width, height: shore - z[0] }, stage.scene);
    water.position.set(middle, level, (z[0] + shore) / 2);
    water.material = getGlaze(stage.scene, "Pool", "#2f8fb5", 0.55);
    // A diver sees it from below.
    water.material.backFaceCulling = false;
    return water;
}

/** Builds all of the house that never moves, and returns the pool's surface. */
export function addBuilding(stage: IStage): Mesh {
    const cellar = ROOMS.find(({ name }) => name === "cellar")!;
    for (const room of ROOMS) {
        const { name, x, y, z, storeys = 1, floor } = room;
        const top = y + storeys * STOREY - FLOOR;
        addWalls(stage, room, [(room === cellar ? POOL.bottom : y) - FLOOR, top]);
        if (room !== cellar) {
            addBox(stage, `${name} floor`, floor, x, [y - FLOOR, y], z);
        }
        if (name !== "porch") {
            addBox(stage, `${name} ceiling`, y < 0 ? floor : "#efe8d8", x, [top - WALL, top], z);
        }
    }
    addStairs(stage, "Wood_Timber", new Vector3(3, 0, 1), new Vector3(8, 3, 1));
    addBox(stage, "landing", "Wood_Planks", [8, 10], [3 - FLOOR, 3], [0, 2]);
    addStairs(stage, "Stone_Paving", new Vector3(8.3, -3, 11), new Vector3(3.5, 0, 11));
    addBox(stage, "landing", "Stone_Paving", [2, 3.5], [-FLOOR, 0], [10, 12]);
    for (const [x, z] of LAWNS) {
        addBox(stage, "lawn", "Grass", x, [-FLOOR, -0.03], z);
    }
    for (const piece of FURNITURE) {
        addBox(stage, ...piece);
    }
    for (const [text, at] of SIGNS) {
        createLabel(stage, text, "#6b4a32").position.set(...at);
    }
    return addPool(stage, cellar);
}
