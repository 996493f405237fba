// Runs the manual's recipe, as it is written, between a server's scene and a client's.
import { transformSync } from "@swc/core";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { FoleyZoneBehavior, FootstepBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { blocksOf } from "../docs/pages.js";
import { addMesh, createStage } from "../steps/stage.js";
import { cube, vector } from "../support/world.js";

/** Runs the example that contains `text` with the given globals, and returns the value of `result`. */
function runExample(text, globals, result = "undefined") {
    const example = blocksOf("docs/multiplayer.md", "ts").find((code) => code.includes(text));
    const jsc = { parser: { syntax: "typescript" }, target: "es2022" };
    const { code } = transformSync(example.replace(/^import .*/gm, ""), { jsc, swcrc: false, isModule: false });
    return new Function(...Object.keys(globals), `${code}; return ${result};`)(...Object.values(globals));
}

function addProp({ world }, name, surface, position, options = {}) {
    const { transformNode } = world.addBox(name, cube(0.3), position, { mass: 4, ...options });
    SetSurface(transformNode, surface);
    return transformNode;
}

const drop = (prop, floor) => (stage) => {
    stage.addGround(floor);
    addProp(stage, "prop", prop, vector(0, 1, 0));
};

const LEVELS = {
    "wood on stone": drop("wood", "stone"),
    "a bare prop on stone": drop(null, "stone"),
    "wood on a bare floor": drop("wood", null),
    "a bare prop on a bare floor": drop(null, null),
    "a heavy prop on a light one": (stage) => {
        stage.addGround("stone");
        addProp(stage, "light", "glass", vector(0, 0.15, 0), { mass: 1 });
        addProp(stage, "heavy", "metal", vector(0, 1, 0), { mass: 8 });
    },
    "a prop on a floor with a volume of its own": (stage, isServer) => {
        stage.addGround("stone").addBehavior(new MovableSoundBehavior({ volume: 0.2, enabled: isServer }), true);
        addProp(stage, "prop", "wood", vector(0, 1, 0));
    },
    "a bare prop in a puddle": (stage) => {
        drop(null, "stone")(stage);
        addMesh(stage, "puddle", cube(2), vector()).addBehavior(new FoleyZoneBehavior({ surface: "mud" }), true);
    },
    "a prop in a pool": (stage) => {
        stage.addGround("stone", { top: -0.6 });
        addProp(stage, "prop", "metal", vector(0, 1, 0));
        const pool = addMesh(stage, "pool", cube(4), vector(0, -2, 0));
        pool.addBehavior(new FoleyZoneBehavior({ liquid: true }), true);
    },
    "a walker in boots": (stage, isServer) => {
        stage.addGround("gravel");
        const node = stage.world.addNode("hero", vector());
        node.addBehavior(new FootstepBehavior({ striker: "boot", volume: 0.5, enabled: isServer }), true);
        stage.scene.onBeforeRenderObservable.add(() => (node.position.x += 0.03));
    },
};

const summaryOf = ({ kind, state, surface, striker, node, other, intensity, sounds }) => ({
    touch: [kind, state, surface, striker, node?.name, other?.name, intensity.toFixed(2)].join(),
    sounds: sounds.map(({ clip, volume, pitch }) => [clip, volume.toFixed(2), pitch.toFixed(2)].join()),
});

async function replayAsync(build) {
    const [server, client] = [await createStage(), await createStage({ movables: "marked" })];
    const [sent, played] = [[], []];
    build(server, true);
    build(client, false);
    server.foley.onEventObservable.add((event) => event.phase === "once" && sent.push(summaryOf(event)));
    client.foley.onEventObservable.add((event) => played.push(summaryOf(event)));
    const onMessage = runExample("onMessage", { foley: client.foley, scene: client.scene, Vector3 }, "onMessage");
    runExample("broadcast", { foley: server.foley, broadcast: onMessage });
    for (let frame = 0; frame < 60; frame++) {
        client.run(1 / 60);
        server.run(1 / 60);
    }
    return { sent, played };
}

export function testServerEvents() {
    test.each(Object.keys(LEVELS))("a client plays what its server heard of %s", async (level) => {
        const { sent, played } = await replayAsync(LEVELS[level]);
        expect(sent.length).toBeGreaterThan(0);
        expect(played).toEqual(sent);
    });

    test("a client plays a drawer's knock, which touches nothing, and none of its slide", async () => {
        const { sent, played } = await replayAsync((stage, isServer) => {
            const drawer = addMesh(stage, "drawer", cube(0.4), vector(), "wood");
            drawer.addBehavior(new MovableSoundBehavior({ source: "motion", enabled: isServer }), true);
            stage.scene.onBeforeRenderObservable.add(
                () => (drawer.position.x = Math.min(drawer.position.x + 0.01, 0.3)),
            );
        });
        // The slide makes random draws on the server alone, so the takes differ.
        expect(played).toEqual([{ touch: sent[0].touch, sounds: [expect.stringContaining("hit/wood")] }]);
    });
}
