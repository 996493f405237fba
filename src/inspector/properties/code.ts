import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Node } from "@babylonjs/core/node.js";

import type { DatabaseSource } from "../../database/load.js";
import type { FootstepBehavior } from "../../footsteps/footstep-behavior.js";
import { tagOf } from "../../world/set-surface.js";
import { MOVER_OPTIONS, WALKER_OPTIONS, ZONE_OPTIONS, type Option } from "./options.js";
import { behaviorsOf } from "./selection.js";

const CLASSES = { mover: "MovableSoundBehavior", walker: "FootstepBehavior", zone: "FoleyZoneBehavior" } as const;
const OPTIONS = { mover: MOVER_OPTIONS, walker: WALKER_OPTIONS, zone: ZONE_OPTIONS };

/**
 * A TypeScript module whose function gives the same node or material, in a fresh scene, its present tuning. It changes
 * the game's own behavior where there is one, so that functions, controllers and database objects stay. Null if
 * nothing is tuned.
 */
export function writeCode(target: Node | Material): string | null {
    const imports: string[] = [];
    const lines: string[] = [];
    const name = target instanceof Node ? "node" : "material";
    const tag = tagOf(target);
    if (typeof tag === "string" || tag === null) {
        imports.push("SetSurface");
        lines.push(`SetSurface(${name}, ${literal(tag ?? null)});`);
    }
    const behaviors = target instanceof Node ? behaviorsOf(target) : {};
    for (const role of ["mover", "walker", "zone"] as const) {
        const behavior = behaviors[role];
        if (behavior) {
            imports.push(CLASSES[role]);
            const walker = role === "walker" ? behaviors.walker : undefined;
            const rig = walker ? rigLines(walker) : [];
            lines.push(
                "",
                `const ${role} =`,
                `    (node.getBehaviorByName(${literal(behavior.name)}) as ${CLASSES[role]} | null) ??`,
                ...(rig.length > 0
                    ? [`    new ${CLASSES[role]}({`, ...rig, "    });"]
                    : [`    new ${CLASSES[role]}({});`]),
                `node.addBehavior(${role}, true);`,
                ...assignments(role, behavior, OPTIONS[role]),
                ...("databases" in behavior ? [databasesLine(role, behavior.databases)] : []),
                ...(walker ? footfallLines(walker) : []),
            );
        }
    }
    if (imports.length === 0) {
        return null;
    }
    const found = target instanceof Node ? findNode(target) : find("materials", target.getScene().materials, target);
    return [
        'import type { Scene } from "@babylonjs/core/scene.js";',
        `import { ${imports.sort().join(", ")} } from "babylon-foley";`,
        "",
        "/** Call once the scene has loaded and has its behaviors. */",
        "export function applyFoleyTuning(scene: Scene): void {",
        ...[`const ${name} = ${found};`, ...lines].map((line) => line && `    ${line}`),
        "}",
        "",
    ].join("\n");
}

/** `<` is escaped for code that is pasted into a page's script, and line separators for editors. */
function literal(value: unknown): string {
    const escape = (letter: string): string => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const isJson = typeof value === "string" || typeof value === "object";
    return isJson ? JSON.stringify(value).replace(/[<\u2028\u2029]/g, escape) : String(value);
}

/** Names need not be unique: among namesakes, the order in the scene tells which. */
function find<Item extends { name: string }>(list: string, items: readonly Item[], item: Item): string {
    const index = items.filter(({ name }) => name === item.name).indexOf(item);
    const test = `({ name }) => name === ${literal(item.name)}`;
    return index > 0 ? `scene.${list}.filter(${test})[${index}]!` : `scene.${list}.find(${test})!`;
}

function findNode(node: Node): string {
    const scene = node.getScene();
    return scene.getNodeByName(node.name) === node
        ? `scene.getNodeByName(${literal(node.name)})!`
        : find("getNodes()", scene.getNodes(), node);
}

function findClip(group: AnimationGroup): string {
    return find("animationGroups", group.getScene().animationGroups, group);
}

/** Defaults too: the game may have set what the designer set back. */
function assignments(role: string, behavior: object, options: readonly Option[]): string[] {
    return options.flatMap(({ key, type }) => {
        const value: unknown = Reflect.get(behavior, key);
        // A game drives these as it is played: a value caught in passing would pin them.
        const isDriven = role === "walker" && (key === "state" || key === "desiredSpeed");
        if (type === "code" || typeof value === "function" || (isDriven && value === null)) {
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

/** The options that only the constructor takes. */
function rigLines({ groups, namedFeet }: FootstepBehavior): string[] {
    const list = (key: string, items: readonly string[] = []): string[] =>
        items.length > 0 ? [`${key}: [`, ...items.map((item) => `    ${item},`), "],"] : [];
    const feet = namedFeet?.map((foot) => (typeof foot === "string" ? literal(foot) : findNode(foot)));
    return [...list("animationGroups", groups.map(findClip)), ...list("feet", feet)].map((line) => `        ${line}`);
}

function footfallLines(walker: FootstepBehavior): string[] {
    return [...walker.marks].flatMap(([group, marks]) =>
        marks
            ? [
                  `walker.setFootfalls(${findClip(group)}, [`,
                  ...marks.map(
                      ({ frame, foot }) => `    { frame: ${frame}${foot ? `, foot: ${findNode(foot)}` : ""} },`,
                  ),
                  "]);",
              ]
            : `walker.setFootfalls(${findClip(group)}, null);`,
    );
}
