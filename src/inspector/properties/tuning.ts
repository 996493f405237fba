import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import type { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { SetSurface, tagOf } from "../../scene/set-surface.js";
import type { DatabaseSource } from "../../sound/database/load.js";
import { addressOf, findAt, type IAddress, type Item } from "./address.js";
import { readOption } from "./options.js";
import { type IRole, ROLES } from "./roles.js";
import { behaviorsOf } from "./selection.js";

/**
 * What the Inspector can set on a node or a material, as plain data: `surface`; `mover`, for whether it has that
 * behavior; `mover.volume`; and so on. It is kept in designers' browsers, so its keys must keep their meanings.
 */
export type Tuning = Record<string, unknown>;

interface IRig {
    readonly clips: IAddress[];
    readonly feet?: (string | IAddress)[];
}

type Footfalls = { clip: IAddress; marks: { frame: number; foot?: IAddress | null }[] }[];

/** A game sets these as it is played. */
export const DRIVEN = ["walker.state", "walker.desiredSpeed"];

/** The addresses of each walker's feet and clips. Each is taken once, or a foot that moves would seem an edit. */
const partAddresses = new WeakMap<Node, WeakMap<Item, IAddress | null>>();

/** Leaves out what only code can give: functions, controllers and database objects. */
export function readTuning(target: Node | Material): Tuning {
    const tuning: Tuning = { surface: tagOf(target) ?? null };
    if (target instanceof Node) {
        const behaviors = behaviorsOf(target);
        for (const { role, options } of ROLES) {
            const behavior = behaviors[role];
            tuning[role] = !!behavior;
            for (const { key } of behavior ? options.filter(({ type }) => type !== "code") : []) {
                tuning[`${role}.${key}`] = readOption(behavior!, key);
            }
            if (behavior && "databases" in behavior) {
                tuning[`${role}.databases`] = behavior.databases.map((url) => (typeof url === "string" ? url : null));
            }
        }
        Object.assign(tuning, behaviors.walker && readRig(target, behaviors.walker));
    }
    return Object.fromEntries(
        Object.entries(tuning).filter(([key, value]) => typeof value !== "function" && !DRIVEN.includes(key)),
    );
}

/** Sets the keys that `tuning` has. False, with nothing changed, if a foot or a clip that it names is not found. */
export function applyTuning(target: Node | Material, tuning: Tuning): boolean {
    const setRig = target instanceof Node ? prepareRig(target, tuning) : undefined;
    if (setRig === null) {
        return false;
    }
    if ("surface" in tuning) {
        SetSurface(target, tuning.surface as string | null);
    }
    if (target instanceof Node) {
        ROLES.forEach((role) => applyRole(target, role, tuning));
        const { walker } = behaviorsOf(target);
        if (walker) {
            setRig?.(walker);
        }
    }
    return true;
}

function applyRole(node: Node, { role, options, create }: IRole, tuning: Tuning): void {
    let behavior = behaviorsOf(node)[role];
    if (behavior && tuning[role] === false) {
        node.removeBehavior(behavior);
        return;
    }
    if (!behavior && tuning[role]) {
        node.addBehavior((behavior = create()), true);
    }
    if (!behavior) {
        return;
    }
    for (const { key } of options.filter(({ key }) => `${role}.${key}` in tuning)) {
        Reflect.set(behavior, key, tuning[`${role}.${key}`]);
    }
    const urls = tuning[`${role}.databases`] as (string | null)[] | undefined;
    if (urls && "databases" in behavior) {
        const objects = behavior.databases.filter((source) => typeof source !== "string");
        behavior.databases = [...urls.flatMap<DatabaseSource>((url) => url ?? objects.splice(0, 1)), ...objects];
    }
}

function readRig(node: Node, { groups, namedFeet, marks }: FootstepBehavior): Tuning {
    const known = entryOf(partAddresses, node, () => new WeakMap<Item, IAddress | null>());
    const address = (item: Item): IAddress | null => entryOf(known, item, () => addressOf(item, node.getScene(), node));
    const rig: IRig = {
        clips: groups.flatMap((group) => address(group) ?? []),
        feet: namedFeet?.flatMap((foot) => (typeof foot === "string" ? foot : (address(foot) ?? []))),
    };
    const footfalls: Footfalls = [...marks].flatMap(([group, list]) => {
        const clip = list && address(group);
        return clip ? { clip, marks: list.map(({ frame, foot }) => ({ frame, foot: foot && address(foot) })) } : [];
    });
    return { "walker.rig": rig, "walker.footfalls": footfalls };
}

/** Finds the feet and clips that `tuning` names, and gives a function that sets them. Null if one is not found. */
function prepareRig(node: Node, tuning: Tuning): ((walker: FootstepBehavior) => void) | null {
    let isWhole = true;
    const find = <Found extends Item>(address: IAddress): Found => {
        const found = findAt(address, node.getScene(), node);
        isWhole &&= !!found;
        return found as Found;
    };
    const kept = tuning["walker.rig"] as IRig | undefined;
    const rig = kept && {
        animationGroups: kept.clips.map((clip) => find<AnimationGroup>(clip)),
        feet: kept.feet?.map((foot) => (typeof foot === "string" ? foot : find<Node>(foot))),
    };
    const footfalls = (tuning["walker.footfalls"] as Footfalls | undefined)?.map(({ clip, marks }) => ({
        group: find<AnimationGroup>(clip),
        marks: marks.map(({ frame, foot }) => ({ frame, foot: foot ? find<Node>(foot) : undefined })),
    }));
    const set = (walker: FootstepBehavior): void => {
        if (rig) {
            walker.setRig(rig);
        }
        if (footfalls) {
            walker.marks.forEach((_, group) => walker.setFootfalls(group, null));
            footfalls.forEach(({ group, marks }) => walker.setFootfalls(group, marks));
        }
    };
    return isWhole ? set : null;
}
