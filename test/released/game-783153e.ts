// Never edit this file. It is a game written against every export, member and option that commit 783153e released and
// `game-0.1.ts` does not use. If it stops compiling or running, the change broke released games: fix the library.
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { PrimaryAudioBus } from "@babylonjs/core/AudioV2/abstractAudio/audioBus.js";
import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Scene } from "@babylonjs/core/scene.js";
import {
    CreateFoleyAsync,
    FoleyDatabase,
    FoleyZoneBehavior,
    FootstepBehavior,
    MovableSoundBehavior,
    SetSurface,
} from "babylon-foley";
import type {
    Foley,
    FoleyEvent,
    IFoleyAcoustics,
    IFoleyAcousticsOptions,
    IFoleyAuditEntry,
    IFoleyCategory,
    IFoleyClipSet,
    IFoleyOptions,
    IFoleyRecipe,
    IFoleyRecipeChanges,
    IFoleyReverb,
    IFoleyRoute,
    IFoleyRow,
    IFoleyStrikeOptions,
    IFoleySurfaceSettings,
    IFoleyTrigger,
    IFoleyZoneOptions,
    IFootstepOptions,
    IMovableSoundOptions,
} from "babylon-foley";
import type { IFoleyRecording, IFoleyRecordingRow, RowsFromRecordings } from "babylon-foley/inspector";

// An exhaustive table: it stops compiling if its union gains or loses a member.
const LIST_LABELS: Record<IFoleyRecordingRow["list"], string> = {
    steps: "step",
    hits: "hit",
    slides: "slide",
    rolls: "roll",
    sounds: "sound",
};

// What a game passes in may gain choices, so these are lists.
const FORMS: IMovableSoundOptions["form"][] = ["bar", "plate", "solid", "hollow", null];
const OUTFITS: IFootstepOptions["outfit"][] = ["cloth", "leather", "chainmail", "armor", null, "bell"];

const changes: IFoleyRecipeChanges = { resonance: 0.8, crunch: 1, shards: 0.3, shardRate: 60 };
const recipe: IFoleyRecipe = { model: "hit", ...changes };
const bell: IFoleyClipSet = { clips: [{ synth: { model: "hit" }, variants: 1 }], category: "bells" };
const hitRow: IFoleyRow = { surface: "pewter", clips: [{ synth: recipe, variants: 1 }], massGain: 0.5, category: "loot" };
const pewter: IFoleySurfaceSettings = {
    density: 7300,
    stiffness: 50,
    lossFactor: 0.004,
    minWall: 0.001,
    absorption: 0.05,
    transmissionLoss: 30,
    things: ["tankard"],
};
const daub: IFoleySurfaceSettings = { absorption: [0.02, 0.03, 0.05], transmissionLoss: [20, 30, 40] };

/** What the game's engine provides. */
export interface IPlatform {
    /** It has physics, and no ground. */
    scene: Scene;
    /** A character with clips, and the names of its feet. */
    character: { root: TransformNode; groups: AnimationGroup[]; feet: string[] };
    /** Nodes of one audio context. With `outBus`, that is its engine's. */
    audio: { main: AudioNode; bells: AudioNode; outBus?: PrimaryAudioBus };
    rowsFromRecordings: typeof RowsFromRecordings;
    runAsync(seconds: number, eachFrame?: () => void): Promise<void>;
}

function addBox(scene: Scene, name: string, [width, height, depth]: number[], at: number[], mass?: number): Mesh {
    const box = CreateBox(name, { width, height, depth }, scene);
    box.position.fromArray(at);
    box.computeWorldMatrix(true);
    if (mass !== undefined) {
        new PhysicsAggregate(box, PhysicsShapeType.BOX, { mass, restitution: 0 }, scene);
    }
    return box;
}

