import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateDisc } from "@babylonjs/core/Meshes/Builders/discBuilder.js";

import { FoleyZoneBehavior } from "../../src/features/liquids/zone-behavior.js";
import { vector } from "../support/world.js";
import { useFinder } from "./finder.js";

const setup = useFinder();
const surfaceAt = (x, y = 0, z = 0) => setup.surfaces.zonesAt(vector(x, y, z))?.surface?.name ?? null;
const box = (x = 0) =>
    Object.assign(CreateBox("zone", { size: 2 }, setup.scene), { position: vector(x, 1, 0), isVisible: false });

function addZone(node, options) {
    const zone = new FoleyZoneBehavior(options);
    node.addBehavior(zone, true);
    return zone;
}

test("a volume contains the floor that it stands on, but not a bridge above it", () => {
    const mesh = box();
    addZone(mesh, { surface: "mud" });
    expect(setup.surfaces.zonesAt(vector()).surface.origin).toBe('the zone "zone"');
    expect([surfaceAt(0.9), surfaceAt(1.1), surfaceAt(0, 1.5), surfaceAt(0, 2.3)]).toEqual(["mud", null, "mud", null]);
    mesh.rotation.y = Math.PI / 4;
    expect([surfaceAt(1.3), surfaceAt(0.9, 0, 0.9)]).toEqual(["mud", null]);
});

test("a zone is found where it has risen to, though Babylon has stopped updating its bounds", () => {
    const mesh = Object.assign(box(), { doNotSyncBoundingInfo: true });
    addZone(mesh, { surface: "mud" });
    mesh.position.y = 11;
    mesh.computeWorldMatrix(true);
    expect([surfaceAt(0, 0), surfaceAt(0, 10)]).toEqual([null, "mud"]);
});

test("a zone that is moved, by itself or by its parent, is found there before the next render", () => {
    Array.from({ length: 200 }, (_, index) => addZone(box(100 + 3 * index), { surface: "far" }));
    const parent = setup.world.addNode("raft", vector());
    const [mud, pool] = [box(-50), box(-60)];
    mud.parent = pool.parent = parent;
    addZone(mud, { surface: "mud" });
    addZone(pool, { liquid: true });
    const isWet = () => setup.surfaces.liquids().mufflingAt(vector(0, 1, 0)) === 1;
    setup.world.step(1 / 60);
    expect([surfaceAt(0), isWet()]).toEqual([null, false]);
    mud.position.x = 0;
    expect([surfaceAt(0), isWet()]).toEqual(["mud", false]);
    parent.position.x = 60;
    expect([isWet(), surfaceAt(0), surfaceAt(60)]).toEqual([true, null, "mud"]);
});

test("a flat mesh covers the ground within its outline", () => {
    const disc = CreateDisc("pool", { radius: 1 }, setup.scene);
    disc.rotation.x = Math.PI / 2;
    disc.position.y = 0.3;
    addZone(disc, { surface: "blood" });
    expect([surfaceAt(0), surfaceAt(0.6, 0, 0.6)]).toEqual(["blood", "blood"]);
    expect([surfaceAt(0.9, 0, 0.9), surfaceAt(0, 2), surfaceAt(0, -2)]).toEqual([null, null, null]);
});

test("a box flattened by a scale of 0 is a flat zone", () => {
    const mesh = box();
    mesh.scaling.y = 0;
    addZone(mesh, { surface: "ice" });
    expect([surfaceAt(0.5, 1), surfaceAt(1.2, 1)]).toEqual(["ice", null]);
});

test("a parent of several meshes covers each, and not the gap", () => {
    const parent = setup.world.addNode("dock", vector());
    box(-3).parent = box(3).parent = parent;
    addZone(parent, { surface: "wood" });
    expect([-3, 0, 3].map((x) => surfaceAt(x))).toEqual(["wood", null, "wood"]);
});

test("the highest priority wins, and disabling or disposing hands over to the next", () => {
    const [a, b, c] = [3, 2, 1, 0].map((priority) => addZone(box(), { surface: `p${priority}`, priority }));
    const ends = [() => {}, () => (a.enabled = false), () => b.attachedNode.setEnabled(false)];
    ends.push(() => c.attachedNode.dispose());
    expect(ends.map((end) => (end(), surfaceAt(0)))).toEqual(["p3", "p2", "p1", "p0"]);
});

test("one zone may give the surface and another the condition", () => {
    addZone(box(), { surface: "wood" });
    addZone(box(), { condition: "dry", priority: 1 });
    expect(setup.surfaces.zonesAt(vector())).toMatchObject({ surface: { name: "wood" }, condition: "dry" });
});

test("the nearest zone that offers to serves a point that none contains", () => {
    addZone(box(-10), { surface: "sand", nearest: true });
    addZone(box(10), { surface: "snow", nearest: true });
    addZone(box(3), { surface: "mud" });
    expect([-1, 1, 3].map((x) => surfaceAt(x))).toEqual(["sand", "snow", "mud"]);
});

test("a change to any setting, and a zone that comes or goes, counts at once among many zones", () => {
    Array.from({ length: 200 }, (_, index) => addZone(box(100 + 3 * index), { surface: "far" }));
    const mesh = box();
    expect(surfaceAt(0)).toBeNull();
    const zone = addZone(mesh, { surface: "mud" });
    const isWet = () => setup.surfaces.liquids()?.mufflingAt(vector(0, 1, 0)) === 1;
    const changes = [{}, { surface: "ice" }, { nearest: true }, { liquid: true }, { enabled: false }];
    changes.push({ enabled: true, liquid: false, nearest: false });
    expect(changes.map((change) => (Object.assign(zone, change), [surfaceAt(0), surfaceAt(-50), isWet()]))).toEqual([
        ["mud", null, false],
        ["ice", null, false],
        ["ice", "ice", false],
        [null, null, true],
        [null, null, false],
        ["ice", null, false],
    ]);
    mesh.removeBehavior(zone);
    expect(surfaceAt(0)).toBeNull();
});

test("a zone gains and loses meshes, and is followed where the render skips it", () => {
    const old = box(20);
    Array.from({ length: 300 }, () => box(-100));
    const parent = setup.world.addNode("dock", vector());
    addZone(parent, { surface: "wood" });
    expect(surfaceAt(20)).toBeNull();
    const added = box(10);
    added.parent = old.parent = parent;
    setup.world.step(1 / 60);
    expect([surfaceAt(10), surfaceAt(20)]).toEqual(["wood", "wood"]);
    old.parent = null;
    added.scaling.y = 0;
    added.position.set(30, 0, 0);
    setup.world.step(1 / 60);
    expect([surfaceAt(10), surfaceAt(20), surfaceAt(30)]).toEqual([null, null, "wood"]);
});

test("of equals, the zone that was added last wins, whichever mesh is older", () => {
    const [older, newer] = [box(), box()];
    addZone(newer, { surface: "first" });
    addZone(older, { surface: "last" });
    expect(surfaceAt(0)).toBe("last");
});
