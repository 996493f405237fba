import * as v from "valibot";

import { RECIPE_MODELS, RECIPE_PARAMETERS } from "../../core/recipe.js";
import { UNREADABLE } from "./faults.js";
import type { IFoleyAttenuation, IFoleyClip } from "./format.js";
import { FORMAT_VERSION, MAX_RANGE_NAMES } from "./limits.js";
import { countRangeNames, MISTYPED_RANGE } from "./name-ranges.js";
import { expected, integer, list, number, oneOf, span, tuple } from "./schema-parts.js";
import type { IContainers, Schema } from "./schema-parts.js";
import { KEYS } from "./tables.js";

const MAX_VARIANTS = 64;

function text(what: string): v.GenericSchema<string> {
    return v.pipe(
        v.string(expected(`${what} in quotes`)),
        v.regex(/\S/, `${what} cannot be empty: fill it in, or leave it out.`),
        v.check((value) => !value.includes("\uFFFD"), UNREADABLE),
    );
}

/** A rule across the fields of an object, which is tried once each field is valid. */
function rule<Value>(schema: Schema, holds: (value: Value) => boolean, message: string): Schema {
    return v.pipe(
        schema,
        v.rawCheck(({ dataset, addIssue }) => {
            if (dataset.typed && !holds(dataset.value as Value)) {
                addIssue({ message });
            }
        }),
    );
}

function createPathSchema(mostNames: number, tooMany: () => string): Schema {
    return v.pipe(
        text("a path"),
        v.check(
            (url) => !/\p{Cc}/u.test(url),
            "the path holds a control character or a single backslash: part folders with / or \\\\.",
        ),
        v.check((url) => !/^[a-z]:[\\/]/i.test(url), "a browser cannot read a drive: write the path from this file."),
        v.check((url) => !MISTYPED_RANGE.test(url), "write a range with two dots and no spaces, as in {000..004}."),
        v.check((url) => countRangeNames(url) <= mostNames, tooMany),
    );
}

/** Adds the rules across the fields of a clip. */
function withClipRules(clip: Schema): Schema {
    clip = rule<IFoleyClip>(clip, ({ url, synth }) => !url !== !synth, 'give a clip either "url" or "synth".');
    clip = rule<IFoleyClip>(clip, ({ start = 0, end = Infinity }) => start < end, '"end" must come after "start".');
    clip = rule<IFoleyClip>(
        clip,
        ({ start = 0, end = Infinity, loopStart = start, loopEnd = end }) =>
            start >= end || (start <= loopStart && loopStart < loopEnd && loopEnd <= end),
        '"loopEnd" must come after "loopStart", and both lie from "start" to "end".',
    );
    clip = rule<IFoleyClip>(
        clip,
        ({ synth, loopStart, loopEnd }) => !synth || (loopStart ?? loopEnd) === undefined,
        'only a recording has loop points: remove them, or give "url".',
    );
    return clip;
}

/** The shape of a database file. Rules that compare one row or name with another are in validate.ts. */
export function createSchema({ object, named, either }: IContainers): Schema {
    const fields = (optional: Record<string, Schema>, required: Record<string, Schema> = {}): Schema =>
        object({
            ...required,
            ...Object.fromEntries(Object.entries(optional).map(([key, schema]) => [key, v.optional(schema)])),
        });
    const name = text("a name");
    const names = list(name);
    const flag = v.boolean(expected("true or false, without quotes"));
    const fraction = number(0, 1);
    const range = (bound: Schema): Schema => either(bound, span(bound));
    const bands = (bound: Schema): Schema => either(bound, tuple(bound, 3, "[250 Hz, 1 kHz, 4 kHz]"));
    const volume = range(number(0));
    const pitch = range(number(0.01, 100));

    const parameters = Object.fromEntries(
        Object.entries(RECIPE_PARAMETERS).map(([key, { min, max }]) => [key, number(min, max)]),
    );
    const path = createPathSchema(
        MAX_RANGE_NAMES,
        () => `the range gives more than ${MAX_RANGE_NAMES.toLocaleString("en")} names: narrow it.`,
    );
    const clip = fields({
        url: path,
        synth: fields(parameters, { model: oneOf(RECIPE_MODELS) }),
        variants: integer(1, MAX_VARIANTS),
        volume,
        pitch,
        weight: number(0),
        speed: span(number(0)),
        mass: span(number(0)),
        strikerHardness: span(number(0, 1)),
        start: number(0),
        end: number(0),
        loopStart: number(0),
        loopEnd: number(0),
        slice: oneOf(["auto"]),
    });
    const clipSet = {
        clips: list(either(path, withClipRules(clip))),
        pick: oneOf(["random", "in-order"]),
        volume,
        pitch,
        attenuation: name,
        concurrency: name,
        category: name,
    };
    const sound = fields(clipSet);
    const particle = fields({ scale: number(0), rotation: tuple(number(), 3, "[x, y, z]") }, { name });
    const decal = fields({ size: tuple(number(0), 3, "[width, length, depth]"), lifeSpan: number(0) }, { name });
    const table = list(
        fields({
            ...Object.fromEntries(KEYS.map((key) => [key, name])),
            ...clipSet,
            silent: flag,
            overlay: flag,
            replaces: flag,
            massGain: fraction,
            loop: flag,
            lift: sound,
            particle: either(name, particle),
            decal: either(name, decal),
            actions: names,
            tags: names,
        }),
    );
    const settings = { volume, fallback: flag, synth: fields(parameters) };
    const settingsByName = named(fields(settings));
    const attenuation = rule<IFoleyAttenuation>(
        fields({ minDistance: number(0), maxDistance: number(0), rolloff: number(0) }),
        ({ minDistance = 0, maxDistance = Infinity }) => minDistance <= maxDistance,
        '"minDistance" is beyond "maxDistance": swap the two.',
    );
    const strike = createPathSchema(1, () => "a surface has one recording: name one file, not a range.");
    const steal = oneOf(["oldest", "quietest", "farthest", "none"]);

    return fields({
        $schema: text("a URL"),
        version: integer(1, FORMAT_VERSION),
        matchParentStates: flag,
        order: v.pipe(
            tuple(oneOf(KEYS), KEYS.length, `all of ${KEYS.join(", ")}`),
            v.check((order) => new Set(order).size === order.length, "name each key once."),
        ),
        surfaces: named(
            fields({
                tags: names,
                hardness: fraction,
                roughness: fraction,
                density: number(10, 25_000),
                stiffness: number(0.001, 1200),
                lossFactor: number(0, 0.3),
                minWall: number(0.0001, 1),
                recording: either(strike, fields({ size: number(0.001, 100) }, { url: strike })),
                absorption: bands(fraction),
                transmissionLoss: bands(number(0, 200)),
                match: names,
                things: names,
                fallback: flag,
            }),
        ),
        materials: named(name),
        meshes: named(name),
        states: settingsByName,
        conditions: settingsByName,
        strikers: named(fields({ ...settings, hardness: fraction })),
        attenuations: named(attenuation),
        concurrencies: named(fields({ max: integer(0), steal, minInterval: number(0), priority: number() })),
        steps: table,
        hits: table,
        slides: table,
        rolls: table,
        sounds: named(sound),
    });
}
