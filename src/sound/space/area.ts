import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { ILocation, Listeners } from "./listeners.js";

/** The shape of a sound that is spread over meshes. */
export interface IArea {
    /** Its node's place in world space, which moves only when the area does. */
    readonly origin: Vector3;
    /** Moves `position` to the point that is nearest to a listener. */
    locate(listeners: Listeners, position: Vector3): void;
    /** Smooths and widens the direction of that point. `time` is the scene's, in seconds. */
    spread(location: ILocation, time: number): void;
}