/** A closed room, 12 m square and 4 m high, around the origin. */
function addRoom(scene: Scene): void {
    const walls = [
        addBox(scene, "floor", [60, 1, 60], [0, -0.5, 0], 0),
        addBox(scene, "ceiling", [13, 1, 13], [0, 4.5, 0], 0),
        ...[-6.5, 6.5].map((x) => addBox(scene, "side", [1, 4, 13], [x, 2, 0], 0)),
        ...[-6.5, 6.5].map((z) => addBox(scene, "end", [13, 4, 1], [0, 2, z], 0)),
    ];
    walls.forEach((wall) => SetSurface(wall, "daub"));
}

function addPool(scene: Scene): FoleyZoneBehavior {
    const reverb: IFoleyReverb = { decay: 2, volume: 0.5 };
    const options: IFoleyZoneOptions = { liquid: true, reverb };
    const zone = new FoleyZoneBehavior(options);
    addBox(scene, "pool", [4, 1, 4], [20, 0.5, 0]).addBehavior(zone, true);
    const settings: [boolean, IFoleyReverb | null] = [zone.liquid, zone.reverb];
    [zone.liquid, zone.reverb] = [false, null];
    [zone.liquid, zone.reverb] = settings;
    new FoleyZoneBehavior({ liquid: false, reverb: null }).reverb = { decay: 0 };
    return zone;
}

function addTankards(scene: Scene): MovableSoundBehavior[] {
    return FORMS.map((form, index) => {
        const movable = new MovableSoundBehavior({ form });
        addBox(scene, "tankard", [0.2, 0.2, 0.2], [index - 2, 1 + index / 2, 3], 1).addBehavior(movable, true);
        const current: IMovableSoundOptions["form"] = movable.form;
        movable.form = current;
        return movable;
    });
}

function summary(event: FoleyEvent | null) {
    return (
        event && {
            keys: [event.kind, event.state, event.surface, event.striker].filter(Boolean).join(" "),
            nodes: [event.node?.name, event.other?.name],
            instances: [event.instanceIndex, event.otherInstanceIndex],
            speed: event.speed,
            intensity: event.intensity,
            outcome: event.sounds[0]?.outcome,
        }
    );
}

