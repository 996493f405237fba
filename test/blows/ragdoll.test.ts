import { SetSurface } from "../../src/index.js";
import { between, peak } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";
import { addCharacter } from "./character.js";

async function fallAsync(surface, joint, fps) {
    const studio = await openStudioAsync({ seconds: 5, fps });
    SetSurface(studio.world.addFloor().transformNode, "stone");
    const ragdoll = addCharacter(studio.world, 0, surface, joint);
    studio.runTo(0.2);
    ragdoll.ragdoll();
    ragdoll.getAggregate(1).body.applyImpulse(vector(10, 0, 50), vector(0, 1.4, 0));
    return { ...studio, ...(await studio.finishAsync()) };
}

test.each([
    ["hinges", 3, 60],
    ["ball joints", 1, 60],
    ["hinges", 3, 30],
    ["hinges", 3, 144],
])("a ragdoll on %s (%i) falls with a few thuds at %i Hz, and lies quiet", async (_, joint, fps) => {
    const plain = await fallAsync(null, joint, fps);
    const { events, mono, errors } = await fallAsync("flesh", joint, fps);
    const hits = events.filter(({ kind }) => kind === "hit");
    expect(errors).toEqual([]);
    expect(plain.events.length).toBeGreaterThan(2 * events.length);
    expect(hits.length).toBeGreaterThanOrEqual(2);
    expect(hits.length).toBeLessThanOrEqual(8);
    expect(new Set(events.map(({ surface, other }) => `${surface} on ${other?.name}`))).toEqual(
        new Set(["flesh on floor"]),
    );
    expect(peak(mono)).toBeGreaterThan(0.05);
    expect(peak(between(mono, 4))).toBeLessThan(1e-4);
});

test("a shot at a limb finds the surface of its own character", async () => {
    const { world, foley, runTo } = await openStudioAsync();
    addCharacter(world, 0, "flesh");
    addCharacter(world, 2, "metal");
    runTo(0.1);
    const shoot = (x) => foley.strike(world.scene.getPhysicsEngine().raycast(vector(x, 1.3, -2), vector(x, 1.3, 2)));
    expect([shoot(0).surface, shoot(2).surface]).toEqual(["flesh", "metal"]);
});
