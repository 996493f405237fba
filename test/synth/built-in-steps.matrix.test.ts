import { recipeOf } from "./measure.js";
import { checkStepsOn, distance, shapeOf, SURFACES } from "./step-checks.js";

test("walks on any two surfaces differ by 2 dB in some band or stretch of time", () => {
    const shapes = SURFACES.map((surface) => shapeOf(recipeOf("steps", surface)));
    const alike = SURFACES.flatMap((surface, index) =>
        SURFACES.slice(0, index)
            .filter((_, other) => distance(shapes[index], shapes[other]) < 2)
            .map((other) => [surface, other]),
    );
    expect(alike).toEqual([]);
});

describe.each([undefined, ...SURFACES])("steps on %s", checkStepsOn);
