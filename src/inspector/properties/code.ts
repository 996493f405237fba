import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { marks } from "../../babylon/marks.js";
import type { DatabaseSource } from "../../sound/database/load.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { tagOf } from "../../scene/set-surface.js";
import { addressOf, FIND_CODE, LISTS, type Item } from "./address.js";
import { readOption, type Option } from "./options.js";
import { ROLES } from "./roles.js";
import { behaviorsOf } from "./selection.js";
import { DRIVEN } from "./tuning.js";

/** Writes the call of `find` for a node, a material or a clip. */
type Finder = (item: Item) => string;

/**
 * A TypeScript module whose function gives a fresh scene all of this one's tuning. It changes the game's own behaviors
 * where there are any, so that functions, controllers and database objects stay. Null if nothing is tuned.
 */
export function writeCode(diagnostics: Diagnostics): string | null {
    const { scene } = diagnostics;
    const find = createFinder(scene);
    const imports = new Set<string>();
    const block = (name: string, target: Node | Material, lines: string[]): string[] => {
        const tag = tagOf(target);
        if (typeof tag === "string" || tag === null) {
            imports.add("SetSurface");
            lines.unshift(`SetSurface(${name}, ${literal(tag)});`);
        }
        return lines.length > 0 ? [`for (const ${name} of ${find(target)}) {`, ...indent(lines), "}"] : [];
    };
    const body = [
        ...mixLines(diagnostics, imports),
        ...scene.materials.flatMap((material) => block("material", material, [])),
        ...scene.getNodes().flatMap((node) => block("node", node, behaviorLines(node, imports))),
    ];
    if (body.length === 0) {
        return null;
    }
    return [
        'import type { Scene } from "@babylonjs/core/scene.js";',
        ...(imports.size > 0 ? [`import { ${[...imports].sort().join(", ")} } from "babylon-foley";`] : []),
        "",
        "/** Call once the scene has loaded, and has its Foley and its behaviors. */",
        "export function applyFoleyTuning(scene: Scene): void {",
        ...indent(body),
        "}",
        "",
        ...(body.at(-1) === "}" ? [FIND_CODE] : []),
    ].join("\n");
}

function indent(lines: readonly string[]): string[] {
    return lines.map((line) => `    ${line}`);
}

function mixLines(diagnostics: Diagnostics, imports: Set<string>): string[] {
    const { volume, categories, strengths } = diagnostics.changedMix();
    const lines = [
        ...(volume === null ? [] : [`foley.volume = ${volume};`]),
        ...categories.map(([name, gain]) => `foley.category(${literal(name)}).volume = ${gain};`),
        ...strengths.map(([key, value]) => `foley.acoustics!.${key} = ${value};`),
    ];
    if (lines.length > 0) {
        imports.add("GetFoley");
        lines.unshift("const foley = GetFoley(scene)!;");
    }
    return lines;
}

function behaviorLines(node: Node, imports: Set<string>): string[] {
    const find = createFinder(node.getScene(), node);
    const behaviors = behaviorsOf(node);
    return ROLES.flatMap(({ role, type, name, options, registry }) => {
        const behavior = behaviors[role];
        const existing = `node.getBehaviorByName(${literal(name)})`;
        if (!behavior) {
            const wasRemoved = marks.get(node)?.[registry.key] === false;
            return wasRemoved ? [`const ${role} = ${existing};`, `if (${role}) node.removeBehavior(${role});`] : [];
        }
        imports.add(type);
        return [
            `const ${role} = (${existing} as ${type} | null) ?? new ${type}({});`,
            `node.addBehavior(${role}, true);`,
            ...assignments(role, behavior, options),
            ...("databases" in behavior ? [databasesLine(role, behavior.databases)] : []),
            ...("marks" in behavior ? [...rigLines(behavior, find), ...footfallLines(behavior, find)] : []),
        ];
    });
}

/** `<` is escaped for code that is pasted into a page's script, and line separators for editors. */
function literal(value: unknown): string {
    const escape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const isJson = typeof value === "string" || typeof value === "object";
    return isJson ? JSON.stringify(value).replace(/[<\u2028\u2029]/g, escape) : String(value);
}

/** `owner` is the node whose feet and clips are to be found. */
function createFinder(scene: Scene, owner?: Node): Finder {
    return (item) => {
        const address = addressOf(item, scene, owner);
        if (!address) {
            // A walker may still hold a clip that has left the scene.
            return "([] as never[])";
        }
        const { list, name, index, count, span, at } = address;
        const clues = [
            ...(count > 1 ? [`index: ${index}, count: ${count}, span: ${span}`] : []),
            ...(at && list === "nodes" ? [`at: [${at.join(", ")}]`] : []),
        ];
        return `find(${LISTS[list].code}, ${literal(name)}${clues.length > 0 ? `, { ${clues.join(", ")} }` : ""})`;
    };
}

/** Defaults are written too, as the game's own code may set an option that the designer has set back. */
function assignments(role: string, behavior: object, options: readonly Option[]): string[] {
    return options.flatMap(({ key, type }) => {
        const value = readOption(behavior, key);
        const isDriven = DRIVEN.includes(`${role}.${key}`);
        // The type of `runSpeed` has no null.
        const isUnset = value === null && (isDriven || key === "runSpeed");
        if (type === "code" || typeof value === "function" || isUnset) {
            return [];
        }
        return `${role}.${key} = ${literal(value)};${isDriven ? " // Leave out if the game sets it as it plays." : ""}`;
    });
}

function databasesLine(role: string, sources: readonly DatabaseSource[]): string {
    let objects = 0;
    const written = sources.map((source) =>
        typeof source === "string"
            ? literal(source)
            : `...${role}.databases.filter((source) => typeof source !== "string").slice(${objects}, ${++objects})`,
    );
    return `${role}.databases = [${written.join(", ")}];`;
}

function rigLines({ groups, namedFeet }: FootstepBehavior, find: Finder): string[] {
    const list = (key: string, items: readonly string[] = []): string[] =>
        items.length > 0 ? [`${key}: [`, ...indent(items.map((item) => `${item},`)), "],"] : [];
    const feet = namedFeet?.map((foot) => (typeof foot === "string" ? literal(foot) : `...${find(foot)}`));
    const clips = groups.map((group) => `...${find(group)}`);
    const options = [...list("animationGroups", clips), ...list("feet", feet)];
    return options.length > 0 ? ["walker.setRig({", ...indent(options), "});"] : ["walker.setRig({});"];
}

function footfallLines(walker: FootstepBehavior, find: Finder): string[] {
    return [...walker.marks].flatMap(([group, footfalls]) => {
        const items = footfalls?.map(
            ({ frame, foot }) => `{ frame: ${frame}${foot ? `, foot: ${find(foot)}[0]` : ""} },`,
        );
        const call = items
            ? ["walker.setFootfalls(clip, [", ...indent(items), "]);"]
            : ["walker.setFootfalls(clip, null);"];
        return [`for (const clip of ${find(group)}) {`, ...indent(call), "}"];
    });
}
