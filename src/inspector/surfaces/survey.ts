import { isStandInMaterial } from "../../babylon/given-names.js";
import { entryOf } from "../../core/collections.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { IUntaggedPart } from "../../features/levels/audit.js";
import { hasGeometry } from "../../scene/nodes.js";
import type { SurfaceList } from "../../scene/surface-finder.js";
import { areaOf, type MeshPart } from "../mesh-parts.js";

interface IMeasuredPart extends IUntaggedPart {
    /** Null for a body without a mesh. */
    readonly shape: MeshPart | null;
    /** Square metres. */
    readonly area: number;
}

/** All the materials, or all the meshes, of one name: the database cannot tell namesakes apart. */
export interface ISurveyItem {
    readonly list: SurfaceList;
    readonly name: string;
    /** Square metres. */
    readonly area: number;
    /** Largest first. */
    readonly parts: readonly IMeasuredPart[];
}

/** The materials that the scene leaves to a database or a guess, and such meshes as have no material. Largest first. */
export function surveyOf(diagnostics: Diagnostics): ISurveyItem[] {
    const parts = diagnostics.untaggedParts().map((part) => {
        const shape = part.subMesh ?? (hasGeometry(part.node) ? part.node : null);
        return { ...part, shape, area: shape ? areaOf(shape) / diagnostics.unitsPerMeter ** 2 : 0 };
    });
    return group(parts.sort(byArea), ({ materialName }) =>
        materialName && !isStandInMaterial(materialName) ? "materials" : "meshes",
    );
}

/** A material's meshes, for one that covers several stuffs, as a palette or an atlas does. */
export function meshesOf({ parts }: ISurveyItem): ISurveyItem[] {
    return group(parts, () => "meshes");
}

function group(parts: readonly IMeasuredPart[], listOf: (part: IMeasuredPart) => SurfaceList): ISurveyItem[] {
    const items = new Map<string, ISurveyItem & { area: number; parts: IMeasuredPart[] }>();
    for (const part of parts) {
        const list = listOf(part);
        const name = String(list === "materials" ? part.materialName : part.node.name);
        const item = entryOf(items, `${list} ${name}`, () => ({ list, name, area: 0, parts: [] }));
        item.area += part.area;
        item.parts.push(part);
    }
    return [...items.values()].sort(byArea);
}

function byArea(a: { area: number }, b: { area: number }): number {
    return b.area - a.area;
}
