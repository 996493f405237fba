// A listener who runs through a level among 32 voices, with and without acoustics.
import { CreateFoleyAsync } from "../../src/index.js";
import { addTriangles } from "../../test/acoustics/triangles.js";
import { vector, World } from "../../test/support/world.js";

const FRAME_SECONDS = 1 / 60;
/** Metres between the copies of the level. */
const PITCH = 90;
/** Loops that move; one-shots take the other voices. */
const LOOPS = 28;

let level;
/** For the listener and then each loop: its place in every frame. */
let walks;

/** Runs on over the floor at 4 m/s, and turns at walls and ledges. */
function planWalk(physics, start, frames) {
    let [at, heading] = [start, start.x];
    const floorUnder = (point) => physics.raycast(point, point.add(vector(0, -2.4, 0)));
    return Array.from({ length: frames }, () => {
        for (let turns = 0; turns < 12; turns++, heading += 0.9) {
            const way = vector(Math.cos(heading), 0, Math.sin(heading));
            const floor = floorUnder(at.add(way.scale(4 * FRAME_SECONDS)));
            if (floor.hasHit && !physics.raycast(at, at.add(way)).hasHit) {
                return (at = floor.hitPointWorld.add(vector(0, 1.6, 0)));
            }
        }
        return at;
    });
}

window.bench = {
    plan(positions, indices, frames) {
        level = { positions, indices };
        const world = new World();
        const { minimum, maximum } = addTriangles(
            world.scene,
            "level",
            "colliders",
            positions,
            indices,
        ).getBoundingInfo();
        const physics = world.scene.getPhysicsEngine();
        const starts = [];
        for (let draw = 1; starts.length <= LOOPS; draw++) {
            const shares = vector(...[0.8191725, 0.6710436, 0.5497005].map((step) => (draw * step) % 1));
            const at = maximum.subtract(minimum).multiply(shares).add(minimum);
            const [floor, roof] = [-2, 40].map((reach) => physics.raycast(at, at.add(vector(0, reach, 0))));
            const isIndoors = floor.hasHit && roof.hasHit && roof.hitDistance > 2;
            if (isIndoors && at.subtract(starts[0] ?? at).length() < 35) {
                starts.push(floor.hitPointWorld.add(vector(0, 1.6, 0)));
            }
        }
        walks = starts.map((start) => planWalk(physics, start, frames));
        world.dispose();
    },

    /** The milliseconds of each frame, and of rendering the audio. */
    async runAsync(kind, copies, acoustics, clips) {
        const world = new World();
        for (let copy = 0; copy < copies; copy++) {
            const shift = [PITCH * (copy % 4), 0, PITCH * Math.floor(copy / 4)];
            const positions = level.positions.map((value, index) => value + shift[index % 3]);
            addTriangles(world.scene, "stone", kind, positions, level.indices);
        }
        if (kind === "meshes") {
            world.scene.disablePhysicsEngine();
        }
        const audioContext = new OfflineAudioContext(2, walks[0].length * FRAME_SECONDS * 48000, 48000);
        const database = { sounds: { hum: { clips: [clips[0]] } }, steps: [{ clips: [clips[1]] }] };
        const foley = await CreateFoleyAsync(world.scene, { audioContext, acoustics, databases: [database] });
        const nodes = walks.slice(1).map(([start]) => world.addNode("source", start));
        const times = [];
        let voices = 0;
        for (let frame = 0; frame < walks[0].length; frame++) {
            [world.camera, ...nodes].forEach((node, index) => node.position.copyFrom(walks[index][frame]));
            const start = performance.now();
            if (frame < LOOPS) {
                foley.play("hum", { at: nodes[frame], loop: true });
            } else if (frame % 8 === 0) {
                foley.trigger({ kind: "step", position: nodes[frame % LOOPS].position.add(vector(0, -1.6, 0)) });
            }
            world.step(FRAME_SECONDS);
            times.push(performance.now() - start);
            voices += foley.voices.length / walks[0].length;
            await scheduler.yield();
        }
        const start = performance.now();
        await audioContext.startRendering();
        const audio = performance.now() - start;
        world.engine.dispose();
        return { times, audio, voices };
    },
};
