// What detectors know of liquids. The code is in `features/liquids/`, which only `FoleyZoneBehavior` imports.
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { ITouchSide, ITouchSink, Touch } from "../core/touch.js";
import type { Body } from "./bodies/body.js";
import type { PhysicsStep } from "./bodies/step.js";

/** A scene's liquid zones. */
export interface ILiquids {
    /** How far a sound at the point is muffled, from 0 to 1. That of a node is clear while its meshes stick out. */
    mufflingAt(point: Vector3, node?: Node | null): number;
    /** The splash that a body made in this step, if any. `struck` is where it hit something in the step. */
    splashOf(prop: IFloater, step: PhysicsStep, struck?: Vector3): Touch | null;
    /** Where a ray from outside first passes into a liquid. `end` is the node that stopped it, if any. */
    entryOf(from: Vector3, to: Vector3, end?: Node): ILiquidEntry | null;
    createWader(side: ITouchSide, sink: ITouchSink): IWader;
}

/** Where a ray passed into a liquid. `node` is the zone's. */
export interface ILiquidEntry extends Pick<Touch, "surface" | "surfaceFound"> {
    readonly node: Node;
    readonly instanceIndex: number;
    readonly point: Vector3;
    readonly normal: Vector3;
}

/** A body that moves. */
export interface IFloater {
    readonly body: Body;
    readonly side: ITouchSide;
    /** True in its first step, and the first after a teleport. */
    readonly isNew: boolean;
}

/** Where a walker is. Lengths are in scene units. */
export interface IWadingStance {
    readonly soles: Vector3;
    /** Scene units per metre, times the walker's scale. */
    readonly unit: number;
}

/** Follows one walker through liquids. */
export interface IWader {
    readonly isSwimming: boolean;
    /** True where the walker neither jumps nor lands. */
    readonly isBuoyed: boolean;
    /**
     * @param gap Scene units from the soles down to the ground.
     * @param speed Metres per second; null for a walker that was put there, and so makes no splash.
     */
    advance(seconds: number, stance: IWadingStance, gap: number, speed: number | null): void;
    /** Turns a step on the ground into what it is in the liquid, or with wet feet. */
    soak(step: Touch, own: { state: string | null; condition: string | null }): void;
    /** A step was taken. */
    drip(): void;
}
