import { FoleyZoneBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { between, brightness, decibels, onset, rms } from "../support/signals.js";
import { cube, GRAVITY, vector } from "../support/world.js";
import { openPoolAsync } from "./pool.js";

/** A wooden crate whose underside is `drop` metres over the surface. */
function addCrate(world, drop, { size = 0.4, unit = 1, x = 0, ...options } = {}) {
    const body = world.addBox("crate", cube(size * unit), vector(x, drop + size / 2, 0).scale(unit), options);
    SetSurface(body.transformNode, "wood");
    return body;
}

/** Buoyancy and drag on a crate of 0.4 m and 1 kg. */
const float = (body, drag) => () => {
    const { position } = body.transformNode;
    const sunk = Math.min(1, Math.max(0, (0.2 - position.y) / 0.4));
    const lift = sunk * (3 * GRAVITY - drag * body.getLinearVelocity().y);
    body.applyImpulse(vector(0, lift / 60, 0), position);
};

test.each([
    ["a volume", {}],
    ["a plane", { isFlat: true }],
    ["a volume in centimetres", { unit: 100 }],
    ["a plane in centimetres", { isFlat: true, unit: 100 }],
])("a crate splashes once at the surface of %s as it enters, and then hits stone", async (_, options) => {
    const { world, events, errors, runTo, splashes, mesh } = await openPoolAsync(options);
    const crate = addCrate(world, 1, { unit: options.unit });
    runTo(2);
    expect(splashes().length).toBe(1);
    const [splash, hit] = events;
    expect(splash).toMatchObject({ kind: "hit", state: "splash", surface: "water", striker: "wood" });
    expect([splash.node === crate.transformNode, splash.other === mesh]).toEqual([true, true]);
    expect(Math.abs(splash.time - Math.sqrt(2 / GRAVITY))).toBeLessThan(0.025);
    expect(splash.position.length()).toBeCloseTo(0, 2);
    expect(Math.abs(splash.speed - Math.sqrt(2 * GRAVITY))).toBeLessThan(0.25);
    expect(hit).toMatchObject({ kind: "hit", state: undefined, surface: "wood", striker: "stone" });
    expect(errors).toEqual([]);
});

test("a zone that is no liquid only renames the ground", async () => {
    const { world, events, runTo } = await openPoolAsync({ zone: { liquid: false, surface: "water" } });
    addCrate(world, 1);
    runTo(2);
    expect(events[0]).toMatchObject({ state: undefined, surface: "wood", striker: "water" });
    expect(events[0].position.y).toBeCloseTo(-3, 1);
});

test("the zone's surface names the liquid and not the bottom, and the highest priority wins", async () => {
    const { world, events, runTo, mesh } = await openPoolAsync({ zone: { surface: "mud", priority: 1 } });
    const other = mesh.clone("other");
    other.addBehavior(new FoleyZoneBehavior({ liquid: true }));
    addCrate(world, 1);
    runTo(2);
    expect(events.slice(0, 2).map(({ surface, striker }) => [surface, striker])).toEqual([
        ["mud", "wood"],
        ["wood", "stone"],
    ]);
});

test("a crate that bobs clear of the surface splashes once, and again when it was thrown out", async () => {
    const { world, runTo, splashes } = await openPoolAsync();
    const crate = addCrate(world, 0.5);
    let entries = 0;
    let wasOut = true;
    runTo(6, () => {
        float(crate, 1)();
        const isOut = crate.transformNode.position.y > 0.2;
        entries += Number(wasOut && !isOut);
        wasOut = isOut;
    });
    expect(entries).toBeGreaterThan(2);
    expect(splashes().length).toBe(1);
    crate.setLinearVelocity(vector(0, 6, 0));
    runTo(9, float(crate, 8));
    expect(splashes().length).toBe(2);
});

test("what starts in the water, is put there, is muted or falls beside it makes no splash, unlike what is dropped in", async () => {
    const { world, runTo, splashes } = await openPoolAsync({ isFlat: true });
    const floating = addCrate(world, -0.3);
    addCrate(world, -1, { x: 1 });
    addCrate(world, 1, { x: 5 });
    addCrate(world, 1, { x: 2 }).transformNode.addBehavior(new MovableSoundBehavior({ enabled: false }));
    const moved = addCrate(world, 5, { x: 3 });
    runTo(0.5, float(floating, 2));
    moved.disablePreStep = false;
    moved.transformNode.position.y = 0;
    runTo(2, float(floating, 2));
    expect(splashes().length).toBe(0);
    const dropped = addCrate(world, 1, { x: -2 });
    runTo(3);
    expect(splashes().map(({ node }) => node === dropped.transformNode)).toEqual([true]);
});

test("each thin instance splashes for itself", async () => {
    const { world, runTo, splashes } = await openPoolAsync();
    world.addInstancedCubes("cubes", 0.2, [vector(-1, 2, 0), vector(1, 1, 0), vector(6, 1, 0)]);
    runTo(2);
    expect(splashes().map(({ instanceIndex, position }) => [instanceIndex, Math.round(position.x)])).toEqual([
        [1, 1],
        [0, -1],
    ]);
});

test("a ball that is through the water within one step splashes where it went in", async () => {
    const { world, runTo, splashes, bottom } = await openPoolAsync({ depth: 0.3, fps: 30 });
    bottom.dispose();
    world.addBall("shot", 0.02, vector(-4, 4, 0), { velocity: vector(80, -80, 0) });
    runTo(0.5);
    expect(splashes().length).toBe(1);
    expect(splashes()[0].position.length()).toBeLessThan(0.1);
});

test.each([1, 1.03, 1.06, 1.09])("a ball dropped %d m that bounces off a puddle's bottom splashes", async (drop) => {
    const { world, runTo, splashes } = await openPoolAsync({ depth: 0.02, isFlat: true, fps: 30 });
    world.addBall("ball", 0.1, vector(0, drop + 0.1, 0), { restitution: 0.8 });
    runTo(0.7);
    expect(splashes().length).toBe(1);
    expect(splashes()[0].speed).toBeGreaterThan(4);
});

test("a zone is followed as it is moved and turned", async () => {
    const { world, runTo, splashes, mesh } = await openPoolAsync();
    runTo(0.1);
    mesh.position.addInPlace(vector(10, 1, 0));
    mesh.rotation.y = Math.PI / 4;
    addCrate(world, 2, { x: 15 });
    addCrate(world, 2);
    // Within the turned zone's bounds, but past its side.
    world.addBall("ball", 0.1, vector(14, 2, 4));
    runTo(2);
    expect(splashes().map(({ position }) => position.asArray().map((part) => Math.round(part) + 0))).toEqual([
        [15, 1, 0],
    ]);
});

test("a splash is heard at once, louder when faster or bigger, and deeper when bigger", async () => {
    const listenAsync = async (drop, size) => {
        const { world, finishAsync, splashes } = await openPoolAsync({ depth: 30, seconds: 1.5 });
        addCrate(world, drop, { size, mass: 500 * size ** 3 });
        const { mono } = await finishAsync();
        expect(Math.abs(onset(mono, 0.02) - splashes()[0].time)).toBeLessThan(0.04);
        return { level: decibels(rms(mono)), pitch: splashes()[0].sounds[0].pitch };
    };
    const [slow, fast, small] = [await listenAsync(0.1, 0.5), await listenAsync(2, 0.5), await listenAsync(2, 0.1)];
    expect(fast.level - slow.level).toBeGreaterThan(6);
    expect(fast.level - small.level).toBeGreaterThan(6);
    expect(small.pitch / fast.pitch).toBeGreaterThan(1.3);
});

test.each([
    ["hit", 0.5, {}],
    ["slide", 0, { velocity: vector(3, 0, 0), friction: 0.2 }],
])("a %s under water is quieter and duller", async (kind, drop, options) => {
    const listenAsync = async (liquid) => {
        const { world, finishAsync, events } = await openPoolAsync({ seconds: 1, zone: { liquid } });
        SetSurface(addCrate(world, drop - 3, options).transformNode, "metal");
        const { mono } = await finishAsync();
        expect(events.some((event) => event.kind === kind)).toBe(true);
        return between(mono, 0.2);
    };
    const [dry, wet] = [await listenAsync(false), await listenAsync(true)];
    expect(rms(wet)).toBeGreaterThan(0);
    expect(decibels(rms(wet) / rms(dry))).toBeLessThan(-8);
    expect(brightness(wet) / brightness(dry)).toBeLessThan(0.6);
});

test("liquid must be true or false", () => {
    expect(() => new FoleyZoneBehavior({ liquid: "water" })).toThrow("liquid must be true or false, not water");
});
