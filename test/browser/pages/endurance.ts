// Plays games faster than real time into a running audio engine. Tests reach it through `window.endurance`.
import { CreateAudioEngineAsync } from "@babylonjs/core/AudioV2/webAudio/webAudioEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import HavokPhysics from "@babylonjs/havok";
import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

import characterUrl from "../../../assets/character.glb";
import { CreateFoleyAsync, FoleyDatabase } from "../../../src/index.js";
import { countObservers, database, FPS, Game, THINGS } from "../../endurance/game.js";

const havok = await HavokPhysics({ locateFile: () => wasmUrl });
const audioEngine = await CreateAudioEngineAsync();
const sleep = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** What has been disposed, and should be collected. */
let disposed = [];
const expectGone = (name, object) => disposed.push({ name, reference: new WeakRef(object) });

async function openAsync(options) {
    const game = new Game(havok);
    game.enablePhysics();
    const layer = new FoleyDatabase(database());
    const foley = await CreateFoleyAsync(game.scene, { audioEngine, databases: [layer], ...options });
    const tally = {};
    foley.onErrorObservable.add((error) => console.error(error.stack));
    foley.onEventObservable.add(({ kind, phase, sounds }) => {
        for (const key of [kind, phase, ...sounds.map(({ outcome }) => outcome)]) {
            tally[key] = (tally[key] ?? 0) + 1;
        }
    });
    return { game, foley, layer, tally };
}

/** A game in which each second brings new things and takes the oldest away. */
async function openMarathonAsync() {
    const { game, foley, layer, tally } = await openAsync({ builtInEffects: true });
    const { scene } = game;
    const pluginOptions = { gltf: { skipMaterials: true, animationStartMode: 0 } };
    const character = await LoadAssetContainerAsync(characterUrl, scene, { pluginOptions });
    character.meshes.forEach((mesh) => (mesh.isVisible = false));
    const spawnCharacter = () => {
        const { rootNodes, animationGroups, skeletons } = character.instantiateModelsToScene();
        game.things.push(game.walk(rootNodes[0], { animationGroups, databases: [database()] }));
        animationGroups.find(({ name }) => /run/i.test(name)).start(true);
        rootNodes[0].onDisposeObservable.add(() => [...animationGroups, ...skeletons].forEach((x) => x.dispose()));
    };
    const removeDownTo = (count) => {
        while (game.things.length > count) {
            expectGone(game.things[0].name, game.things[0]);
            game.remove(game.things[0]);
        }
    };
    const decals = () => scene.meshes.filter(({ name }) => name === "foley decal");

    /** Plays for a minute, of which the last seconds are empty, so that all minutes end alike. */
    return async () => {
        let [mostVoices, mostDecals] = [0, 0];
        for (let second = 0; second < 60; second++) {
            if (second < 48) {
                [0, 1].forEach((index) => game.spawn(THINGS[(2 * second + index) % THINGS.length]));
                foley.play("hum", { at: game.things.at(-1), loop: true });
            }
            if (second % 30 === 0) {
                spawnCharacter();
                layer.update(database(300 + second));
            }
            removeDownTo(second < 48 ? 8 : 0);
            game.run(FPS);
            mostVoices = Math.max(mostVoices, foley.voices.length);
            mostDecals = Math.max(mostDecals, decals().length);
            await sleep();
        }
        // One-shots end by the audio clock, which the game has outrun.
        while (foley.voices.some(({ isLoop }) => !isLoop)) {
            await sleep(20);
        }
        game.run(1);
        return {
            tally,
            mostVoices,
            mostDecals,
            atRest: {
                voices: foley.voices.length + foley.sound.mixer.waiting.size,
                decals: decals().filter((mesh) => mesh.isEnabled()).length,
                openLoops: tally.start - tally.stop,
                observers: countObservers(scene),
            },
        };
    };
}

/** Plays a level for a moment and disposes it while it sounds. Returns how many voices it had then. */
async function playLevelAsync(options) {
    const { game, foley } = await openAsync({ builtInEffects: true, ...options });
    THINGS.forEach((kind) => game.spawn(kind));
    foley.play("hum", { loop: true });
    for (let round = 0; round < 2; round++) {
        game.run(6);
        await sleep();
    }
    const voices = foley.voices.length;
    expectGone("scene", game.scene);
    expectGone("foley", foley);
    game.dispose();
    return voices;
}

/** The names of disposed things that were not collected. */
function survivors() {
    disposed = disposed.filter(({ reference }) => reference.deref());
    return disposed.map(({ name }) => name);
}

window.endurance = { audioEngine, openAsync, openMarathonAsync, playLevelAsync, survivors, expectGone, Game, THINGS };
