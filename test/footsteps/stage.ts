// A scene with a Foley, and the ways in which games move their characters.
import "@babylonjs/core/Collisions/collisionCoordinator.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CharacterSupportedState, PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { CreateFoleyAsync, FootstepBehavior, SetSurface } from "../../src/index.js";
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