/** Plays the game through, and returns what it saw. It leaves Foley running, so that the audio can be rendered. */
export async function playAsync({ scene, character, audio, rowsFromRecordings, runAsync }: IPlatform) {
    addRoom(scene);
    const statue = addBox(scene, "Cube.014", [1, 1, 1], [-4, 0.5, -4], 0);
    statue.material = new StandardMaterial("Material.001", scene);
    const players = [0, 1].map((index) => new TransformNode(`player ${index + 1}`, scene));
    players.forEach((player, index) => player.position.set(index, 1.6, 0));

    const database = new FoleyDatabase({ surfaces: { pewter, daub }, hits: [hitRow], sounds: { bell } });
    const onChanged: Observable<typeof database> = database.onChangedObservable;
    const asked = new Set<string>();
    const blocks = (node: Node): boolean => asked.add(node.name).size > 0 && node !== statue;
    const acousticsOptions: IFoleyAcousticsOptions = { occlusion: 1, reverb: 0.5, doppler: 0, blocks };
    const bells: IFoleyRoute = { destination: audio.bells };
    const steps: IFoleyRoute = audio.outBus ? { outBus: audio.outBus } : { destination: audio.main };
    const options: IFoleyOptions = {
        databases: [database],
        destination: audio.main,
        categories: { bells, steps },
        listeners: players,
        acoustics: acousticsOptions,
    };
    const others: (IFoleyAcoustics | null)[] = [];
    for (const acoustics of [false, true]) {
        const other = await CreateFoleyAsync(scene, { acoustics, builtInSounds: false, destination: audio.main });
        others.push(other.acoustics);
        other.dispose();
    }
    const foley: Foley = await CreateFoleyAsync(scene, options);
    const events: FoleyEvent[] = [];
    const errors: string[] = [];
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error.message));
    const listeners: readonly Node[] = foley.listeners;
    foley.listeners = [];
    foley.listeners = [listeners[0]];

    const pool = addPool(scene);
    const movables = addTankards(scene);
    SetSurface(addBox(scene, "pebble", [0.2, 0.2, 0.2], [20, 2, 0], 1), "stone");
    const walker = new FootstepBehavior({ outfit: "cloth", animationGroups: [] });
    character.root.addBehavior(walker, true);
    walker.setRig({ animationGroups: character.groups, feet: character.feet });
    await foley.whenReadyAsync();
    const feet: readonly Node[] = walker.feet;
    character.groups[0].start(true);
    const outfits: (string | null)[] = [];
    for (const outfit of OUTFITS) {
        outfits.push(walker.outfit);
        await runAsync(0.4, () => (character.root.position.z += 0.015));
        walker.outfit = outfit ?? null;
    }
    walker.outfit = null;
    const audit: IFoleyAuditEntry[] = foley.audit();
    const unnamed: [Node, string | null][] = audit.map(({ node, materialName }) => [node, materialName]);

    const [muzzle, target] = [new Vector3(3, 2, 0), new Vector3(10, 2, 0)];
    const raycast: PhysicsRaycastResult = scene.getPhysicsEngine()!.raycast(muzzle, target);
    const pick: PickingInfo | null = scene.pickWithRay(new Ray(muzzle, Vector3.Forward()));
    const blow: IFoleyStrikeOptions = { striker: "metal", state: "break", speed: 5, mass: 2, node: character.root };
    const strikes: (FoleyEvent | null)[] = [
        foley.strike(raycast, { striker: "bullet", node: null }),
        foley.strike(pick, blow),
        foley.strike(null),
    ];
    const touch: IFoleyTrigger = {
        kind: "hit",
        surface: "pewter",
        position: new Vector3(0, 1, 0),
        speed: 3,
        node: statue,
        other: statue,
        instanceIndex: 2,
        otherInstanceIndex: 3,
        mass: 20,
        size: 0.5,
    };
    const heavy: FoleyEvent = foley.trigger(touch);
    const light: FoleyEvent = foley.trigger({ ...touch, mass: 0.05, size: 0.05 });

    const acoustics: IFoleyAcoustics = foley.acoustics!;
    const decay: readonly [number, number, number] = acoustics.room.decay;
    const strengths: number[] = [acoustics.occlusion, acoustics.reverb, acoustics.doppler];
    const outside = new Vector3(9, 1, 0);
    const throughWall: number = foley.audibility(heavy, outside);
    [acoustics.occlusion, acoustics.reverb, acoustics.doppler] = [0, 1, 1];
    const withoutWall: number = foley.audibility(heavy, outside);
    const filter: ((node: Node) => boolean) | undefined = acoustics.blocks;
    acoustics.blocks = filter;

    const loot: IFoleyCategory = foley.category("loot");
    loot.volume /= 2;
    loot.paused = !loot.paused;
    await runAsync(0.1);
    const whilePaused: FoleyEvent = foley.trigger(touch);
    const categories = ["loot", "steps", "props", "sounds"].map((name): [number, boolean] => [
        foley.category(name).volume,
        foley.category(name).paused,
    ]);
    foley.play("bell");
    await runAsync(0.3);

    const recordings: IFoleyRecording[] = [
        { path: "footsteps/gravel_01.wav", seconds: 0.3 },
        { path: "fanfare.wav", seconds: 2 },
    ];
    const rows: IFoleyRecordingRow[] = rowsFromRecordings(recordings, foley.databases);

    return {
        errors,
        events: events.map(summary),
        hasAcoustics: others.map((other) => other !== null),
        isObservable: onChanged === database.onChangedObservable,
        listeners: [listeners, foley.listeners].map((nodes) => nodes.map((node) => node.name)),
        pool: [pool.liquid, pool.reverb],
        forms: movables.map((movable) => movable.form),
        feet: feet.map((foot) => foot.name),
        outfits,
        unnamed: unnamed.map(([node, materialName]) => [node.name, materialName]),
        strikes: strikes.map(summary),
        triggered: [heavy, light, whilePaused].map(summary),
        acoustics: { decay: [...decay], strengths, throughWall, withoutWall, asked: [...asked] },
        categories,
        rows: rows.map(({ list, name, row }) => [LIST_LABELS[list], name ?? row.surface, row.clips?.length]),
    };
}
