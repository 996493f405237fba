import { check, testDressedRigs } from "./dressed-cases.js";

testDressedRigs(12, 1);

test.each([
    ["brushes the shins", { skin: "linked", tempo: 1, firstStrikeKey: 19 }],
    ["trails behind the heels", { skin: "rigid", tempo: 1.3, firstStrikeKey: 21 }],
])("a cape that %s in step with them is no part of feet that hang from IK controls", (_, outfit) => {
    check({ legs: 4, ripple: true, cape: { clearance: 0 }, ik: "skinned", ...outfit });
});
