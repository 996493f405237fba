// The house's rooms and doorways, in metres. Rooms are boxes, so a straight line crosses any of them.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Look } from "../looks.js";

export const STOREY = 3;
export const DOORWAY = { width: 1.3, height: 2.2 };
/** From a doorway to the points on either side, between which a walker passes it squarely. */
const APPROACH = 0.8;

export interface IRoom {
    name: string;
    x: readonly [west: number, east: number];
    z: readonly [south: number, north: number];
    /** The height of its lowest floor. */
    y: number;
    /** Default 1. */
    storeys?: number;
    floor: Look;
    /** A look, or the colour of painted wood. */
    walls: Look | `#${string}`;
}

export interface IDoorway {
    /** The middle of its threshold. */
    at: Vector3;
    /** Level, and square to its wall. */
    through: Vector3;
    door?: "unlocked" | "locked";
}

export const ROOMS: readonly IRoom[] = [
    { name: "porch", x: [-2, 2], z: [-4, 0], y: 0, floor: "Gravel", walls: "Brick" },
    { name: "hall", x: [-2, 2], z: [0, 12], y: 0, floor: "Wood_Planks", walls: "#d9c9a3" },
    { name: "parlour", x: [-8, -2], z: [0, 6], y: 0, floor: "Carpet", walls: "#8fae8b" },
    { name: "kitchen", x: [-8, -2], z: [6, 12], y: 0, floor: "Ceramic", walls: "Brick" },
    { name: "study", x: [2, 10], z: [2, 10], y: 0, floor: "Wood_Planks", walls: "#7f9bb5" },
    { name: "stairs", x: [2, 10], z: [0, 2], y: 0, storeys: 2, floor: "Wood_Planks", walls: "#d9c9a3" },
    { name: "gallery", x: [4, 10], z: [2, 10], y: 3, floor: "Wood_Planks", walls: "#c99a7a" },
    { name: "bedroom", x: [-2, 4], z: [2, 10], y: 3, floor: "Carpet", walls: "#b9a3c4" },
    { name: "cellar stairs", x: [2, 10], z: [10, 12], y: -3, storeys: 2, floor: "Stone_Paving", walls: "Stone_Paving" },
    { name: "cellar", x: [0, 10], z: [0, 10], y: -3, floor: "Stone_Paving", walls: "Stone_Paving" },
];

/** The pool fills the cellar's south end. Its bottom slopes from `shore` to `deep`, both along z. */
export const POOL = { shore: 6.5, deep: 2.5, bottom: -5.7, level: -3.1 };

const [EAST, NORTH] = [Vector3.Right(), Vector3.Forward()];

export const DOORWAYS: readonly IDoorway[] = [
    { at: new Vector3(0, 0, -4), through: NORTH },
    { at: new Vector3(0, 0, 0), through: NORTH, door: "unlocked" },
    { at: new Vector3(-2, 0, 3), through: EAST, door: "unlocked" },
    { at: new Vector3(-2, 0, 9), through: EAST, door: "unlocked" },
    { at: new Vector3(-5, 0, 6), through: NORTH },
    { at: new Vector3(2, 0, 6), through: EAST, door: "unlocked" },
    { at: new Vector3(2, 0, 1), through: EAST },
    { at: new Vector3(9, 3, 2), through: NORTH },
    { at: new Vector3(4, 3, 6), through: EAST, door: "unlocked" },
    { at: new Vector3(2, 0, 11), through: EAST, door: "locked" },
    { at: new Vector3(9, -3, 10), through: NORTH },
];

/** The room that holds a point; the lower one, if the point is in a floor. */
export function roomAt(point: Vector3): IRoom | undefined {
    const isWithin = (value: number, [least, most]: readonly number[]): boolean => value >= least && value <= most;
    return ROOMS.filter(({ x, z }) => isWithin(point.x, x) && isWithin(point.z, z))
        .sort((a, b) => a.y - b.y)
        .find(({ y, storeys = 1 }) => point.y < y + storeys * STOREY - 0.15);
}

/** The points that lead from one room into another by the fewest doorways, or null if no usable ones do. */
export function findRoute(from: IRoom, to: IRoom, isUsable: (doorway: IDoorway) => boolean): Vector3[] | null {
    const routes = new Map<IRoom | undefined, Vector3[]>([[from, []]]);
    // A map's iterator also visits what is added on the way, which makes this a breadth-first search.
    for (const [room, route] of routes) {
        for (const { at, through } of DOORWAYS.filter(isUsable)) {
            for (const side of [-APPROACH, APPROACH]) {
                const [near, far] = [at.add(through.scale(side)), at.subtract(through.scale(side))];
                if (roomAt(near) === room && !routes.has(roomAt(far))) {
                    routes.set(roomAt(far), [...route, near, far]);
                }
            }
        }
    }
    return routes.get(to) ?? null;
}
