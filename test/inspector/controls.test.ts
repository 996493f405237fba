import { readFileSync } from "node:fs";

import { TABLES } from "../../src/sound/database/tables.js";
import * as controls from "../../src/inspector/database/controls.js";

// Another test holds this file to the validator's schema.
const { properties, definitions } = JSON.parse(readFileSync("assets/foley.schema.json", "utf8"));
const { LEVELS, PLAYBACK, SETTINGS, FALLBACK } = controls;

/** Fields that hold other objects, each of which has its own view, and its own line below. */
const nested = (...names) => Object.fromEntries(names.map((name) => [name, true]));
const clipSet = { ...LEVELS, ...PLAYBACK, ...nested("clips") };
const name = { ...FALLBACK, ...nested("synth") };
const shown = {
    // `$schema` and `version` describe the file, and set nothing. The Surfaces tab edits `materials` and `meshes`.
    File: {
        ...controls.SEARCH,
        ...SETTINGS,
        ...nested(...TABLES, "sounds", "materials", "meshes", "$schema", "version"),
    },
    Row: {
        ...clipSet,
        ...controls.ROW_KEYS,
        ...controls.SILENCE,
        ...controls.STEP_ROW,
        ...controls.CONTACT_ROW,
        ...controls.GAMEPLAY,
        ...nested("lift", "particle", "decal"),
    },
    ClipSet: clipSet,
    Clip: { ...controls.CLIP, ...controls.RECORDING, ...controls.TAKES, ...nested("synth") },
    Recipe: { ...controls.MODEL, ...Object.assign({}, ...controls.MODEL.model.choices.map(controls.recipeControls)) },
    RecipeChanges: controls.recipeControls(),
    Particle: controls.PARTICLE,
    Decal: controls.DECAL,
    SurfaceSettings: { ...SETTINGS.surfaces, ...FALLBACK },
    // One control shows both.
    SurfaceRecording: { url: SETTINGS.surfaces.recording, size: SETTINGS.surfaces.recording },
    NameSettings: { ...SETTINGS.states, ...name },
    StrikerSettings: { ...SETTINGS.strikers, ...name },
    Attenuation: SETTINGS.attenuations,
    Concurrency: SETTINGS.concurrencies,
};

test.each(Object.entries({ File: { properties }, ...definitions }))(
    "every field of %s has a control",
    (type, schema) => {
        expect(Object.keys(shown[type] ?? {}).sort()).toEqual(Object.keys(schema.properties).sort());
        for (const [key, { choices }] of Object.entries(shown[type]).filter(([, control]) => control.choices)) {
            expect(choices).toEqual(schema.properties[key].enum);
        }
    },
);
