import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import type { ITouchSink } from "../core/touch.js";
import type { ILiquids } from "./liquid-finder.js";

/** A section of a database that gives surfaces to exact names. */
export type SurfaceList = "materials" | "meshes";

/** A surface's name and, in words, where it came from. */
export interface IFoundSurface {
    readonly name: string;
    readonly origin: string;
    /** True if a physics shape named it. */
    readonly isShape?: boolean;
    /** True if a database's `materials` or `meshes` named it. */
    readonly isListed?: boolean;
    /** True if it comes from names, looks or physics, and not from what the game states. */
    readonly isGuess?: boolean;
}

/** The part of a node that a ray found. */
export interface ISurfacePart {
    /** The leaf shape that a physics ray hit. */
    readonly shape?: PhysicsShape;
    /** The triangle that a picking ray hit. */
    readonly faceId?: number;
}

/** What the zones say about one point. */
export interface IZoneVerdict {
    readonly surface?: IFoundSurface;
    readonly condition?: string;
    readonly reverb?: { readonly decay: number; readonly volume?: number };
}

/** Answers which surface is at a point, for steps and contacts alike. */
export interface ISurfaceFinder {
    /** The node's own surface at `point`, zones aside. `normal` points out of the node. */
    find(
        node: Node,
        instanceIndex: number,
        point?: Vector3,
        normal?: Vector3,
        part?: ISurfacePart,
    ): IFoundSurface | null;
    /** Null outside every zone. */
    zonesAt(point: Vector3): IZoneVerdict | null;
    /** The liquids as they are now; null in a scene that has none. */
    liquids?(): ILiquids | null;
}

/** What the wiring gives each detector. */
export interface IDetectorContext {
    readonly sink: ITouchSink;
    readonly surfaces: ISurfaceFinder;
    readonly unitsPerMeter: number;
    /** Foley's own. */
    condition(): string | null;
    /** Tells the game of a fault, once however often it recurs, without throwing into its frame. */
    readonly reportError: (error: unknown) => void;
}
