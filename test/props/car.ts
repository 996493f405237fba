// A sprung car, built as in Babylon's car playground. It faces +x.
import {
    PhysicsConstraintAxis as Axis,
    PhysicsConstraintMotorType as Motor,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { Physics6DoFConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

import { vector } from "../support/world.js";

export const WHEEL_RADIUS = 0.4;

const locked = (axis) => ({ axis, minLimit: 0, maxLimit: 0 });
const FRAME = { axisA: vector(1), axisB: vector(1), perpAxisA: vector(0, 1), perpAxisB: vector(0, 1) };

function join(world, parent, child, pivotA, limits) {
    const joint = new Physics6DoFConstraint({ ...FRAME, pivotA, pivotB: vector() }, limits, world.scene);
    parent.addConstraint(child, joint);
    return joint;
}

function addCorner(world, chassis, shape, x, z) {
    const place = vector(x, WHEEL_RADIUS, z);
    const axle = world.addBox("axle", vector(0.3, 0.3, 0.3), place, { mass: 100 });
    const options = { mass: 100, friction: 1 };
    const wheel =
        shape === "sphere"
            ? world.addBall("wheel", WHEEL_RADIUS, place, options)
            : world.addCylinder("wheel", WHEEL_RADIUS, 0.3, place, options);
    for (const body of [chassis, axle, wheel]) {
        body.shape.filterMembershipMask = 2;
        body.shape.filterCollideMask = ~2;
    }
    const isFront = x > 0;
    const strut = join(world, chassis, axle, vector(x, -0.4, z), [
        ...[Axis.LINEAR_X, Axis.LINEAR_Z, Axis.ANGULAR_Z].map(locked),
        { axis: Axis.LINEAR_Y, minLimit: -0.03, maxLimit: 0.03, stiffness: 100_000, damping: 5000 },
        { axis: Axis.ANGULAR_X, minLimit: -0.01, maxLimit: 0.01 },
        isFront ? { axis: Axis.ANGULAR_Y, minLimit: -0.6, maxLimit: 0.6 } : locked(Axis.ANGULAR_Y),
    ]);
    const hub = join(world, axle, wheel, vector(), [Axis.LINEAR_DISTANCE, Axis.ANGULAR_X, Axis.ANGULAR_Y].map(locked));
    hub.setAxisMotorType(Axis.ANGULAR_Z, Motor.VELOCITY);
    if (isFront) {
        strut.setAxisMotorType(Axis.ANGULAR_Y, Motor.POSITION);
        strut.setAxisMotorMaxForce(Axis.ANGULAR_Y, 30_000_000);
    }
    return { wheel, hub, strut, isFront };
}

/** `shape` is that of its wheels: "cylinder" or "sphere". */
export function addCar(world, shape) {
    const chassis = world.addBox("chassis", vector(3.6, 0.4, 1.6), vector(0, WHEEL_RADIUS + 0.4, 0), { mass: 1000 });
    const corners = [1.3, -1.3].flatMap((x) => [1, -1].map((z) => addCorner(world, chassis, shape, x, z)));
    return {
        chassis,
        wheels: corners.map(({ wheel }) => wheel),
        /** Metres per second at the tyres, and newton metres on each wheel. */
        drive(speed, torque = 400) {
            for (const { hub } of corners) {
                hub.setAxisMotorMaxForce(Axis.ANGULAR_Z, torque);
                hub.setAxisMotorTarget(Axis.ANGULAR_Z, -speed / WHEEL_RADIUS);
            }
        },
        /** Radians. */
        steer(angle) {
            for (const { strut } of corners.filter(({ isFront }) => isFront)) {
                strut.setAxisMotorTarget(Axis.ANGULAR_Y, angle);
            }
        },
    };
}
