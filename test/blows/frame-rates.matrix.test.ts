import { testDrivenContacts } from "./driven-contacts.js";
import { testManyAtOnce } from "./many-at-once.js";

describe.each([30, 144])("at %i Hz", (fps) => {
    testManyAtOnce(fps);
    testDrivenContacts(fps);
});
