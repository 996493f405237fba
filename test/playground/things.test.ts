import { THINGS } from "../../playground/kit/workshop/things.js";
import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { openStudioAsync } from "../support/studio.js";
import { STATIC, vector } from "../support/world.js";

test.each([
    ["steel pipe", "metal", "tube"],
    ["steel sheet", "metal", "oblong"],
    ["oil drum", "metal", "vessel"],
    ["marble", "glass", "ball"],
    ["coin", "metal", "disc"],
    ["anvil", "metal", "block"],
])("the Workshop's %s, thrown down, rings as a %s %s and stays on the floor", async (name, surface, form) => {
    const { world, foley, runTo } = await openStudioAsync({ world: { subStep: 1 / 120 } });
    world.addBox("floor", vector(40, 0.2, 40), vector(0, -0.1, 0), { motion: STATIC });
    const sounds = [];
    diagnosticsOf(world.scene).watchLog(
        ({ sides }) => sounds.push(...sides.flatMap((side) => side.sounds)),
        () => {},
    );
    const prop = THINGS[name]({ scene: world.scene, shade() {} }, [0, 2, 0]);
    prop.physicsBody.setLinearVelocity(vector(0, -6, 2));
    await foley.whenReadyAsync();
    runTo(2);
    expect(sounds.find(({ ringing }) => ringing)).toMatchObject({ query: { surface }, ringing: { form } });
    expect(prop.position.y).toBeGreaterThan(0);
});
