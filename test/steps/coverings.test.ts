import { FootstepBehavior } from "../../src/index.js";
import { cube, vector } from "../support/world.js";
import { testCoverings } from "./covering-cases.js";
import { addMesh, createStage, heardIn, type Stage } from "./stage.js";

testCoverings(["controller"]);

test("a jump and a landing are on the rug, until it is taken away", async () => {
    const stage = await createStage();
    stage.addGround("stone");
    const rug = addMesh(stage, "rug", vector(4, 0.02, 4), vector(0, 0.01, 0), "carpet");
    const hero = stage.addCharacter();
    const hop = (): string[] => (hero.walk(0.5, 0), hero.jump(5), heardIn(hero.walk(1.5, 0)));
    expect(hop()).toEqual(["jump carpet", "land carpet"]);
    expect(stage.events[0].other).toBe(rug);
    rug.dispose();
    expect(hop()).toEqual(["jump stone", "land stone"]);
});

describe("a collision filter", () => {
    async function createLayers(): Promise<Stage> {
        const stage = await createStage();
        stage.addGround("stone").physicsBody.shape.filterMembershipMask = 1;
        const grate = stage.addGround("metal", { top: 0.3 }).physicsBody.shape;
        Object.assign(grate, { filterMembershipMask: 2, filterCollideMask: 4 });
        return stage;
    }

    test.each(["filterCollideMask", "filterMembershipMask"])("applies by a controller's %s", async (mask) => {
        const hero = (await createLayers()).addCharacter();
        hero.controller.shape[mask] = 1;
        expect(heardIn(hero.walk(3, 1.4))).toEqual(["walk stone"]);
    });

    test("applies to a dynamic body", async () => {
        const stage = await createLayers();
        const body = stage.world.addBox("player", cube(1), vector(0, 0.5, 0), {
            friction: 0,
            velocity: vector(1.4, 0, 0),
        });
        body.shape.filterCollideMask = 1;
        body.transformNode.addBehavior(new FootstepBehavior({ footOffset: 0.5 }), true);
        expect(heardIn(stage.run(3))).toEqual(["walk stone"]);
    });
});
