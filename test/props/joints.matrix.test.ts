import * as library from "../../src/index.js";
import { JOINT_SCENES } from "./joint-scenes.js";
import { ORDERS, RATES, testMechanisms } from "./joint-stage.js";
import { MECHANISM_SCENES } from "./mechanism-scenes.js";
import { scoreContacts } from "./score-contacts.js";

test.each([false, true])("the scenes of joints have no fault, with hidesContacts %s", async (hidesContacts) => {
    const score = await scoreContacts(library, [...JOINT_SCENES, ...MECHANISM_SCENES], { variants: 2, hidesContacts });
    expect(
        Object.entries(score.scenes).flatMap(([scene, { notes }]) => notes.map((note) => `${scene}: ${note}`)),
    ).toEqual([]);
    expect(score.levelErrorP95).toBeLessThan(1);
    expect(score.stateShare).toBeGreaterThan(0.999);
});

testMechanisms(RATES.flatMap((rate) => ORDERS.flatMap((order) => [false, true].map((hides) => [rate, order, hides]))));
