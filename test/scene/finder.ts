import { Surfaces } from "../../src/scene/surfaces.js";
import { World } from "../support/world.js";

/** A fresh scene and surface finder for each test. Names match `*wood*`, `*stone*` and `*metal*`. */
export function useFinder() {
    const setup = { world: null, scene: null, surfaces: null, behaviors: null, errors: null };
    beforeEach(() => {
        const world = new World();
        const behaviors = new Map();
        const errors = [];
        const surfaces = new Surfaces(world.scene, {
            unitsPerMeter: 1,
            listedSurface: () => undefined,
            matchName(name) {
                const surface = /wood|stone|metal/.exec(name.toLowerCase())?.[0];
                return surface ? { surface, pattern: `*${surface}*` } : null;
            },
            behaviorSurface: (node) => behaviors.get(node),
            reportError: (error) => errors.push(error),
        });
        Object.assign(setup, { world, scene: world.scene, surfaces, behaviors, errors });
    });
    afterEach(() => setup.scene.dispose());
    return setup;
}
