import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { jest } from "@jest/globals";
import { build } from "esbuild";

import { OnDemand } from "../../src/core/on-demand.js";
import * as library from "../../src/index.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

const FOLDER = "out/on-demand";
const CONFIG = `
import createConfig from "../../webpack.config.js";
const { resolve, module } = createConfig({}, {});
export default {
    mode: "production",
    entry: "./${FOLDER}/game.js",
    output: { path: new URL("built", import.meta.url).pathname, clean: true },
    externals: /^@babylonjs/,
    externalsType: "global",
    optimization: { minimize: false, chunkIds: "named" },
    resolve,
    module,
};`;

test("webpack keeps footsteps and zones out of the first download of a game that imports none", () => {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(`${FOLDER}/webpack.config.js`, CONFIG);
    writeFileSync(`${FOLDER}/game.js`, 'import { CreateFoleyAsync } from "babylon-foley"; CreateFoleyAsync(scene);');
    execFileSync(process.execPath, ["node_modules/webpack/bin/webpack.js", "-c", `${FOLDER}/webpack.config.js`]);
    const filesWith = (code) =>
        readdirSync(`${FOLDER}/built`).filter((file) => readFileSync(`${FOLDER}/built/${file}`, "utf8").includes(code));
    expect(filesWith("class Walker ")).toEqual([expect.stringContaining("footstep-behavior")]);
    expect(filesWith("class FoleyZoneBehavior ")).toEqual([expect.stringContaining("zone-behavior")]);
}, 60_000);

test("code that failed to arrive is asked for again: at once by one who waits, after a pause by frames", async () => {
    let requests = 0;
    const code = new OnDemand(async () => (++requests < 3 ? Promise.reject(new Error("offline")) : "code"));
    const errors = [];
    const frameAsync = async () => (code.poll((error) => errors.push(error.message)), new Promise(setImmediate));
    await frameAsync();
    await frameAsync();
    expect([requests, errors]).toEqual([1, ["offline"]]);
    await expect(code.loadAsync()).rejects.toThrow("offline");
    const clock = jest.spyOn(Date, "now").mockReturnValue(Date.now() + 3000);
    await frameAsync();
    clock.mockRestore();
    expect([code.value, await code.loadAsync(), requests]).toEqual(["code", "code", 3]);
});

test("a level whose code could not be fetched gets its behaviors once it can", async () => {
    let isOnline = false;
    jest.unstable_mockModule("../../src/features/liquids/zone-behavior.js", () =>
        isOnline ? library : Promise.reject(new Error("offline")),
    );
    const { world, foley, errors } = await openStudioAsync();
    const pool = world.addNode("pool", vector());
    pool.metadata = { gltf: { extras: { foleyZone: true } } };
    await foley.whenReadyAsync();
    expect([pool.behaviors, errors.map(({ message }) => message)]).toEqual([[], ["offline"]]);
    isOnline = true;
    await foley.whenReadyAsync();
    expect(pool.behaviors).toEqual([expect.any(library.FoleyZoneBehavior)]);
});

test("under esbuild, every export is defined in a bundle of one file", async () => {
    const names = Object.keys(library);
    const contents = `import { ${names} } from "./src/index.js"; export default { ${names} };`;
    const outfile = `${FOLDER}/one-file.js`;
    await build({
        stdin: { contents, resolveDir: "." },
        external: ["@babylonjs/*"],
        bundle: true,
        format: "esm",
        outfile,
    });
    const { default: bundled } = await import(resolve(outfile));
    expect(names).toContain("FootstepBehavior");
    expect(names.filter((name) => typeof bundled[name] !== "function")).toEqual([]);
});
