import { OfflineAudioContext } from "node-web-audio-api";

import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { BANDS, levelOf, levelsOf, openHallAsync } from "../acoustics/hall.js";
import { DRY, SOURCE } from "../acoustics/losses.js";
import { between, levelAt, peak, RATE, rms, steepest } from "../support/signals.js";
import { vector } from "../support/world.js";

/** A running node with a tone of each frequency, as loud as those of the hall's `chord`. */
function tonesIn(context, frequencies = BANDS) {
    const sum = context.createGain();
    sum.gain.value = 0.1;
    for (const hertz of frequencies) {
        const oscillator = context.createOscillator();
        oscillator.frequency.value = hertz;
        oscillator.connect(sum);
        oscillator.start();
    }
    return sum;
}

const PLAYERS = {
    clip: (foley, options) => foley.play("chord", { loop: true, ...options }),
    node: (foley, options) => foley.playNode(tonesIn(foley.audioContext), options),
};
const openAsync = (options = {}) => openHallAsync({ acoustics: false, seconds: 1, ...options });

async function levelsAsync(player, hasWall, options = {}) {
    const hall = await openAsync({ acoustics: DRY, seconds: 0.8 });
    hall.ground();
    if (hasWall) {
        hall.partition("stone", 0);
    }
    hall.runTo(0.4);
    PLAYERS[player](hall.foley, { at: SOURCE, ...options });
    const audio = await hall.finishAsync();
    expect(hall.errors).toEqual([]);
    return levelsOf(audio, 0.6, 0.8);
}

test("behind a stone wall a node loses what a clip does, and neither loses anything with `acoustics: false`", async () => {
    const losses = {};
    for (const player of ["clip", "node"]) {
        const [clear, walled] = [await levelsAsync(player, false), await levelsAsync(player, true)];
        const exempt = await levelsAsync(player, true, { acoustics: false });
        losses[player] = clear.map((level, band) => level - walled[band]);
        clear.forEach((level, band) => expect(exempt[band]).toBeCloseTo(level, 0));
    }
    expect(Math.min(...losses.node)).toBeGreaterThan(20);
    losses.clip.forEach((loss, band) => expect(losses.node[band]).toBeCloseTo(loss, 1));
});

test("a node rings in a room after it has stopped, unless it is exempt", async () => {
    const tailAsync = async (acoustics) => {
        const { foley, shell, runTo, finishAsync } = await openAsync({ acoustics: true, seconds: 1.9 });
        shell("stone", [-4, 0, -5], [4, 4, 5]);
        runTo(1.4);
        const voice = PLAYERS.node(foley, { at: SOURCE, acoustics });
        runTo(1.6);
        voice.stop();
        return levelOf(await finishAsync(), 1.7, 1.9);
    };
    expect(await tailAsync(true)).toBeGreaterThan(-60);
    expect(await tailAsync(false)).toBeLessThan(-100);
});

test.each(["clip", "node"])("a %s follows the category that it is given, and no other", async (player) => {
    const { foley, runTo, finishAsync } = await openAsync();
    PLAYERS[player](foley, { category: "Music" });
    foley.category("sounds").paused = true;
    runTo(0.25);
    foley.category("music").paused = true;
    runTo(0.5);
    Object.assign(foley.category("music"), { volume: 0.5, paused: false });
    const { mono } = await finishAsync();
    expect(peak(between(mono, 0.3, 0.5))).toBeLessThan(1e-5);
    expect(rms(between(mono, 0.7, 0.85)) / rms(between(mono, 0.1, 0.25))).toBeCloseTo(0.5, 1);
});

