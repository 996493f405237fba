import { describeGround } from "./cases.js";

describeGround([{ hertz: 60, hasPhysics: true }]);
