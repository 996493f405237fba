import { setTimeout as sleep } from "node:timers/promises";

import fc from "fast-check";
import { OfflineAudioContext } from "node-web-audio-api";

// Jest cannot link two dynamic imports that share a module at once.
import "../../src/features/effects/decals.js";
import "../../src/features/effects/particles.js";
import { CreateFoleyAsync, FoleyDatabase, FootstepBehavior, GetFoley, MovableSoundBehavior } from "../../src/index.js";
import { createRig } from "../support/rigs.js";
import { havok, vector } from "../support/world.js";
import { database, FPS, Game, THINGS } from "./game.js";

const MOST_STEPS = 24;
const MOST_FRAMES = 8;
const RATE = 16000;
const pick = (items, n) => items[n % items.length];
const FOOTSTEP_MODES = ["animation", "distance", "interval", "loop", "manual"];

/** What a game may do at any time. `n` chooses among things and values. */
const ACTIONS = {
    create: (play) => play.create(),
    disposeFoley: ({ foley }) => foley?.dispose(),
    // Babylon itself throws if a scene is disposed before its frame is drawn.
    disposeScene: ({ game, isDrawing }, n) => !isDrawing && n < 20 && game.scene.dispose(),
    enablePhysics: ({ game }) => game.enablePhysics(),
    disablePhysics: ({ game }) => game.disablePhysics(),
    spawn: ({ game }, n) => game.spawn(pick(THINGS, n)),
    spawnRig: ({ game }) => {
        const { root, groups, run } = createRig(game.scene, { skin: "none" });
        game.things.push(game.walk(root, { animationGroups: groups }));
        run.start(true);
    },
    disposeClip: ({ game }, n) => pick(game.scene.animationGroups, n)?.dispose(),
    disposeNode: ({ game }, n, node) => node && game.remove(node),
    disposeBody: (play, n, node) => node?.physicsBody?.dispose(),
    toggleNode: (play, n, node) => node?.setEnabled(!node.isEnabled()),
    attachMover: (play, n, node) =>
        node?.addBehavior(new MovableSoundBehavior({ source: pick(["contacts", "motion"], n) }), true),
    attachWalker: ({ game, layer }, n, node) =>
        node && game.walk(node, { mode: pick(FOOTSTEP_MODES, n), striker: "skate", databases: [layer] }),
    detach: (play, n, node) => node?.behaviors[0] && node.removeBehavior(node.behaviors[0]),
    moveBehavior: ({ game }, n, node) => node?.behaviors[0] && game.things[0]?.addBehavior(node.behaviors[0], true),
    toggleBehavior: (play, n, node) => node?.behaviors.forEach((behavior) => (behavior.enabled = !behavior.enabled)),
    stepByHand: (play, n, node) => node?.behaviors.find((behavior) => behavior instanceof FootstepBehavior)?.step(),
    pause: ({ foley }) => foley && (foley.paused = !foley.paused),
    pausePhysics: ({ game }) => (game.scene.physicsEnabled = !game.scene.physicsEnabled),
    rain: ({ foley }, n) => foley && (foley.condition = pick(["wet", null], n)),
    edit: ({ layer }, n) => layer.update(pick([database(300), database(500), {}], n)),
    load: ({ foley, layer, pending }) => pending.push(foley?.loadDatabaseAsync(layer)),
    remove: ({ foley, layer }) => foley?.removeDatabase(layer),
    trigger: ({ foley }, n, node) => foley?.trigger({ kind: pick(["step", "hit"], n), position: vector(), node }),
    hum: ({ foley, hums }, n, node) => foley && hums.push(foley.play("hum", { at: node, loop: true })),
    stopHum: ({ hums }, n) => pick(hums, n)?.stop(),
};

/** Where an action is called from. Each arms `act` to run once. */
const PLACES = {
    between: (play, act) => act(),
    onEvent: (play, act) => play.armed.push({ act }),
    onStart: (play, act) => play.armed.push({ act, phase: "start" }),
    onStop: (play, act) => play.armed.push({ act, phase: "stop" }),
    beforeRender: ({ game }, act) => game.scene.onBeforeRenderObservable.addOnce(() => act()),
    afterRender: ({ game }, act) => game.scene.onAfterRenderObservable.addOnce(() => act()),
    onCollision: ({ game }, act) =>
        game.scene
            .getPhysicsEngine()
            ?.getPhysicsPlugin()
            .onCollisionObservable.addOnce(({ collider }) => act(collider.transformNode)),
    afterPhysics: ({ game }, act) => game.scene.onAfterPhysicsObservable?.addOnce(() => act()),
};

