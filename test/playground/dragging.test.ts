import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { CreateFoleyAsync } from "../../src/index.js";
import { vector } from "../support/world.js";
import { openStage } from "./page.js";

const FRAME = 1 / 60;

let world;
let knocks;
let drawer;
let door;
beforeAll(async () => {
    let stage;
    ({ world, stage } = openStage(1 / 120));
    // These read the page as they load.
    const { addShed } = await import("../../playground/kit/workshop/shed.js");
    const { dragProps } = await import("../../playground/kit/workshop/dragging.js");
    stage.camera.attachControl = () => {};
    stage.camera.setTarget(vector(-0.05, 0.85, 0.6));
    stage.camera.setPosition(vector(1.5, 2.9, -5.2));
    const parts = addShed(stage);
    [drawer, door] = parts.slice(2).map(({ mesh }) => mesh);
    dragProps(stage, parts);
    const foley = await CreateFoleyAsync(world.scene);
    foley.onEventObservable.add(({ kind, state }) => kind === "hit" && state && knocks++);
    await foley.whenReadyAsync();
    wait(0.5);
});
afterAll(() => world.dispose());

function wait(seconds) {
    for (let time = 0; time < seconds; time += FRAME) {
        world.step(FRAME);
    }
}

/** Drags in a straight line on the screen, from a part's handle to a place. Returns how often a joint knocked. */
function drag(part, to, seconds, holdSeconds) {
    const { scene, engine } = world;
    const [start, end] = [part.getChildMeshes()[0].computeWorldMatrix(true).getTranslation(), to].map((place) =>
        Vector3.TransformCoordinates(place, scene.getTransformMatrix()),
    );
    const pointAt = (share) => {
        const { x, y } = Vector3.Lerp(start, end, share);
        scene.pointerX = (engine.getRenderWidth() * (1 + x)) / 2;
        scene.pointerY = (engine.getRenderHeight() * (1 - y)) / 2;
    };
    const send = (type) => scene.onPointerObservable.notifyObservers({ event: { button: 0 } }, type);
    knocks = 0;
    scene.meshes.forEach((mesh) => mesh.computeWorldMatrix(true));
    pointAt(0);
    send(PointerEventTypes.POINTERDOWN);
    for (let time = 0; time < seconds; time += FRAME) {
        pointAt(Math.min(1, (time + FRAME) / seconds));
        world.step(FRAME);
    }
    wait(holdSeconds);
    send(PointerEventTypes.POINTERUP);
    wait(1.5);
    return knocks;
}

/** Seconds for the drag, and for holding on after it. */
const PACES = [0.2, 0.6, 2].flatMap((seconds) => [0, 0.1, 0.6].map((hold) => [seconds, hold]));

test.each(PACES)(
    "the door, dragged by its handle in %s s and held for %s s, knocks open and knocks shut",
    (...pace) => {
        const angle = () => 2 * Math.acos(Math.min(1, Math.abs(door.rotationQuaternion.w)));
        const opened = [drag(door, vector(3.95, 1.05, 1.86), ...pace), angle()];
        const shut = [drag(door, vector(2.88, 1.05, 2.8), ...pace), angle()];
        expect({ opened, shut }).toEqual({ opened: [1, expect.closeTo(1.6, 1)], shut: [1, expect.closeTo(0, 1.4)] });
    },
);

test.each(PACES)("a drawer, dragged just past its travel in %s s and held for %s s, knocks at each end", (...pace) => {
    const travel = () => 2.42 - drawer.position.z;
    const opened = [drag(drawer, vector(1.6, 1.09, 1.55), ...pace), travel()];
    const shut = [drag(drawer, vector(1.6, 1.09, 2.09), ...pace), travel()];
    expect({ opened, shut }).toEqual({ opened: [1, expect.closeTo(0.5, 1.4)], shut: [1, expect.closeTo(0, 1.4)] });
});

test("a door that is dragged half way stays there, and does not knock", () => {
    expect(drag(door, vector(3.86 - 0.98 * Math.cos(0.8), 1.05, 2.84 - 0.98 * Math.sin(0.8)), 0.6, 0.6)).toBe(0);
    expect(2 * Math.acos(Math.abs(door.rotationQuaternion.w))).toBeCloseTo(0.8, 0.5);
});
