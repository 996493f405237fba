// A small game that spawns, walks and disposes. It runs in Node and in a page alike.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { HingeConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";

import { FoleyZoneBehavior, FootstepBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";

Logger.LogLevels = Logger.ErrorLogLevel | Logger.WarningLogLevel;

export const FPS = 30;
export const THINGS = ["crate", "ball", "instances", "door", "lever", "walker", "skater", "puddle"];

/** Gives skaters a loop, and the game a hum. */
export const database = (frequency = 300) => ({
    steps: [{ striker: "skate", loop: true, clips: [{ synth: { model: "slide", frequency } }] }],
    sounds: { hum: { clips: [{ synth: { model: "roll", frequency } }] } },
});

export class Game {
    engine = new NullEngine();
    scene = new Scene(this.engine);
    /** The nodes that were spawned and are not yet disposed, oldest first. */
    things = [];
    #havok;
    #floor;
    #moves = new WeakMap();
    #count = 0;

    constructor(havok) {
        this.#havok = havok;
        this.engine.getDeltaTime = () => 1000 / FPS;
        this.engine.getCaps().instancedArrays = true;
        this.scene.useConstantAnimationDeltaTime = true;
        new FreeCamera("camera", new Vector3(0, 1.5, -3), this.scene);
        this.#floor = CreateBox("floor", { width: 100, height: 1, depth: 100 }, this.scene);
        this.#floor.position.y = -0.5;
        SetSurface(this.#floor, (point) => (point.z > 0.2 ? "sand" : "stone"));
    }

    enablePhysics() {
        if (!this.scene.getPhysicsEngine()) {
            this.scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, this.#havok));
            new PhysicsAggregate(this.#floor, PhysicsShapeType.BOX, { mass: 0 }, this.scene);
        }
    }

    disablePhysics() {
        [...(this.scene.getPhysicsEngine()?.getBodies() ?? [])].forEach((body) => body.dispose());
        this.scene.disablePhysicsEngine();
    }

    /** Adds one of `THINGS`, already on the move. Without physics, a prop stays where it is. */
    spawn(kind) {
        const node = this.#create(kind, new Vector3(-2, 0, (this.#count++ % 7) - 3));
        this.things.push(node);
        return node;
    }

    /** Makes a node a thing that walks along x. */
    walk(node, options) {
        node.addBehavior(new FootstepBehavior(options), true);
        this.#moves.set(node, () => (node.position.x += 1.5 / FPS));
        return node;
    }

    remove(node) {
        this.things = this.things.filter((thing) => thing !== node);
        node.dispose();
    }

    run(frames) {
        for (let frame = 0; frame < frames && !this.scene.isDisposed; frame++) {
            this.things.forEach((node) => this.#moves.get(node)?.());
            this.engine.beginFrame();
            this.scene.render();
            this.engine.endFrame();
        }
    }

    dispose() {
        this.engine.dispose();
    }

    #create(kind, position) {
        const { scene } = this;
        if (kind === "walker" || kind === "skater") {
            const node = new TransformNode(kind, scene);
            node.position = position;
            return this.walk(node, kind === "skater" ? { mode: "loop", striker: "skate" } : {});
        }
        const size = kind === "puddle" ? 2 : 0.3;
        const mesh =
            kind === "ball"
                ? CreateSphere(kind, { diameter: size, segments: 2 }, scene)
                : CreateBox(kind, { size }, scene);
        mesh.position = position.addInPlaceFromFloats(0, kind === "door" ? 1 : 0.2, 0);
        mesh.isVisible = false;
        SetSurface(mesh, ["wood", "metal"][this.#count % 2]);
        if (kind === "puddle") {
            mesh.addBehavior(new FoleyZoneBehavior({ surface: "water" }), true);
        } else if (kind === "lever") {
            mesh.addBehavior(new MovableSoundBehavior({ source: "motion" }), true);
            this.#moves.set(mesh, () => (mesh.rotation.y += 2 / FPS));
        } else if (scene.getPhysicsEngine()) {
            this.#launch(mesh, kind);
        }
        return mesh;
    }

    #launch(mesh, kind) {
        const { position } = mesh;
        if (kind === "instances") {
            mesh.thinInstanceAdd([0, 0.5, 1].map((x) => Matrix.Translation(x, position.y, position.z)));
            position.setAll(0);
        }
        const shape = kind === "ball" ? PhysicsShapeType.SPHERE : PhysicsShapeType.BOX;
        const extents = new Vector3(0.3, 0.3, 0.3);
        const { body } = new PhysicsAggregate(mesh, shape, { mass: 1, friction: 0.2, extents }, this.scene);
        if (kind === "door") {
            const engine = this.scene.getPhysicsEngine();
            const [pivotB, axis] = [new Vector3(0, 0, 0.5), Vector3.Up()];
            const pivotA = position.add(pivotB).subtract(this.#floor.position);
            const hinge = new HingeConstraint(pivotA, pivotB, axis, axis, this.scene);
            this.#floor.physicsBody.addConstraint(body, hinge);
            mesh.onDisposeObservable.add(() => this.scene.getPhysicsEngine() === engine && hinge.dispose());
        }
        body.setLinearVelocity(new Vector3(3, -1, 0));
    }
}

/** How many observers each observable of the scene and of its physics has. */
export function countObservers(scene) {
    const owners = [scene, scene.getEngine(), scene.getPhysicsEngine()?.getPhysicsPlugin() ?? {}];
    const entries = owners.flatMap((owner) => Object.entries(owner));
    return Object.fromEntries(
        entries
            .filter(([, value]) => value?.notifyObservers && value.observers.length > 0)
            .map(([name, { observers }]) => [name, observers.length]),
    );
}
