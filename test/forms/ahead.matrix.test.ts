// With a running context, where takes are made in the background.
import { spyOn } from "jest-mock";
import { AudioContext } from "node-web-audio-api";

import { takeCache } from "../../src/sound/clips/take-cache.js";
import { JobRunner } from "../../src/sound/clips/job-runner.js";
import { FormsAhead } from "../../src/features/props/forms-ahead.js";
import { SetSurface } from "../../src/index.js";
import { ball, box, place, rod } from "../support/props.js";
import { createRandom } from "../support/random.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

async function openLiveAsync(options) {
    const audioContext = new AudioContext({ sinkId: { type: "none" } });
    contexts.push(audioContext);
    await audioContext.resume();
    const studio = await openStudioAsync({ audioContext, ...options });
    const frameAsync = () => new Promise((resolve) => setTimeout(resolve, studio.world.step(1 / 60)));
    return { ...studio, frameAsync };
}

const isMaking = (foley) => foley.frameLoop.features.find((feature) => feature instanceof FormsAhead).isMaking;

const contexts = [];
afterEach(() => Promise.all(contexts.splice(0).map((context) => context.close())));

test("a body's take is made before its first hit, and a hit that comes sooner does not wait", async () => {
    const { world, foley, frameAsync } = await openLiveAsync({ world: { gravity: vector() } });
    /** The seconds of the clip that plays: a bar rings for far longer than the plain recipe. */
    const strike = ({ transformNode: node }) => {
        const [{ outcome }] = foley.trigger({ kind: "hit", node, surface: "metal", position: node.position }).sounds;
        expect(outcome).toBe("played");
        return foley.voices.at(-1).playback.clip.seconds;
    };
    expect(strike(place(world, box(0.7, 0.02, 0.02)))).toBeLessThan(1.2);
    const bar = place(world, box(0.9, 0.02, 0.02), { drop: 2 });
    await frameAsync();
    while (isMaking(foley)) {
        await frameAsync();
    }
    expect(strike(bar)).toBeGreaterThan(1.5);
});

function placeProps(world, random) {
    const side = () => 0.03 * 25 ** random.between(0, 1);
    return Array.from({ length: 200 }, (_, index) => {
        const prop = [box(side(), side(), side()), rod(side() / 2, side()), ball(side() / 2)][index % 3];
        const surface = ["metal", "glass", "ceramic", "wood"][index % 4];
        const mass = index % 5 < 2 ? 1 : undefined;
        const body = place(world, prop, { surface, mass, drop: random.between(0.2, 8), restitution: 0.4 });
        body.transformNode.position.addInPlaceFromFloats((index % 14) - 7, 0, Math.floor(index / 14));
        body.disablePreStep = false;
        return { node: body.transformNode, surface };
    });
}

test("200 props of different sizes keep the cache under 32 MB, and none of their hits waits", async () => {
    const { world, events, errors, foley, frameAsync } = await openLiveAsync();
    SetSurface(world.addFloor().transformNode, "stone");
    placeProps(world, createRandom("props"));
    let mostBytes = 0;
    while (world.time < 3 || isMaking(foley)) {
        await frameAsync();
        mostBytes = Math.max(mostBytes, takeCache.bytes);
    }
    const outcomes = events.filter(({ kind }) => kind === "hit").map(({ sounds }) => sounds[0].outcome);
    expect(outcomes.length).toBeGreaterThan(200);
    expect(outcomes).not.toContain("loading");
    expect(mostBytes).toBeGreaterThan(16e6);
    expect(mostBytes).toBeLessThan(32e6);
    expect(errors).toEqual([]);
});

test("under gunfire at 200 props the cache settles, and a new prop still gets its own take", async () => {
    const { world, errors, foley, frameAsync } = await openLiveAsync({ world: { gravity: vector() } });
    const random = createRandom("gunfire");
    const props = placeProps(world, random);
    const orders = spyOn(JobRunner.prototype, "runAsync");
    const made = new Set();
    /** Returns how many of the takes that were ordered had been made before. */
    const finishOrdersAsync = async () => {
        let isDone = false;
        void Promise.all(orders.mock.results.map(({ value }) => value)).then(() => (isDone = true));
        const keys = orders.mock.calls.map(([, , key]) => key);
        orders.mockClear();
        do {
            await frameAsync();
        } while (!isDone);
        return keys.filter((key) => made.has(key) || !made.add(key)).length;
    };
    const shoot = ({ node, surface }) => {
        foley.voices.forEach((voice) => voice.stop(0));
        const shot = { kind: "hit", striker: "bullet", speed: 300, node, surface, position: node.position };
        return foley.trigger(shot).sounds[0].outcome;
    };
    const rounds = [];
    for (let round = 0; round < 2; round++) {
        let [played, remakes] = [0, 0];
        for (let shot = 0; shot < 1000; shot++) {
            played += shoot(props[Math.floor(random.between(0, props.length))]) === "played" ? 1 : 0;
            remakes += await finishOrdersAsync();
        }
        rounds.push({ played, remakes });
        expect(takeCache.bytes).toBeLessThan(32e6);
    }
    expect(takeCache.isCrowded).toBe(true);
    expect(rounds.at(-1).played).toBeGreaterThan(900);
    expect(rounds.at(-1).remakes).toBeLessThan(20);

    const bar = { node: place(world, box(1.3, 0.02, 0.02)).transformNode, surface: "metal" };
    shoot(bar);
    await finishOrdersAsync();
    expect(shoot(bar)).toBe("played");
    expect(foley.voices.at(-1).playback.clip.seconds).toBeGreaterThan(1.5);
    expect(errors).toEqual([]);
    orders.mockRestore();
}, 120_000);
