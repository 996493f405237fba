import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { HavokId, IHavokModule } from "./internals.js";

/** The 32-bit words of a collision event, from its address. Each body has its id, its point and its normal. */
const WORD = {
    type: 0,
    firstId: 2,
    firstPoint: 10,
    firstNormal: 13,
    secondId: 18,
    secondPoint: 26,
    impulse: 34,
} as const;

/** An event's type is its bit in an event mask. */
const STARTED = 1;
export const FINISHED = 4;
export const COLLISION_EVENTS = 0b111;

/** The part of a body's id that an event holds. */
export function wordOf(id: HavokId): number {
    return Number(BigInt.asIntN(32, id[0]));
}

/** A collision event, read in place from Havok's memory. */
export class HavokEvent {
    private ints: Int32Array = new Int32Array();
    private floats: Float32Array = new Float32Array();
    /** The index of its first word. */
    private at = 0;

    get type(): number {
        return this.ints[this.at + WORD.type];
    }

    /** The `wordOf` each body's id. */
    get firstId(): number {
        return this.ints[this.at + WORD.firstId];
    }

    get secondId(): number {
        return this.ints[this.at + WORD.secondId];
    }

    get impulse(): number {
        return this.floats[this.at + WORD.impulse];
    }

    /** Call after anything that may have made Havok's memory grow. */
    view({ HEAPU8: { buffer } }: IHavokModule): void {
        if (this.ints.buffer !== buffer) {
            this.ints = new Int32Array(buffer);
            this.floats = new Float32Array(buffer);
        }
    }

    moveTo(address: number): void {
        this.at = address >>> 2;
    }

    firstPoint(result: Vector3): Vector3 {
        return this.readVector(WORD.firstPoint, result);
    }

    secondPoint(result: Vector3): Vector3 {
        return this.readVector(WORD.secondPoint, result);
    }

    /** From the first body towards the second. */
    firstNormal(result: Vector3): Vector3 {
        return this.readVector(WORD.firstNormal, result);
    }

    private readVector(word: number, result: Vector3): Vector3 {
        const { floats } = this;
        const at = this.at + word;
        return result.set(floats[at], floats[at + 1], floats[at + 2]);
    }
}

/** Presses two balls together in a world of their own, and reads their event to check the offsets in `WORD`. */
export function hasKnownLayout(havok: IHavokModule): boolean {
    const [, world] = havok.HP_World_Create();
    const [, ball] = havok.HP_Shape_CreateSphere([0, 0, 0], 1);
    const bodies = [3, 4.9].map((x) => {
        const [, body] = havok.HP_Body_Create();
        havok.HP_Body_SetShape(body, ball);
        havok.HP_Body_SetMotionType(body, havok.MotionType.DYNAMIC);
        havok.HP_Body_SetPosition(body, [x, 0, 0]);
        havok.HP_Body_SetEventMask(body, COLLISION_EVENTS);
        havok.HP_World_AddBody(world, body, false);
        return body;
    });
    havok.HP_World_Step(world, 1 / 60);
    const [, address] = havok.HP_World_GetCollisionEvents(world);
    const event = new HavokEvent();
    event.view(havok);
    event.moveTo(address);
    const first = bodies.map(wordOf).indexOf(event.firstId);
    const isNear = ({ x }: Vector3, value: number): boolean => Math.abs(x - value) < 0.03;
    const isKnown =
        first >= 0 &&
        event.type === STARTED &&
        event.secondId === wordOf(bodies[1 - first]) &&
        isNear(event.firstNormal(new Vector3()), first === 0 ? 1 : -1) &&
        isNear(event.firstPoint(new Vector3()), first === 0 ? 4 : 3.9) &&
        isNear(event.secondPoint(new Vector3()), first === 0 ? 3.9 : 4) &&
        event.impulse >= 0;
    for (const body of bodies) {
        havok.HP_World_RemoveBody(world, body);
        havok.HP_Body_Release(body);
    }
    havok.HP_Shape_Release(ball);
    havok.HP_World_Release(world);
    return isKnown;
}
