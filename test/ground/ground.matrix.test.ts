import { describeGround } from "./cases.js";

describeGround([30, 60, 144].flatMap((hertz) => [true, false].map((hasPhysics) => ({ hertz, hasPhysics }))));
