// With a running context, where takes are made in the background.
import { AudioContext } from "node-web-audio-api";

import { takeCache } from "../../src/sound/clips/take-cache.js";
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

test("200 props of different sizes keep the cache under 32 MB, and none of their hits waits", async () => {
    const { world, events, errors, foley, frameAsync } = await openLiveAsync();
    SetSurface(world.addFloor().transformNode, "stone");
    const random = createRandom("props");
    const side = () => 0.03 * 25 ** random.between(0, 1);
    for (let index = 0; index < 200; index++) {
        const prop = [box(side(), side(), side()), rod(side() / 2, side()), ball(side() / 2)][index % 3];
        const surface = ["metal", "glass", "ceramic", "wood"][index % 4];
        const mass = index % 5 < 2 ? 1 : undefined;
        const body = place(world, prop, { surface, mass, drop: random.between(0.2, 8), restitution: 0.4 });
        body.transformNode.position.addInPlaceFromFloats((index % 14) - 7, 0, Math.floor(index / 14));
        body.disablePreStep = false;
    }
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
