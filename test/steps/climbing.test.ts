import { FootstepBehavior } from "../../src/index.js";
import { euler, vector } from "../support/world.js";
import { addMesh, createStage, heardIn, solidify, type Stage } from "./stage.js";

/** A wall across +z with rungs in front of it, and another wall behind the climber. */
async function createShaft(physics: boolean, areRungsSolid = false): Promise<Stage> {
    const stage = await createStage({ physics });
    stage.addGround("stone");
    solidify(addMesh(stage, "wall", vector(6, 10, 0.2), vector(0, 5, 0.8), "concrete"));
    solidify(addMesh(stage, "back", vector(6, 10, 0.2), vector(0, 5, -0.6), "wood"));
    for (let height = 0.3; height < 9; height += 0.3) {
        const rung = addMesh(stage, "rung", vector(0.5, 0.035, 0.035), vector(0, height, 0.5), "metal");
        if (areRungsSolid) {
            solidify(rung);
        }
    }
    return stage;
}

test.each([
    [true, true],
    [true, false],
    [false, false],
])("a climber sounds on the rungs, up and down (physics: %s, rungs with bodies: %s)", async (physics, isSolid) => {
    const stage = await createShaft(physics, isSolid);
    const { node, behavior } = stage.addWalker();
    behavior.state = "climb";
    const climb = (speed: number) => stage.run(2, (seconds: number) => (node.position.y += speed * seconds));
    const up = climb(2);
    expect([up.length, heardIn(up)]).toEqual([10, ["climb metal"]]);
    expect(up.at(-1).position.y).toBeGreaterThan(3.5);
    expect(climb(0)).toEqual([]);
    expect(heardIn(climb(-2))).toEqual(["climb metal"]);
    behavior.state = null;
    expect(stage.run(1)).toEqual([]);
    expect(heardIn(stage.run(1, (seconds: number) => (node.position.x += 1.4 * seconds)))).toEqual(["walk stone"]);
});

test("the surface is the one that the climber faces", async () => {
    const stage = await createShaft(true);
    const { node, behavior } = stage.addWalker();
    node.rotationQuaternion = euler(0, Math.PI, 0);
    behavior.state = "climb";
    expect(heardIn(stage.run(2, (seconds: number) => (node.position.y += seconds)))).toEqual(["climb wood"]);
});

test("a controller that lets go of the ladder lands, with no jump", async () => {
    const stage = await createShaft(true);
    const { behavior, controller, walk } = stage.addCharacter();
    behavior.state = "climb";
    stage.run(2, (seconds: number) => controller.setPosition(controller.getPosition().add(vector(0, seconds, 0))));
    behavior.state = null;
    walk(2, 0);
    expect(heardIn(stage.events)).toEqual(["climb metal", "land stone"]);
});

test("a camera climbs, more quietly than it walks", async () => {
    const stage = await createShaft(false);
    const { camera } = stage.world;
    camera.position = vector(0, 1.7, 0);
    const behavior = new FootstepBehavior();
    camera.addBehavior(behavior, true);
    const [step] = stage.run(1, (seconds: number) => (camera.position.x += seconds));
    camera.position.x = 0;
    behavior.state = "climb";
    const climbed = stage.run(3, (seconds: number) => (camera.position.y += seconds));
    expect(heardIn(climbed)).toEqual(["climb metal"]);
    expect(climbed.at(-1).intensity).toBeLessThan(0.8 * step.intensity);
});
