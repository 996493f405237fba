// Plays a labelled rig's clips as a game would, and compares the steps that Foley publishes with the labels.
import { CreateFoleyAsync, FootstepBehavior } from "../../src/index.js";
import { loadModel, Stage } from "../support/rigs.js";

/** Seconds. */
const FRAME = 0.016;
/** A strike must be heard in each of these loops of its clip. */
const SCORED_LOOPS = [2, 3];

export async function scoreRig(path, labels, rightHanded) {
    const stage = new Stage({ rightHanded });
    const { root, groups } = await loadModel(stage.scene, path);
    const foley = await CreateFoleyAsync(stage.scene);
    const walker = new FootstepBehavior({ animationGroups: groups });
    root.addBehavior(walker, true);
    await foley.whenReadyAsync();

    // Any node of a leg may stand for its foot, but not one that carries several legs.
    const legOf = (foot) => {
        const isInLine = (node) => node === foot || node.isDescendantOf(foot) || foot.isDescendantOf(node);
        const names = foot ? root.getDescendants(false, isInLine).map(({ name }) => name) : [];
        const legs = labels.feet.filter(({ accept }) => accept.some((name) => names.includes(name)));
        return legs.length === 1 ? legs[0].node : null;
    };
    /** The steps of some loops, in clip time that runs on across the seam. */
    const play = ({ clip, duration }, loops) => {
        const group = groups.find(({ name }) => name === clip).start(true);
        const steps = [];
        let elapsed = 0;
        const observer = foley.onEventObservable.add(({ foot, state }) => {
            const inClip = (group.getCurrentFrame() - group.from) / 60;
            steps.push({
                leg: legOf(foot),
                state,
                time: inClip + Math.round((elapsed - inClip) / duration) * duration,
            });
        });
        for (; elapsed < loops * duration; elapsed += FRAME) {
            stage.step(FRAME);
        }
        group.stop();
        observer.remove();
        return steps;
    };

    const gaits = labels.locomotion.map((gait) => scoreGait(gait, play(gait, SCORED_LOOPS.at(-1) + 2)));
    // The first two frames may still hold a step of the clip before.
    const noisy = labels.noFootfalls.filter((still) => play(still, 2).some(({ time }) => time > 2 * FRAME));
    const feet = walker.gait.feet.map(({ node, isLeft }) => ({ leg: legOf(node), isLeft }));
    stage.dispose();
    return {
        feet,
        strikes: gaits.flatMap(({ strikes }) => strikes),
        extra: gaits.flatMap(({ extra }) => extra),
        states: gaits.flatMap(({ states }) => states),
        noisy: noisy.map(({ clip }) => clip),
    };
}

/** Each step belongs to the nearest labelled strike of its leg. */
function scoreGait({ clip, duration, strikes: labelled }, steps) {
    const strays = steps.filter(({ leg, time }) => !leg && SCORED_LOOPS.includes(Math.floor(time / duration)));
    const extra = strays.map(() => `${clip}: a step of no leg`);
    const loopOf = (time, strike) => Math.round((time - strike.time) / duration);
    const gapTo = (time, strike) => Math.abs(time - strike.time - loopOf(time, strike) * duration);
    const strikes = Object.entries(labelled).flatMap(([leg, ofLeg]) =>
        ofLeg.map((strike) => {
            const own = steps.filter(
                (step) =>
                    step.leg === leg && ofLeg.every((other) => gapTo(step.time, strike) <= gapTo(step.time, other)),
            );
            const loops = SCORED_LOOPS.map((loop) =>
                own.filter(({ time }) => loopOf(time, strike) === loop).map(({ time }) => time - loop * duration),
            );
            extra.push(...loops.flatMap((times) => times.slice(1).map(() => `${clip}: ${leg} twice`)));
            const [from, to] = strike.window ?? [-Infinity, Infinity];
            return {
                isFound: loops.every((times) => times.some((time) => time >= from && time <= to + FRAME)),
                report: `${clip}: ${leg} at ${loops[0].map((time) => time.toFixed(3))}, not ${strike.window}`,
            };
        }),
    );
    const states = [...new Set(steps.map(({ state }) => state))].map((state) => ({ clip, state }));
    return { strikes, extra, states };
}
