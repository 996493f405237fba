import * as library from "../../src/index.js";
import { expectRightContacts, SETS } from "./contact-sets.js";
import { createPile } from "./pile.js";

test.each(SETS.map(([name, scenes]) => [name, scenes]))("hits and loops are right at 60 Hz for %s", (_, scenes) =>
    expectRightContacts(scenes, { variants: 1, rates: [60] }),
);

test("everyday contacts are right at 30 Hz when read from the public observable", () =>
    expectRightContacts(SETS[0][1], { variants: 1, rates: [30], hidesContacts: true }));

test("a pile ends in the same place with and without Foley, and none of its bodies is taken for a joint", async () => {
    const [silent, heard] = [createPile(60), createPile(60)];
    const foley = await library.CreateFoleyAsync(heard.world.scene);
    const events = [];
    foley.onEventObservable.add((event) => events.push(event));
    for (const pile of [silent, heard]) {
        for (let frame = 0; frame < 180; frame++) {
            if (frame % 12 === 0) {
                pile.stir();
            }
            pile.world.step(1 / 60);
        }
    }
    expect(events.length).toBeGreaterThan(100);
    expect(events.filter((event) => event.state).length).toBe(0);
    expect(heard.checksum()).toBe(silent.checksum());
    silent.world.dispose();
    heard.world.dispose();
});
