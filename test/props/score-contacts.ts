// Plays scenes against a library and compares the events it reports with the truth.
import { createRandom, quantile } from "../support/random.js";
import { World } from "../support/world.js";

const RATES = [30, 60, 144];
/** Metres that a hit's position may lie from the middle of the true contact. */
const POSITION_TOLERANCE = 1;

/**
 * Scores `library` (the imported module) on each scene, at each rate, in `variants` random variants.
 *
 * Resolves with these totals, and with the same fields for each scene under `scenes[name]`:
 *   trueHits          hits that had to be reported
 *   missed            those of them that were not
 *   falseHits         reported hits that match no true one
 *   mislabelled       matched hits with the wrong node, instance, other node or position
 *   levelErrorP95     95th percentile of |reported speed / true speed|, in dB; null if none was judged
 *   stateShare        share of judged time with the right loop, or none, running; null if none was judged
 *   loopRestarts      loops started in the middle of a span of unchanging state
 *   loopsLeftRunning  loops running at the end of scenes that end at rest
 *   errors            exceptions, stops without a start, and harm done to the game's own code
 * Each scene also has `notes`: one sentence per fault.
 */
export async function scoreContacts(library, scenes, options = {}) {
    const { seed = 1, variants = 3, rates = RATES, hidesContacts } = options;
    const allRuns = [];
    const byScene = {};
    for (const scene of scenes) {
        const runs = [];
        for (const rate of rates) {
            for (let variant = 0; variant < variants; variant++) {
                const random = createRandom(`${seed} ${scene.name} ${rate} ${variant}`);
                const libraryFirst = scene.libraryFirst ?? runs.length % 2 === 1;
                const recording = await play(
                    library,
                    { ...scene, world: { ...scene.world, hidesContacts } },
                    rate,
                    random,
                    libraryFirst,
                );
                runs.push(judge(recording, `${rate} Hz, variant ${variant}`));
            }
        }
        byScene[scene.name] = { ...summarise(runs), notes: runs.flatMap((run) => run.notes) };
        allRuns.push(...runs);
    }
    return { ...summarise(allRuns), scenes: byScene };
}

/** Runs one scene once. Events are stamped with the world's clock at the end of the frame they came in. */
async function play(library, scene, rate, random, libraryFirst) {
    const world = new World(scene.world);
    const recording = { truth: {}, events: [], frames: [], errors: [] };
    try {
        let foley = libraryFirst ? await library.CreateFoleyAsync(world.scene, scene.foley) : null;
        const truth = scene.build(world, random);
        recording.truth = truth;
        foley ??= await library.CreateFoleyAsync(world.scene, scene.foley);
        const observer = foley.onEventObservable.add((event) => {
            const { kind, phase, node, instanceIndex, other, speed, position } = event;
            recording.events.push({ time: world.time, kind, phase, node, instanceIndex, other, speed, position });
        });
        foley.onErrorObservable.add((error) => recording.errors.push(String(error)));
        while (world.time < (truth.duration ?? 2)) {
            const frameSeconds = scene.frameTime?.(1 / rate, random) ?? 1 / rate;
            truth.beforeFrame?.(frameSeconds);
            const seconds = world.step(frameSeconds);
            recording.frames.push({ time: world.time, seconds });
            truth.afterFrame?.();
        }
        // Stops sent by dispose() must not hide a loop that was left running.
        foley.onEventObservable.remove(observer);
        foley.dispose();
        const complaint = truth.verify?.();
        if (complaint) {
            recording.errors.push(complaint);
        }
    } catch (error) {
        recording.errors.push(String(error));
    } finally {
        world.dispose();
    }
    return recording;
}

function judge(recording, label) {
    const run = {
        trueHits: 0,
        missed: 0,
        falseHits: 0,
        mislabelled: 0,
        loopRestarts: 0,
        loopsLeftRunning: 0,
        errors: 0,
        levelErrors: [],
        judgedSeconds: 0,
        rightSeconds: 0,
        notes: [],
    };
    const fault = (counter, text) => {
        run[counter]++;
        run.notes.push(`${label}: ${text}`);
    };
    for (const error of recording.errors) {
        fault("errors", error);
    }
    judgeHits(recording, run, fault);
    judgeLoops(recording, run, fault);
    return run;
}

