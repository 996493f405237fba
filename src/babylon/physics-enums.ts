// Values of Babylon's enums, whose module would pull physics into every bundle. The types check each value.
import type {
    PhysicsMotionType,
    PhysicsPrestepType,
    PhysicsShapeType,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

export const STATIC: PhysicsMotionType.STATIC = 0;
export const ANIMATED: PhysicsMotionType.ANIMATED = 1;
export const DYNAMIC: PhysicsMotionType.DYNAMIC = 2;
export const TELEPORT: PhysicsPrestepType.TELEPORT = 1;
export const SPHERE: PhysicsShapeType.SPHERE = 0;
export const CAPSULE: PhysicsShapeType.CAPSULE = 1;
export const CONTAINER: PhysicsShapeType.CONTAINER = 5;
export const MESH: PhysicsShapeType.MESH = 6;
