import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { FoleyZoneBehavior, SetSurface } from "../../src/index.js";
import { vector } from "../support/world.js";
import { addMesh, createStage, heardIn, solidify, type Stage } from "./stage.js";

type Dress = (rug: Mesh, stage: Stage, floor: Mesh) => unknown;

const paint = (rug: Mesh, name: string): StandardMaterial =>
    (rug.material = new StandardMaterial(name, rug.getScene()));

const RUGS: Record<string, Dress> = {
    SetSurface: (rug) => SetSurface(rug, "carpet"),
    "a function": (rug) => SetSurface(rug, () => "carpet"),
    "a glTF extra": (rug) => (rug.metadata = { gltf: { extras: { surface: "carpet" } } }),
    "its name": (rug) => (rug.name = "Carpet.001"),
    "its material's tag": (rug) => SetSurface(paint(rug, "red"), "carpet"),
    "its material's name": (rug) => paint(rug, "M_Carpet"),
    "its parent": (rug, { world }) => SetSurface((rug.parent = world.addNode("rugs", vector())), "carpet"),
    "its tag, as the floor's child": (rug, _, floor) => SetSurface(rug.setParent(floor), "carpet"),
    "its source mesh": (rug) => {
        SetSurface(rug, "carpet");
        rug.createInstance("copy");
        rug.isVisible = false;
        rug.instances[0].isVisible = true;
    },
    "its tag, as a thin instance": (rug) => {
        SetSurface(rug, "carpet");
        rug.thinInstanceAdd([Matrix.Translation(0, 0, 9), Matrix.Identity()]);
    },
    "its tag, under an untagged mesh": (rug, stage) => {
        SetSurface(rug, "carpet");
        addMesh(stage, "stain", vector(40, 0.01, 4), vector(0, 0.03, 0));
    },
};

const NO_RUGS: Record<string, Dress> = {
    "an untagged mesh": () => {},
    "an unpickable decal": (rug) => Object.assign(rug, { name: "mud", isPickable: false }),
    "a decal with a depth offset": (rug) => (paint(rug, "mud splat").zOffset = -2),
    "a hidden mesh": (rug) => Object.assign(rug, { name: "carpet", isVisible: false }),
    "a disabled mesh": (rug) => Object.assign(rug, { name: "carpet" }).setEnabled(false),
    "a zone's mesh": (rug) =>
        Object.assign(rug, { name: "water" }).addBehavior(new FoleyZoneBehavior({ condition: "wet" }), true),
    "a mesh at the height of a table": (rug) => (Object.assign(rug, { name: "wood" }).position.y = 0.45),
    "a mesh with only the level's tag": (rug, { world }, floor) => {
        SetSurface((rug.parent = floor.parent = world.addNode("level", vector())), "wood");
    },
};

export function testCoverings(kinds: string[]): void {
    describe.each(kinds)("a %s on a physics floor", (kind) => {
        async function walkOver(dress: Dress): Promise<string[]> {
            const stage = await createStage();
            const floor = solidify(addMesh(stage, "slab", vector(50, 1, 50), vector(0, -0.5, 0), "stone"));
            const walker = kind === "controller" ? stage.addCharacter() : stage.addWalker();
            expect(heardIn(walker.walk(1, 1.4))).toEqual(["walk stone"]);
            dress(addMesh(stage, "thing", vector(40, 0.02, 4), vector(0, 0.01, 0)), stage, floor);
            return heardIn(walker.walk(2, 1.4));
        }

        test.each(Object.keys(RUGS))("hears a rug that has its surface from %s", async (name) => {
            expect(await walkOver(RUGS[name])).toEqual(["walk carpet"]);
        });

        test.each(Object.keys(NO_RUGS))("hears the floor through %s", async (name) => {
            expect(await walkOver(NO_RUGS[name])).toEqual(["walk stone"]);
        });
    });
}
