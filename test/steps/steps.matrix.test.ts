import { testController } from "./controller-cases.js";
import { testCoverings } from "./covering-cases.js";
import { testUnevenMoves } from "./uneven-cases.js";

testController([15, 30, 144]);
testCoverings(["plain node"]);
testUnevenMoves([60, 144]);
