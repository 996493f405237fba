// The rules of the game, and its buttons. Nothing here knows of sound.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";

import { showAction, showStatus } from "../hud.js";
import type { IStage } from "../stage.js";
import { Bottles } from "./bottles.js";
import { addBuilding } from "./building.js";
import { Door } from "./doors.js";
import { createGuard, type IGuard } from "./guard.js";
import { addLoot } from "./loot.js";
import { showOverlay } from "./overlay.js";
import { DOORWAYS, roomAt } from "./plan.js";
import { createThief, type IThief } from "./thief.js";
import { eyesOf } from "./walking.js";

const MOST_BOTTLES = 3;
/** Metres from the middle of the thief. */
const REACH = 1.3;
const DOOR_REACH = 2.2;
/** How long the player is told that no door is in reach. */
const HINT_SECONDS = 2;
/** Metres per second: along the aim, and upwards. */
const THROW = { speed: 9, lift: 1.5 };

const GOALS = {
    key: "1 of 3: Find the key upstairs. The guard hears steps, so tiptoe, or lure him off with a bottle or a shot.",
    cup: "2 of 3: Unlock the cellar, at the end of the hall, and dive for the cup: look down as you swim.",
    escape: "3 of 3: Leave by the front door.",
    won: "You got away with the cup!",
    lost: "The guard caught you.",
};

export interface IGame {
    thief: IThief;
    guard: IGuard;
    doors: readonly Door[];
    bottles: Bottles;
    /** The water's surface. */
    pool: Mesh;
    /** Notified with what a shot meets. */
    onShotObservable: Observable<PhysicsRaycastResult>;
    /** Notified when the thief picks something up. */
    onTakeObservable: Observable<void>;
}

/** Builds the house and starts the game. */
export async function createGame(outdoors: IStage): Promise<IGame> {
    // Under the roof, the sun's shadow would leave every wall the same flat grey.
    const stage = { ...outdoors, shade: () => {} };
    let phase: keyof typeof GOALS = "key";
    let carried = 0;
    const isPlaying = (): boolean => phase !== "won" && phase !== "lost";

    const pool = addBuilding(stage);
    const doors = DOORWAYS.filter(({ door }) => door).map((doorway) => new Door(stage, doorway));
    const { key, cup } = addLoot(stage);
    const bottles = new Bottles(stage);
    const thief = await createThief(stage, isPlaying);
    const guard = await createGuard(stage, thief, doors, { isOnDuty: isPlaying, onCatch: () => (phase = "lost") });
    const onShotObservable = new Observable<PhysicsRaycastResult>();
    const onTakeObservable = new Observable<void>();

    const restart = (): void => {
        [phase, carried] = ["key", MOST_BOTTLES];
        for (const door of doors) {
            door.shut();
            door.isLocked = door.doorway.door === "locked";
        }
        [bottles, thief, guard].forEach((part) => part.reset());
    };
    restart();

    const distanceTo = (point: Vector3): number => Vector3.Distance(thief.controller.getPosition(), point);
    const doorAtHand = (): Door | undefined =>
        doors
            .filter(({ doorway }) => Vector3.Distance(thief.node.position, doorway.at) < DOOR_REACH)
            .sort((a, b) => distanceTo(a.doorway.at) - distanceTo(b.doorway.at))[0];
    const lacksKeyTo = (door: Door): boolean => door.isLocked && phase === "key";

    let hintSeconds = 0;
    showAction("E", "door", () => {
        const door = doorAtHand();
        hintSeconds = door ? 0 : HINT_SECONDS;
        if (isPlaying() && door && !lacksKeyTo(door)) {
            door.isLocked = false;
            if (door.isOpen) {
                door.shut();
            } else {
                door.open(thief.node.position);
            }
        }
    });
    showAction("F", "throw", () => {
        if (isPlaying() && carried > 0) {
            carried--;
            const body = bottles.add(eyesOf(thief).addInPlaceFromFloats(0, -0.2, 0)).physicsBody!;
            body.setLinearVelocity(thief.aim().scale(THROW.speed).addInPlaceFromFloats(0, THROW.lift, 0));
            body.setAngularVelocity(new Vector3(4, 0, 3));
        }
    });
    showAction("Q", "shoot", () => isPlaying() && onShotObservable.notifyObservers(thief.castRay()));
    showAction("R", "restart", restart);

    const advance = (): void => {
        const wanted = phase === "key" ? key : phase === "cup" ? cup : null;
        if (wanted && distanceTo(wanted.position) < REACH) {
            phase = wanted === key ? "cup" : "escape";
            onTakeObservable.notifyObservers();
        } else if (phase === "escape" && roomAt(thief.node.position)?.name === "porch") {
            phase = "won";
        } else if (carried < MOST_BOTTLES && bottles.take(thief.controller.getPosition(), REACH)) {
            carried++;
            onTakeObservable.notifyObservers();
        }
        key.isVisible = phase === "key";
        cup.isVisible = phase === "key" || phase === "cup";
    };

    const showBanner = showOverlay();
    let status = "";
    const report = (): void => {
        const door = doorAtHand();
        const tooFar = !door && hintSeconds > 0 ? "No door is in reach." : "";
        const hint = door && lacksKeyTo(door) ? "Locked. The key is upstairs." : tooFar;
        showBanner(
            !isPlaying()
                ? `${GOALS[phase]} Restart to play again.`
                : guard.mood === "chasing"
                  ? "He has seen you!"
                  : hint,
        );
        const next = isPlaying() ? `${GOALS[phase]}\nBottles: ${carried}. The guard is ${guard.mood}.` : "";
        // A screen reader speaks the status each time that it is set.
        if (next !== status) {
            showStatus((status = next));
        }
    };
    stage.onFrame((seconds) => {
        hintSeconds -= seconds;
        if (isPlaying()) {
            advance();
        }
        report();
    });
    return { thief, guard, doors, bottles, pool, onShotObservable, onTakeObservable };
}
