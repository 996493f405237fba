import { expectRightContacts, SETS } from "./contact-sets.js";

test.each(
    SETS.flatMap(([name, scenes, variants]) => [
        [name, "in place", scenes, { variants }],
        [name, "from the public observable", scenes, { variants, hidesContacts: true }],
    ]),
)("hits and loops are right at 30, 60 and 144 Hz for %s, read %s", (_, __, scenes, options) =>
    expectRightContacts(scenes, options),
);