/** One game, and the record of all that its Foleys told. */
class Play {
    game = new Game(havok);
    layer = new FoleyDatabase(database());
    context = new OfflineAudioContext(1, Math.round(((MOST_STEPS * MOST_FRAMES) / FPS + 1) * RATE), RATE);
    /** The latest, which stays in use after it is disposed. */
    foley = null;
    armed = [];
    hums = [];
    pending = [];
    errors = [];
    /** For each loop, its phases in order. */
    loops = new Map();
    #isCreating = false;
    #generation = 0;
    isDrawing = false;

    constructor() {
        this.game.scene.onBeforeAnimationsObservable.add(() => (this.isDrawing = true));
        this.game.scene.onAfterRenderObservable.add(() => (this.isDrawing = false));
    }

    create() {
        if (!this.#isCreating && !GetFoley(this.game.scene)) {
            this.#isCreating = true;
            const unlessSceneIsGone = (error) =>
                error.message.includes("scene was disposed") || this.errors.push(error.stack);
            this.pending.push(
                this.#createAsync()
                    .catch(unlessSceneIsGone)
                    .finally(() => (this.#isCreating = false)),
            );
        }
    }

    async #createAsync() {
        const options = { audioContext: this.context, databases: [database()], builtInEffects: true, maxVoices: 6 };
        const generation = this.#generation++;
        this.foley = await CreateFoleyAsync(this.game.scene, options);
        this.foley.onErrorObservable.add((error) => this.errors.push(error.stack));
        this.foley.onEventObservable.add(({ id, kind, phase, node }) => {
            if (phase !== "once") {
                const key = `${generation} ${id} ${kind}`;
                this.loops.set(key, [...(this.loops.get(key) ?? []), phase]);
            }
            const index = this.armed.findIndex((armed) => (armed.phase ?? phase) === phase);
            if (index >= 0) {
                this.armed.splice(index, 1)[0].act(node);
            }
        });
    }
}

const step = fc.record({
    action: fc.constantFrom(...Object.keys(ACTIONS)),
    place: fc.oneof(fc.constant("between"), fc.constantFrom(...Object.keys(PLACES))),
    n: fc.nat(39),
    frames: fc.nat(MOST_FRAMES),
});

/** In any order of calls nothing throws, each start gets one stop, and all is silent at the end. */
export async function checkRandomOrdersAsync({ seed, numRuns }) {
    const kinds = new Set();
    let runsHeard = 0;
    const property = fc.asyncProperty(
        fc.subarray(["enablePhysics", "create"], { minLength: 1 }),
        fc.subarray(THINGS, { minLength: 2 }),
        fc.array(step, { maxLength: MOST_STEPS, size: "max" }),
        async (opening, things, steps) => {
            const play = new Play();
            const { game } = play;
            try {
                opening.forEach((action) => ACTIONS[action](play));
                things.forEach((kind) => game.spawn(kind));
                for (const { action, place, n, frames } of steps) {
                    await Promise.all(play.pending);
                    const act = (node = pick(game.things, n)) =>
                        game.scene.isDisposed || ACTIONS[action](play, n, node ?? undefined);
                    if (game.scene.isDisposed) {
                        break;
                    }
                    PLACES[place](play, act);
                    game.run(frames);
                    await sleep(0);
                }
                await Promise.all(play.pending);
            } finally {
                play.armed = [];
                game.dispose();
            }
            expect(play.errors).toEqual([]);
            expect([...play.loops].filter(([, phases]) => phases.join() !== "start,stop")).toEqual([]);
            expect(play.hums.filter((hum) => hum.isPlaying).length + (play.foley?.voices.length ?? 0)).toBe(0);
            const samples = (await play.context.startRendering()).getChannelData(0);
            expect(samples.every(Number.isFinite)).toBe(true);
            expect(Math.max(...samples.slice(-RATE / 10).map(Math.abs))).toBeLessThan(1e-5);
            runsHeard += samples.some((sample) => Math.abs(sample) > 1e-3) ? 1 : 0;
            play.loops.forEach((phases, key) => kinds.add(key.split(" ")[2]));
        },
    );
    await fc.assert(property, { seed, numRuns, endOnFailure: true });
    expect(runsHeard).toBeGreaterThan(numRuns / 4);
    expect([...kinds].sort()).toEqual(["roll", "slide", "step"]);
}
