import { createRandom } from "../support/random.js";
import { STATIC, World, cube, euler, vector } from "../support/world.js";

const LAYERS = 5;
const SPACING = 0.75;

/** Drops `count` boxes and balls into a walled pit. `stir()` throws a tenth of them up, so that none sleeps. */
export function createPile(count, seed = 1) {
    const random = createRandom(`pile ${seed}`);
    const world = new World();
    const side = Math.ceil(Math.sqrt(count / LAYERS));
    const reach = (side * SPACING) / 2 + 0.75;
    world.addFloor();
    for (const sign of [-1, 1]) {
        world.addBox("wall", vector(1, 20, 2 * reach), vector(sign * reach, 10, 0), { motion: STATIC });
        world.addBox("wall", vector(2 * reach, 20, 1), vector(0, 10, sign * reach), { motion: STATIC });
    }

    const coordinate = (cell) => (cell - (side - 1) / 2) * SPACING + random.between(-0.05, 0.05);
    const wobble = (size) => vector(...[0, 1, 2].map(() => random.between(-size, size)));
    const bodies = Array.from({ length: count }, (_, index) => {
        const height = 0.6 + Math.floor(index / side ** 2) * SPACING;
        const position = vector(coordinate(index % side), height, coordinate(Math.floor(index / side) % side));
        const options = {
            mass: random.between(0.5, 5),
            restitution: 0.2,
            rotation: euler(...wobble(Math.PI).asArray()),
            spin: wobble(3),
        };
        return index % 4 === 0
            ? world.addBall(`ball ${index}`, 0.22, position, options)
            : world.addBox(`box ${index}`, cube(0.4), position, options);
    });

    const stir = () => {
        for (const body of bodies) {
            if (random.between(0, 1) < 0.1) {
                body.setLinearVelocity(wobble(2).add(vector(0, 5, 0)));
            }
        }
    };
    /** Every coordinate, to its last digit. */
    const checksum = () => bodies.flatMap((body) => body.transformNode.position.asArray()).join();
    return { world, bodies, stir, checksum };
}
