// A scene with a Foley, and the ways in which games move their characters.
import "@babylonjs/core/Collisions/collisionCoordinator.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CharacterSupportedState, PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";

import { CreateFoleyAsync, type FoleyEvent, FootstepBehavior, SetSurface } from "../../src/index.js";
import { GRAVITY, STATIC, vector, World } from "../support/world.js";

const stages = [];
afterEach(() => {
    for (const stage of stages.splice(0)) {
        stage.foley.dispose();
        stage.scene.dispose();
        expect(stage.errors).toEqual([]);
    }
});

export async function createStage({ fps = 60, physics = true, rightHanded = false, world: setup, ...options } = {}) {
    const world = new World({ rightHanded, ...setup });
    const { scene } = world;
    if (!physics) {
        scene.disablePhysicsEngine();
    }
    const foley = await CreateFoleyAsync(scene, { seed: 1, ...options });
    const events = [];
    const errors = [];
    foley.onEventObservable.add((event) => event.kind === "step" && events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));

    const stage = {
        world,
        scene,
        foley,
        events,
        errors,
        states: () => events.map((event) => event.state),

        /** Renders for `seconds`, calling `each(frameSeconds)` where a game would, and returns the new events. */
        run(seconds, each = undefined) {
            const before = events.length;
            const observer = scene.onBeforeRenderObservable.add(() => each?.(1 / fps));
            for (let frame = 0; frame < Math.round(seconds * fps); frame++) {
                world.step(1 / fps);
            }
            scene.onBeforeRenderObservable.remove(observer);
            return events.slice(before);
        },

        /** A block 1 m thick whose top is at `top`: a body where there is physics, else a mesh. */
        addGround(surface, { from = -100, to = 100, top = 0, ...bodyOptions } = {}) {
            const size = vector(to - from, 1, 40);
            const centre = vector((from + to) / 2, top - 0.5, 0);
            let node;
            if (physics) {
                node = world.addBox("block", size, centre, { motion: STATIC, ...bodyOptions }).transformNode;
            } else {
                node = CreateBox("block", { width: size.x, height: size.y, depth: size.z }, scene);
                node.position = centre;
                node.checkCollisions = true;
            }
            SetSurface(node, surface);
            return node;
        },

        addWalker(behaviorOptions = {}, position = vector()) {
            const node = world.addNode("walker", position);
            const behavior = new FootstepBehavior(behaviorOptions);
            node.addBehavior(behavior, true);
            const walk = (seconds, speed) => stage.run(seconds, (frame) => (node.position.x += speed * frame));
            return { node, behavior, walk };
        },

        /** A real character controller, with a separate node that follows it. */
        addCharacter(behaviorOptions = {}, soles = vector(), node = world.addNode("hero", soles)) {
            const shape = { capsuleHeight: 1.8, capsuleRadius: 0.4 };
            const controller = new PhysicsCharacterController(soles.add(vector(0, 0.95, 0)), shape, scene);
            const behavior = new FootstepBehavior({ controller, ...behaviorOptions });
            node.addBehavior(behavior, true);
            let jumpSpeed = 0;
            const move = (seconds, speed) => {
                const support = controller.checkSupport(seconds, vector(0, -1, 0));
                const rise = controller.getVelocity().y;
                const isDown = support.supportedState === CharacterSupportedState.SUPPORTED && rise < 3;
                controller.setVelocity(
                    isDown
                        ? support.averageSurfaceVelocity.add(vector(speed, jumpSpeed, 0))
                        : vector(speed, rise - GRAVITY * seconds, 0),
                );
                jumpSpeed = 0;
                controller.integrate(seconds, support, vector(0, -GRAVITY, 0));
                node.position.copyFrom(controller.getPosition()).y -= 0.95;
            };
            return {
                node,
                behavior,
                controller,
                move,
                jump: (speed) => (jumpSpeed = speed),
                walk: (seconds, speed) => stage.run(seconds, (frame) => move(frame, speed)),
            };
        },
    };
    stages.push(stage);
    return stage;
}

export const distinct = (events, key) => [...new Set(events.map((event) => event[key]))];

export type Stage = Awaited<ReturnType<typeof createStage>>;

/** A box that is seen and has no body. */
export function addMesh(stage: Stage, name: string, { x, y, z }: Vector3, centre: Vector3, surface?: string): Mesh {
    const mesh = CreateBox(name, { width: x, height: y, depth: z }, stage.scene);
    mesh.position = centre;
    SetSurface(mesh, surface ?? null);
    return mesh;
}

/** Gives a box from `addMesh` a body of its shape, if the scene has physics. */
export function solidify(mesh: Mesh, motion = STATIC): Mesh {
    if (mesh.getScene().getPhysicsEngine()) {
        const { body } = new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0 });
        body.setMotionType(motion);
        body.disablePreStep = motion === STATIC;
    }
    return mesh;
}

/** Each event's state and surface, without repeats. */
export const heardIn = (events: readonly FoleyEvent[]): string[] => [
    ...new Set(events.map(({ state, surface }) => `${state} ${surface}`)),
];
