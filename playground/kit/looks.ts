import {
    type IFleckedFloor,
    paintBricks,
    paintCarton,
    paintCrate,
    paintFlecks,
    paintGrass,
    paintGravel,
    paintPaving,
    paintPlanks,
    paintRug,
    paintSnow,
    paintTimber,
    paintTreadPlate,
} from "./painters.js";

interface ILook {
    paint(pen: CanvasRenderingContext2D): void;
    /** Metres that the texture spans; null fits it to a face. */
    tile: number | null;
    gloss: number;
    friction: number;
}

const floor = (gloss: number, pattern: IFleckedFloor): ILook => ({
    paint: (pen) => paintFlecks(pen, pattern),
    tile: 2.4,
    gloss,
    friction: 0.6,
});

/** Each key is a material's name, from which the library finds its surface. */
export const LOOKS = {
    Wood_Planks: { paint: paintPlanks, tile: 2.2, gloss: 0.05, friction: 0.3 },
    Wood_Crate: { paint: paintCrate, tile: null, gloss: 0.05, friction: 0.45 },
    Stone_Paving: { paint: paintPaving, tile: 2.4, gloss: 0.05, friction: 0.6 },
    Gravel: { paint: paintGravel, tile: 1.8, gloss: 0, friction: 0.8 },
    Metal_Plate: { paint: paintTreadPlate, tile: 2, gloss: 0.6, friction: 0.25 },
    Wood_Timber: { paint: paintTimber, tile: 1.5, gloss: 0.08, friction: 0.5 },
    Brick: { paint: paintBricks, tile: 1.6, gloss: 0, friction: 0.6 },
    Cardboard: { paint: paintCarton, tile: null, gloss: 0, friction: 0.5 },
    Rug: { paint: paintRug, tile: null, gloss: 0, friction: 0.8 },
    Snow_Packed: { paint: paintSnow, tile: 5, gloss: 0.05, friction: 0.2 },
    Grass: { paint: paintGrass, tile: 3, gloss: 0, friction: 0.8 },
    Dirt: floor(0, { color: "#8d6c48", flecks: [1800, 0.01, 0.007, 0.12] }),
    Mud: floor(0.35, { color: "#60452e", flecks: [260, 0.07, 0.025, 0.07] }),
    Sand: floor(0, { color: "#dfc78f", flecks: [3000, 0.012, 0.003, 0.08] }),
    Water: floor(0.8, { color: "#4a94bd", flecks: [260, 0.06, 0.005, 0.14] }),
    Carpet: floor(0, { color: "#a03440", flecks: [3000, 0.004, 0.004, 0.12], joints: [2, 2, "#d9ab5c"] }),
    Ceramic: floor(0.5, { color: "#e6e2d6", flecks: [80, 0.06, 0.05, 0.02], joints: [8, 8, "#4d7fa3"] }),
    Glass_Panes: floor(1, { color: "#98d2dc", flecks: [24, 0.3, 0.012, 0.1], joints: [3, 3, "#44525a"] }),
    Plastic_Mat: floor(0.4, { color: "#eeb82f", flecks: [0, 0, 0, 0], joints: [6, 6, "#c48b17"] }),
    Rubber_Mat: floor(0, { color: "#3c3f45", flecks: [900, 0.003, 0.003, 0.2], joints: [1, 24, "#24262a"] }),
    Cardboard_Sheets: floor(0, { color: "#bd9560", flecks: [400, 0.2, 0.002, 0.06], joints: [3, 2, "#7d5c33"] }),
} satisfies Record<string, ILook>;

export type Look = keyof typeof LOOKS;
