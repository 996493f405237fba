import { Random } from "../../src/core/random.js";
import { vector } from "../support/world.js";
import { createStage, type Stage } from "./stage.js";

/** The seconds by which a packet is late; infinite if it is lost. */
type Network = (random: Random, period: number) => number;

const NETWORKS: Record<string, Network> = {
    steady: () => 0,
    jittery: (random, period) => random.between(0, 0.6 * period),
    lossy: (random) => (random.between(0, 1) < 0.1 ? Infinity : 0),
    stalling: (random) => (random.between(0, 1) < 0.05 ? 0.1 : 0),
};

/** Gives, for a time, the time at which the newest packet to have arrived was sent. */
function connect(hertz: number, network: Network): (time: number) => number {
    const random = new Random(7);
    let [next, sent, arrival] = [1, 0, 1 / hertz];
    return (time) => {
        while (arrival <= time + 1e-6) {
            sent = next / hertz;
            let delay = Infinity;
            while (delay === Infinity) {
                next++;
                delay = network(random, 1 / hertz);
            }
            arrival = next / hertz + delay;
        }
        return sent;
    };
}

function runFromZero(stage: Stage, seconds: number, each: (time: number) => void): ReturnType<Stage["run"]> {
    let time = 0;
    return stage.run(seconds, (frame: number) => each((time += frame)));
}

export function testUnevenMoves(rates: number[]): void {
    describe.each(rates)("at %i fps", (fps) => {
        test.each(Object.keys(NETWORKS))("remote players on a %s network step like a local one", async (network) => {
            const stage = await createStage({ fps });
            stage.addGround("stone");
            const players = [1.4, 5, 7].flatMap((speed) =>
                [5, 10, 20, 30, Infinity].map((hertz) => ({
                    speed,
                    hertz,
                    node: stage.addWalker().node,
                    heard: hertz < Infinity ? connect(hertz, NETWORKS[network]) : (time: number) => time,
                })),
            );
            runFromZero(stage, 12, (time) => {
                players.forEach(({ node, speed, heard }) => (node.position.x = speed * heard(time)));
            });
            const stepsOf = ({ node, speed }: (typeof players)[number], isRight: boolean): number =>
                stage.events.filter(
                    (step) => step.node === node && isRight === (step.state === (speed > 2.5 ? "run" : "walk")),
                ).length;
            const wrong = players.flatMap((player) => {
                const local = stepsOf(
                    players.findLast(({ speed }) => speed === player.speed)!,
                    true,
                );
                const [right, other] = [stepsOf(player, true), stepsOf(player, false)];
                const isLike = local > 20 && Math.abs(right - local) <= 0.1 * local && other <= 1;
                return isLike ? [] : [`${player.speed} m/s, ${player.hertz} Hz: ${right} and ${other}, not ${local}`];
            });
            expect(wrong).toEqual([]);
        });

        test("a remote player's steps are evenly spaced, and end when it stops", async () => {
            const stage = await createStage({ fps });
            const { node } = stage.addWalker({ stride: 0.75 });
            const heard = connect(5, NETWORKS.steady);
            const steps = runFromZero(stage, 8, (time) => (node.position.x = 1.5 * heard(time))).slice(4);
            expect(steps.length).toBeGreaterThan(9);
            steps
                .slice(1)
                .forEach((step, index) => expect(Math.abs(step.time - steps[index].time - 0.5)).toBeLessThan(0.07));
            stage.run(0.5);
            expect(stage.run(2)).toEqual([]);
        });

        test("a remote player's loop runs unbroken between packets", async () => {
            const steps = [{ loop: true, clips: [{ synth: { model: "slide" } }] }];
            const stage = await createStage({ fps, databases: [{ version: 1, steps }] });
            const { node } = stage.addWalker({ mode: "loop" });
            const heard = connect(5, NETWORKS.jittery);
            runFromZero(stage, 5, (time) => (node.position.x = 1.4 * heard(time)));
            stage.run(1);
            expect(stage.events.map((event) => `${event.phase} ${event.state}`)).toEqual(["start walk", "stop walk"]);
        });

        test("teleports make no step, from a stand or between packets", async () => {
            const stage = await createStage({ fps });
            stage.addGround("stone");
            const { node } = stage.addWalker({ stride: 1 });
            expect(runFromZero(stage, 4, (time) => (node.position.x = 1.5 * Math.floor(2 * time)))).toEqual([]);
            stage.run(1);
            const heard = connect(10, NETWORKS.steady);
            const steps = runFromZero(
                stage,
                6,
                (time) => (node.position.x = 12 + heard(time) + 4 * Math.floor(heard(time) / 2)),
            );
            expect(steps.map((step) => step.state)).toEqual(Array(6).fill("walk"));
        });

        test.each([3.5, 4.5, 6])(
            "each hop of a controller's chain at %d m/s has its jump and landing",
            async (speed) => {
                const stage = await createStage({ fps });
                stage.addGround("stone");
                const hero = stage.addCharacter();
                hero.walk(0.5, 0);
                let [hops, lastRise] = [0, 0];
                stage.run(6, (seconds: number) => {
                    hero.jump(hops < 5 && lastRise <= 0 ? speed : 0);
                    hero.move(seconds, 0);
                    const rise = hero.controller.getVelocity().y;
                    hops += Number(rise > 2 && lastRise <= 2);
                    lastRise = rise;
                });
                hero.walk(1, 0);
                expect(stage.states()).toEqual(Array(5).fill(["jump", "land"]).flat());
            },
        );

        test.each([10, 20, Infinity])(
            "hops that never rest on the ground all sound, at %d updates a second",
            async (hertz) => {
                const stage = await createStage({ fps });
                stage.addGround("stone");
                const { node } = stage.addWalker();
                const heard = hertz < Infinity ? connect(hertz, NETWORKS.steady) : (time: number) => time;
                const hop = 0.93;
                runFromZero(stage, 8, (time) => {
                    const since = heard(time) - 1;
                    const air = since > 0 && since < 6 * hop ? since % hop : 0;
                    node.position = vector(3 * heard(time), 4.9 * air * (hop - air), 0);
                });
                expect(stage.states().filter((state) => state !== "run")).toEqual(
                    Array(6).fill(["jump", "land"]).flat(),
                );
            },
        );
    });
}
