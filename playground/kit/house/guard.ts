import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { createCharacter, type ICharacter } from "../character.js";
import type { IStage } from "../stage.js";
import type { IIntent } from "../steering.js";
import { putOnArmour } from "./armour.js";
import type { Door } from "./doors.js";
import { GROUPS } from "./groups.js";
import { findRoute, type IDoorway, roomAt } from "./plan.js";
import { eyesOf, physicsOf } from "./walking.js";

/** Parlour, kitchen, hall, study, hall. He starts at the first. */
const BEAT = [
    [-4, 2],
    [-5.5, 9.5],
    [0, 8],
    [7.5, 6],
    [0, 4],
].map(([x, z]) => new Vector3(x, 0, z));
/** How far he sees, in metres; to either side, in radians; and the seconds that he takes to be sure. */
const SIGHT = { range: 8, angle: 1, seconds: 0.6 };
/** Metres. */
const REACH = 1;
const DOOR_REACH = 1.3;
/** Metres from the walls within which furniture may stand. */
const CLEARANCE = 1.4;
/** Seconds that he stands at a stop of his beat, and that he looks round where a noise was. */
const REST = 5;
const SEARCH = 5;
/** Seconds after which he gives up a point that he cannot reach. */
const PATIENCE = 12;

/** Seconds after a restart in which he ignores what is left of the last game, such as the end of a run. */
const GRACE = 1;

export type Mood = "patrolling" | "investigating" | "chasing";

export interface IGuard extends ICharacter {
    readonly mood: Mood;
    /** Where he hears. */
    readonly ears: Vector3;
    /** Sends him to look at a point, unless he is chasing or has no way there. */
    investigate(point: Vector3): void;
    reset(): void;
}

const levelDistance = (a: Vector3, b: Vector3): number => Math.hypot(a.x - b.x, a.z - b.z);

/** A guard who walks his beat while `isOnDuty`, and runs at the thief on sight. */
export async function createGuard(
    stage: IStage,
    thief: ICharacter,
    doors: readonly Door[],
    { isOnDuty, onCatch }: { isOnDuty: () => boolean; onCatch: () => void },
): Promise<IGuard> {
    let intent: IIntent = { heading: null, gait: "walk", jump: false };
    const guard = await createCharacter(stage, BEAT[0], () => intent);
    const { position, rotation } = guard.node;
    guard.node.name = "guard";
    putOnArmour(guard);
    // He opens doors as he comes to them. Passing through their leaves keeps him from being wedged behind one.
    guard.controller.shape.filterCollideMask = ~GROUPS.doors;

    let mood: Mood = "patrolling";
    let route: Vector3[] = [];
    let stop = 0;
    /** Seconds since he reached a point of his route, and for which he has seen the thief. */
    let [waited, seen] = [0, 0];
    let secondsOnDuty = 0;
    const heldOpen = new Set<Door>();

    const isUsable = (doorway: IDoorway): boolean => !doors.some((door) => door.doorway === doorway && door.isLocked);
    const goTo = (point: Vector3, nextMood: Mood): void => {
        const [from, to] = [roomAt(position), roomAt(point)];
        const way = from && to && findRoute(from, to, isUsable);
        if (way) {
            const inside = (value: number, [least, most]: readonly number[]): number => {
                const margin = Math.min(CLEARANCE, (most - least) / 2);
                return Clamp(value, least + margin, most - margin);
            };
            // In a doorway, he does not step back to its near side.
            const isInDoorway = way.length > 0 && levelDistance(position, way[1]) < levelDistance(way[0], way[1]);
            route = [...way.slice(Number(isInDoorway)), new Vector3(inside(point.x, to.x), 0, inside(point.z, to.z))];
            [mood, waited] = [nextMood, 0];
        }
    };

    const hasClearView = (): boolean =>
        physicsOf(guard).raycast(eyesOf(guard), thief.controller.getPosition(), {
            ignoreBody: guard.body,
            collideWith: ~GROUPS.glass,
        }).body === thief.body;

    const watch = (seconds: number): void => {
        const offset = thief.node.position.subtract(position);
        const distance = offset.length();
        const isAhead = Math.cos(Math.atan2(offset.x, offset.z) - rotation.y) > Math.cos(SIGHT.angle);
        const sees = distance < SIGHT.range && (isAhead || distance < REACH || mood === "chasing") && hasClearView();
        seen = sees ? seen + seconds : 0;
        if (sees && distance < REACH) {
            onCatch();
        } else if (seen > SIGHT.seconds && roomAt(thief.node.position)) {
            // He does not leave the house, where he knows no route.
            goTo(thief.node.position, "chasing");
            route.splice(-1, 1, thief.node.position.clone());
        }
    };

    const walk = (seconds: number): number | null => {
        waited += seconds;
        if (route.length > 0 && (levelDistance(position, route[0]) < 0.35 || waited > PATIENCE)) {
            route.shift();
            waited = 0;
        }
        if (route.length > 0) {
            return Math.atan2(route[0].x - position.x, route[0].z - position.z);
        }
        if (mood !== "patrolling") {
            mood = "investigating";
            rotation.y += (2 * Math.PI * seconds) / SEARCH;
        }
        if (waited > (mood === "patrolling" ? REST : SEARCH)) {
            stop = (stop + 1) % BEAT.length;
            goTo(BEAT[stop], "patrolling");
        }
        return null;
    };

    const useDoors = (): void => {
        for (const door of doors) {
            const { at } = door.doorway;
            const distance = Vector3.Distance(position, at);
            const isOnHisWay = route.slice(0, 2).some((point) => Vector3.Distance(point, at) < REACH);
            if (distance < DOOR_REACH && isOnHisWay && !door.isLocked) {
                door.open(position);
                heldOpen.add(door);
            } else if (distance > 1.5 * DOOR_REACH && heldOpen.delete(door)) {
                door.shut();
            }
        }
    };

    stage.onFrame((seconds) => {
        intent = { ...intent, heading: null };
        if (isOnDuty()) {
            secondsOnDuty += seconds;
            watch(seconds);
            useDoors();
            intent = { heading: walk(seconds), gait: mood === "chasing" ? "run" : "walk", jump: false };
        }
    });

    return {
        ...guard,
        get mood() {
            return mood;
        },
        get ears() {
            return eyesOf(guard);
        },
        investigate: (point) => void (mood !== "chasing" && secondsOnDuty > GRACE && goTo(point, "investigating")),
        reset: () => {
            guard.place(BEAT[0]);
            heldOpen.clear();
            secondsOnDuty = 0;
            [mood, route, stop, waited, seen, rotation.y] = ["patrolling", [], 0, 0, 0, 0];
        },
    };
}