function judgeHits({ truth, events, frames }, run, fault) {
    const longestFrame = Math.max(0, ...frames.map((frame) => frame.seconds));
    const unmatched = events.filter((event) => event.kind === "hit");
    const trueHits = truth.hits ?? [];
    const requiredFirst = [...trueHits.filter((hit) => !hit.optional), ...trueHits.filter((hit) => hit.optional)];
    for (const hit of requiredFirst) {
        // Havok starts pushing up to a step before the touch, and an impact takes up to two more.
        const earliest = hit.time - longestFrame - 0.011;
        const latest = hit.time + 2 * longestFrame + 0.03;
        const index = unmatched.findIndex((event) => event.time >= earliest && event.time <= latest);
        const event = index >= 0 ? unmatched.splice(index, 1)[0] : null;
        if (hit.optional) {
            continue;
        }
        run.trueHits++;
        if (!event) {
            fault("missed", `missed the hit at ${hit.time.toFixed(3)} s`);
            continue;
        }
        if (hit.speed) {
            run.levelErrors.push(event.speed > 0 ? Math.abs(20 * Math.log10(event.speed / hit.speed)) : Infinity);
        }
        const wrongField = hit.body && findWrongField(event, hit);
        if (wrongField) {
            fault("mislabelled", `wrong ${wrongField} on the hit at ${hit.time.toFixed(3)} s`);
        }
    }
    for (const event of unmatched) {
        fault("falseHits", `false hit at ${event.time.toFixed(3)} s, ${Number(event.speed).toFixed(2)} m/s`);
    }
}

function findWrongField(event, hit) {
    const mover = hit.body.transformNode;
    const other = hit.other?.transformNode;
    // When two dynamic bodies meet, either may be called the mover.
    const swapped = other && event.node === other && event.other === mover;
    if (!swapped && event.node !== mover) {
        return "node";
    }
    if (!swapped && other && event.other !== other) {
        return "other";
    }
    if (hit.instanceIndex !== undefined && event.instanceIndex !== hit.instanceIndex) {
        return "instanceIndex";
    }
    if (hit.near && !(event.position?.subtract(hit.near).length() <= POSITION_TOLERANCE)) {
        return "position";
    }
    return null;
}

function judgeLoops({ truth, events, frames }, run, fault) {
    const pending = events.filter((event) => event.kind === "slide" || event.kind === "roll");
    // A stop need not name the same `other` as its start: a slide may cross from one tile to the next.
    const running = [];
    const isSameLoop = (a, b) => a.kind === b.kind && a.node === b.node && a.instanceIndex === b.instanceIndex;
    let spanOfLastFrame;
    for (const frame of frames) {
        const span = truth.states?.find(([from, to]) => frame.time > from && frame.time <= to);
        while (pending.length > 0 && pending[0].time <= frame.time) {
            const event = pending.shift();
            const when = `${event.kind} at ${event.time.toFixed(3)} s`;
            if (event.phase === "start") {
                running.push(event);
                if (span && span === spanOfLastFrame) {
                    fault("loopRestarts", `started a ${when}, in the middle of "${span[2]}"`);
                }
            } else if (running.some((start) => isSameLoop(start, event))) {
                const index = running.findIndex((start) => isSameLoop(start, event));
                running.splice(index, 1);
            } else {
                fault("errors", `stopped a ${when} that had not started`);
            }
        }
        if (span) {
            const kinds = [...new Set(running.map((start) => start.kind))].join() || "none";
            run.judgedSeconds += frame.seconds;
            run.rightSeconds += kinds === span[2] ? frame.seconds : 0;
        }
        spanOfLastFrame = span;
    }
    if (truth.endsAtRest) {
        for (const start of running) {
            fault("loopsLeftRunning", `the ${start.kind} started at ${start.time.toFixed(3)} s never stopped`);
        }
    }
}

function summarise(runs) {
    const total = (field) => runs.reduce((sum, run) => sum + run[field], 0);
    const levelErrors = runs.flatMap((run) => run.levelErrors);
    return {
        runs: runs.length,
        trueHits: total("trueHits"),
        missed: total("missed"),
        falseHits: total("falseHits"),
        mislabelled: total("mislabelled"),
        levelErrorP95: quantile(levelErrors, 0.95),
        stateShare: total("judgedSeconds") > 0 ? total("rightSeconds") / total("judgedSeconds") : null,
        loopRestarts: total("loopRestarts"),
        loopsLeftRunning: total("loopsLeftRunning"),
        errors: total("errors"),
    };
}
