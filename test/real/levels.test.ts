// Steps and contacts on the pieces of a public level kit. FOLEY_DATA names the folder that holds levels/.
import { join } from "node:path";

import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { SetSurface } from "../../src/index.js";
import { createStage, distinct } from "../steps/stage.js";
import { loadModel } from "../support/rigs.js";
import { cube, STATIC, vector } from "../support/world.js";

const folder = process.env.FOLEY_DATA;
if (!folder) {
    throw new Error("Set FOLEY_DATA to the folder that holds levels/.");
}

/** Along x, with tops at about y = 0: grass from -2.5 to 2.5 and a brick up to 3.5, by name; then a tagged platform. */
async function createLevel(options) {
    const stage = await createStage(options);
    for (const [name, x, height] of [
        ["platform-grass-large-round", 0, 0.5],
        ["brick", 3, 1],
        ["platform-large", 6, 0.55],
    ]) {
        const { root } = await loadModel(stage.scene, join(folder, "levels/kenney-platformer", `${name}.glb`));
        const [mesh] = root.getChildMeshes();
        root.position.set(x, -height, 0);
        if (name === "platform-large") {
            SetSurface(root, "metal");
        }
        if (options.physics) {
            mesh.computeWorldMatrix(true);
            new PhysicsBody(mesh, STATIC, false, stage.scene).shape = new PhysicsShapeMesh(mesh, stage.scene);
        }
    }
    return stage;
}

const BRICK = expect.stringMatching(/^stone/);

describe.each([30, 60, 144].flatMap((fps) => [false, true].map((rightHanded) => ({ fps, rightHanded }))))(
    "at $fps fps, right-handed: $rightHanded",
    (options) => {
        test.each([
            ["a controller", "addCharacter", true],
            ["a plain node, by physics,", "addWalker", true],
            ["a plain node, by picking,", "addWalker", false],
        ])("%s steps on each piece in turn", async (_, add, physics) => {
            const stage = await createLevel({ ...options, physics });
            const steps = stage[add]({ stride: 0.5 }, vector(-1, 0, 0)).walk(4, 2);
            expect(distinct(steps, "surface")).toEqual(["grass", BRICK, "metal"]);
            expect(distinct(steps, "state")).toEqual(["walk"]);
            expect(Math.abs(steps.length - 16)).toBeLessThanOrEqual(1);
        });

        test("a prop strikes each piece's surface", async () => {
            const stage = await createLevel({ ...options, physics: true });
            const hits = [];
            stage.foley.onEventObservable.add((event) => event.kind === "hit" && hits.push(event));
            [0, 3, 6].forEach((x) => stage.world.addBox("box", cube(0.3), vector(x, 1 + x / 3, 0)));
            stage.run(1.5);
            expect(distinct(hits, "striker")).toEqual(["grass", BRICK, "metal"]);
        });
    },
);
