import type { HavokId, IHavokModule } from "./internals.js";

/** The 32-bit words of a collision event, from its address. Each body has its id, its point and its normal. */
export const enum Word {
    TYPE = 0,
    FIRST_ID = 2,
    FIRST_POINT = 10,
    FIRST_NORMAL = 13,
    SECOND_ID = 18,
    SECOND_POINT = 26,
    IMPULSE = 34,
}

/** An event's type is its bit in an event mask. */
const STARTED = 1;
export const FINISHED = 4;
export const COLLISION_EVENTS = 0b111;

/** The part of a body's id that an event holds. */
export function wordOf(id: HavokId): number {
    return Number(BigInt.asIntN(32, id[0]));
}

/** Presses two balls together in a world of their own, and reads their event as the words above would have it. */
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
    const ints = new Int32Array(havok.HEAPU8.buffer, address, Word.IMPULSE + 1);
    const floats = new Float32Array(havok.HEAPU8.buffer, address, Word.IMPULSE + 1);
    const first = bodies.map(wordOf).indexOf(ints[Word.FIRST_ID]);
    const isNear = (word: number, value: number): boolean => Math.abs(floats[word] - value) < 0.03;
    const isKnown =
        first >= 0 &&
        ints[Word.TYPE] === STARTED &&
        ints[Word.SECOND_ID] === wordOf(bodies[1 - first]) &&
        isNear(Word.FIRST_NORMAL, first === 0 ? 1 : -1) &&
        isNear(Word.FIRST_POINT, first === 0 ? 4 : 3.9) &&
        isNear(Word.SECOND_POINT, first === 0 ? 3.9 : 4) &&
        floats[Word.IMPULSE] >= 0;
    for (const body of bodies) {
        havok.HP_World_RemoveBody(world, body);
        havok.HP_Body_Release(body);
    }
    havok.HP_Shape_Release(ball);
    havok.HP_World_Release(world);
    return isKnown;
}
