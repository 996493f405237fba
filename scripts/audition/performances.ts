// Short scenes that play the built-in sounds through the whole library, as a game would.
import { OfflineAudioContext } from "node-web-audio-api";

import {
    CreateFoleyAsync,
    MovableSoundBehavior,
    SetSurface,
    type Foley,
    type IFoleyDatabaseJson,
    type IFoleyTrigger,
} from "../../src/index.js";
import { RATE } from "../../test/support/signals.js";
import { cube, STATIC, vector, World } from "../../test/support/world.js";

export const SECONDS = 3.6;
const FPS = 60;
/** Frames between the six variants of a one-shot: a walking pace. */
const BEAT = 33;

/** Sets a scene up, and returns what happens before each frame. */
export type Performance = (world: World, foley: Foley, surface: string | undefined) => (frame: number) => void;

export async function renderAsync(
    perform: Performance,
    surface: string | undefined,
    databases: IFoleyDatabaseJson[] = [],
): Promise<Float32Array> {
    const world = new World();
    world.camera.position = vector(0, 1, 0);
    const audioContext = new OfflineAudioContext(1, SECONDS * RATE, RATE);
    const beforeFrame = perform(world, await CreateFoleyAsync(world.scene, { audioContext, databases }), surface);
    for (let frame = 0; frame < SECONDS * FPS; frame++) {
        beforeFrame(frame);
        world.step(1 / FPS);
    }
    world.dispose();
    return (await audioContext.startRendering()).getChannelData(0).slice();
}

export function repeat(touchOf: (turn: number) => Omit<IFoleyTrigger, "position">): Performance {
    return (_, foley, surface) => (frame) => {
        if (frame % BEAT === 3 && frame < 6 * BEAT) {
            foley.trigger({ surface, position: vector(), ...touchOf(Math.floor(frame / BEAT)) });
        }
    };
}

/** Three of a long sound, such as a splash or a break. */
export function thrice(touchOf: (turn: number) => Omit<IFoleyTrigger, "position">): Performance {
    return (_, foley, surface) => (frame) => {
        if (frame % (2 * BEAT) === 3 && frame < 6 * BEAT) {
            foley.trigger({ surface, position: vector(), ...touchOf(Math.floor(frame / (2 * BEAT))) });
        }
    };
}

/** An outfit's loop: steady at first, to show its seam, then swelling with each stride. */
export function wear(outfit: string): Performance {
    return (_, foley) => {
        const voice = foley.play(outfit, { loop: true });
        const { volume } = voice;
        return (frame) => {
            voice.volume = volume * (frame < 4 * BEAT ? 1 : Math.abs(Math.cos((Math.PI * frame) / BEAT)));
        };
    };
}

/** From rest to `top` and back. */
const swell = (frame: number, top: number): number => top * Math.max(0, Math.sin((Math.PI * frame) / (3.3 * FPS)));

/** A box or a ball on a floor of its own surface, with the listener beside it. */
export function travel(kind: "slide" | "roll"): Performance {
    return (world, _, surface) => {
        const place = vector(0, 0.2, 0);
        const body =
            kind === "slide" ? world.addBox("", cube(0.4), place, { friction: 0.05 }) : world.addBall("", 0.2, place);
        [body, world.addFloor()].forEach(({ transformNode }) => SetSurface(transformNode, surface ?? null));
        return (frame) => {
            body.setLinearVelocity(vector(swell(frame, 4), 0, 0));
            body.setAngularVelocity(vector(0, 0, kind === "roll" ? -swell(frame, 4) / 0.2 : 0));
            world.camera.position.x = body.transformNode.position.x;
        };
    };
}

/** Tyres abreast that roll up to 30 m/s, or skid at up to 10, with the listener above them. */
export function drive(kind: "slide" | "roll", count = 1): Performance {
    return (world, _, surface) => {
        const road = world.addBox("", vector(400, 1, 8), vector(0, -0.5, 0), { motion: STATIC });
        SetSurface(road.transformNode, surface ?? null);
        const wheels = Array.from({ length: count }, (_, index) =>
            world.addBall("", 0.3, vector(0, 0.3, 0.7 * (index - (count - 1) / 2)), { mass: 20, friction: 0.05 }),
        );
        wheels.forEach(({ transformNode }) => transformNode.addBehavior(new MovableSoundBehavior({ state: "tyre" })));
        return (frame) => {
            const speed = swell(frame, kind === "roll" ? 30 : 10);
            for (const wheel of wheels) {
                wheel.setLinearVelocity(vector(speed, 0, 0));
                wheel.setAngularVelocity(vector(0, 0, kind === "roll" ? -speed / 0.3 : 0));
            }
            world.camera.position.x = wheels[0].transformNode.position.x + speed / FPS;
        };
    };
}

export function swing(joint: "hinge" | "slider"): Performance {
    return (world, _, surface) => {
        const part = world.addBox("", cube(0.6), vector());
        SetSurface(part.transformNode, surface ?? null);
        const limits = joint === "hinge" ? { freeAxis: "ANGULAR_Y", max: 2.5 } : { freeAxis: "LINEAR_X", max: 1.2 };
        world.addJoint(world.addBox("", cube(0.6), vector(), { motion: STATIC }), part, {
            min: -limits.max,
            ...limits,
        });
        return (frame) => {
            if (frame < 2.2 * FPS) {
                const speed = swell(frame, 0.9);
                part.setLinearVelocity(vector(joint === "slider" ? speed : 0, 0, 0));
                part.setAngularVelocity(vector(0, joint === "hinge" ? 2 * speed : 0, 0));
            }
        };
    };
}