test("a node is heard from its side, waits out of range, returns without a click, and ends with what it follows", async () => {
    const { foley, world, runTo, finishAsync } = await openAsync();
    const avatar = world.addNode("avatar", vector(2, 1.6, -3));
    const voice = foley.playNode(tonesIn(foley.audioContext, [200]), { at: avatar });
    runTo(0.2);
    avatar.position.x = 500;
    runTo(0.4);
    expect(voice.isPlaying).toBe(true);
    expect(diagnosticsOf(world.scene).mixer()).toMatchObject({
        sounding: [],
        waiting: [{ kind: "sound", name: "playNode", clip: "GainNode" }],
    });
    avatar.position.x = -2;
    runTo(0.7);
    avatar.dispose();
    const { left, right, mono } = await finishAsync();
    expect(voice.isPlaying).toBe(false);
    const [before, after] = [rms(between(right, 0.1, 0.2)), rms(between(left, 0.6, 0.7))];
    expect(before).toBeGreaterThan(3 * rms(between(left, 0.1, 0.2)));
    expect(after / before).toBeCloseTo(1, 1);
    expect(peak(between(mono, 0.3, 0.4)) + peak(between(mono, 0.85))).toBeLessThan(1e-5);
    expect(steepest(mono)).toBeLessThan(0.004);
});

test("a node waits for a voice, and is not heard through the chain that it had", async () => {
    const { foley, runTo, finishAsync } = await openAsync({ maxVoices: 1, seconds: 1.2 });
    foley.playNode(tonesIn(foley.audioContext, [300]), { volume: 0.3 });
    runTo(0.2);
    const first = foley.playNode(tonesIn(foley.audioContext, [2000]));
    runTo(0.4);
    first.stop(0);
    const second = foley.playNode(tonesIn(foley.audioContext, [2000]));
    runTo(0.7);
    second.stop();
    const { mono } = await finishAsync();
    const levels = (from) => [300, 2000].map((hertz) => levelAt(between(mono, from, from + 0.1), hertz));
    expect(levels(0.55)[0]).toBeLessThan(0.01 * levels(0.55)[1]);
    expect(levels(1.1)[1]).toBeLessThan(0.01 * levels(1.1)[0]);
    expect(levels(1.1)[0] / levels(0.1)[0]).toBeCloseTo(1, 1);
});

test("a stereo node in the background stays stereo", async () => {
    const { foley, context, finishAsync } = await openAsync({ seconds: 0.3 });
    const merger = context.createChannelMerger(2);
    [300, 2000].forEach((hertz, channel) => tonesIn(context, [hertz]).connect(merger, 0, channel));
    foley.playNode(merger);
    const audio = await finishAsync();
    const [left, right] = [audio.left, audio.right].map((ear) => between(ear, 0.1));
    expect(levelAt(left, 300)).toBeGreaterThan(100 * levelAt(right, 300));
    expect(levelAt(right, 2000)).toBeGreaterThan(100 * levelAt(left, 2000));
});

test("what cannot be played is refused with the reason", async () => {
    const { foley, context } = await openAsync();
    const node = tonesIn(context);
    expect(() => foley.playNode(tonesIn(new OfflineAudioContext(1, 1, RATE)))).toThrow(/another audio context/);
    expect(() => foley.playNode({})).toThrow(/must be a Web Audio node/);
    expect(() => foley.playNode(node, { category: 3 })).toThrow("playNode: category must be a name, not 3.");
    expect(() => foley.play("chord", { acoustics: "no" })).toThrow(/acoustics must be true or false/);
    expect(() => foley.play("chord", { area: true, at: SOURCE })).toThrow(/area needs a mesh/);
    expect(() => foley.play("chord", { outdoors: true, at: SOURCE })).toThrow(/outdoors or at/);
    expect(foley.voices).toEqual([]);
});

test("without audio, or once disposed, the handle has ended", async () => {
    const silent = await openAsync({ audioContext: undefined });
    expect(silent.foley.audioContext).toBeNull();
    expect(silent.foley.playNode(tonesIn(silent.context)).isPlaying).toBe(false);
    const { foley } = await openAsync();
    expect(PLAYERS.node(foley).isPlaying).toBe(true);
    foley.dispose();
    expect(PLAYERS.node(foley).isPlaying).toBe(false);
});
