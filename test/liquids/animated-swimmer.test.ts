import { FootstepBehavior, SetSurface } from "../../src/index.js";
import { animateByEngineTime, createRig, WALK } from "../support/rigs.js";
import { STATIC, vector } from "../support/world.js";
import { openPoolAsync } from "./pool.js";

/** Metres: the water over the shelves, where the deep water between them ends, and one stroke. */
const SHALLOWS = 1;
const EDGE = 4.5;
const STROKE = 1.2;

/** A rig that is level with two shelves, at `x`. Its clip "swim" kicks, and has no footfalls. */
async function openChannelAsync(x) {
    const pool = await openPoolAsync();
    const { world, mesh, foley } = pool;
    mesh.scaling.x = 30;
    for (const side of [-1, 1]) {
        const centre = vector(side * (EDGE + 5), -SHALLOWS - 1, 0);
        SetSurface(world.addBox("shelf", vector(10, 2, 8), centre, { motion: STATIC }).transformNode, "stone");
    }
    animateByEngineTime(world.scene);
    const rig = createRig(world.scene);
    const swim = rig.addClip("swim", { ...WALK, hover: 0.4 });
    rig.root.position.set(x, -SHALLOWS, 0);
    rig.root.rotation.y = Math.PI / 2;
    rig.root.addBehavior(new FootstepBehavior({ animationGroups: [...rig.groups, swim] }), true);
    await foley.whenReadyAsync();
    return { ...pool, ...rig, swim };
}

// Between them the starts cover the 2 m that an animated walker may go between two looks at the ground.
const crossings = ["swim", "walk"].flatMap((clip) => [-7, -7.5, -8, -8.5].map((start) => [clip, start]));

test.each(crossings)(
    "a rig that plays its %s over deep water swims from edge to edge, from x = %d",
    async (clip, start) => {
        const channel = await openChannelAsync(start);
        const { world, root, walk, events, errors, inState, runTo } = channel;
        const places = new Map();
        channel.foley.onEventObservable.add((event) => places.set(event, root.position.x));
        let playing;
        runTo((8 - start) / WALK.speed, () => {
            root.position.x = start + WALK.speed * world.time;
            const wanted = Math.abs(root.position.x) < EDGE ? channel[clip] : walk;
            if (wanted !== playing) {
                playing?.stop();
                playing = wanted.start(true);
            }
        });
        const strokes = inState("swim").map((event) => places.get(event));
        const steps = inState("wade").map((event) => places.get(event));
        expect(strokes.length + steps.length).toBe(events.length);
        expect(strokes[0]).toBeGreaterThan(-EDGE);
        expect(strokes[0]).toBeLessThan(-EDGE + 1.5);
        strokes.slice(1).forEach((x, index) => expect(x - strokes[index]).toBeCloseTo(STROKE, 1));
        expect(Math.abs(strokes.at(-1) - EDGE)).toBeLessThan(STROKE);
        expect(steps.filter((x) => Math.abs(x) < EDGE - 0.4)).toEqual([]);
        expect(steps.find((x) => x > 0)).toBeLessThan(EDGE + 1);
        for (const { surface, position, sounds } of events) {
            expect(surface).toBe("water");
            expect(position.y).toBeCloseTo(0, 2);
            expect(sounds[0].clip).not.toBeNull();
        }
        expect(errors).toEqual([]);
    },
);

test("a rig that treads water with its walk is silent until it travels", async () => {
    const { world, root, walk, events, runTo } = await openChannelAsync(0);
    walk.start(true);
    runTo(3);
    expect(events).toEqual([]);
    runTo(5, () => (root.position.x = WALK.speed * (world.time - 3)));
    expect(events.map(({ state }) => state)).toEqual(["swim", "swim"]);
});
