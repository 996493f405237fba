import { testEachLevelAt } from "./two-surfaces.js";

[30, 144].forEach(testEachLevelAt);
