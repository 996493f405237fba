// What listening to a tumbling pile costs, and whether listening changes the simulation.
import { createHash } from "node:crypto";

import { createRandom, quantile } from "../support/random.js";
import { STATIC, World, cube, euler, vector } from "../support/world.js";

const FRAME_SECONDS = 1 / 60;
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
    const checksum = () => {
        const positions = Float64Array.from(bodies.flatMap((body) => body.transformNode.position.asArray()));
        return createHash("sha256").update(positions).digest("hex").slice(0, 16);
    };
    return { world, bodies, stir, checksum };
}

/**
 * Steps three copies of one pile in turn: with no events, with an empty observer on every body, and with `library`.
 *
 * Resolves with `{ noEvents, emptyObservers, library }`, each `{ msPerFrame, checksum }` (median CPU time), and:
 *   ratioToNoEvents, ratioToEmptyObservers  the library's cost over the other's, as the median of the rounds
 *   unchanged                               whether the library's pile ended exactly where the silent one did
 *   events                                  how many events the library reported: being deaf is not being fast
 */
export async function measurePile(library, { count = 1000, seed = 1, rounds = 24, framesPerRound = 12 } = {}) {
    const warmUpRounds = 4;
    const [noEvents, emptyObservers, withLibrary] = [0, 1, 2].map(() => ({ ...createPile(count, seed), times: [] }));
    const piles = [noEvents, emptyObservers, withLibrary];

    for (const body of emptyObservers.bodies) {
        body.setCollisionCallbackEnabled(true);
        body.getCollisionObservable().add(() => {});
    }
    const foley = await library.CreateFoleyAsync(withLibrary.world.scene);
    const events = { hit: 0, slide: 0, roll: 0 };
    foley.onEventObservable.add((event) => {
        events[event.kind] += event.phase === "stop" ? 0 : 1;
    });

    for (let round = 0; round < warmUpRounds + rounds; round++) {
        // The order rotates, so that no pile always pays for the garbage of the same neighbour.
        for (let turn = 0; turn < piles.length; turn++) {
            const pile = piles[(round + turn) % piles.length];
            pile.stir();
            const msPerFrame = timeFrames(pile.world, framesPerRound);
            if (round >= warmUpRounds) {
                pile.times.push(msPerFrame);
            }
        }
    }

    const describe = (pile) => ({ msPerFrame: quantile(pile.times, 0.5), checksum: pile.checksum() });
    const ratioTo = (pile) => {
        const ratios = withLibrary.times.map((time, round) => time / pile.times[round]);
        return quantile(ratios, 0.5);
    };
    const result = {
        noEvents: describe(noEvents),
        emptyObservers: describe(emptyObservers),
        library: describe(withLibrary),
        ratioToNoEvents: ratioTo(noEvents),
        ratioToEmptyObservers: ratioTo(emptyObservers),
        unchanged: withLibrary.checksum() === noEvents.checksum(),
        events: { ...events },
    };
    foley.dispose();
    for (const pile of piles) {
        pile.world.dispose();
    }
    return result;
}

function timeFrames(world, frames) {
    const start = process.cpuUsage();
    for (let frame = 0; frame < frames; frame++) {
        world.step(FRAME_SECONDS);
    }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / frames;
}
