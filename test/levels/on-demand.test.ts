import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { build } from "esbuild";

import * as library from "../../src/index.js";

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

test("webpack keeps footsteps, zones and the parser out of the first download of a game that imports none", () => {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(`${FOLDER}/webpack.config.js`, CONFIG);
    writeFileSync(`${FOLDER}/game.js`, 'import { CreateFoleyAsync } from "babylon-foley"; CreateFoleyAsync(scene);');
    execFileSync(process.execPath, ["node_modules/webpack/bin/webpack.js", "-c", `${FOLDER}/webpack.config.js`]);
    const filesWith = (code) =>
        readdirSync(`${FOLDER}/built`).filter((file) => readFileSync(`${FOLDER}/built/${file}`, "utf8").includes(code));
    expect(filesWith("class Walker ")).toEqual([expect.stringContaining("footstep-behavior")]);
    expect(filesWith("class FoleyZoneBehavior ")).toEqual([expect.stringContaining("zone-behavior")]);
    expect(filesWith("function rewriteText(")).toEqual([expect.stringContaining("database")]);
    expect(filesWith("function createScanner(")).toEqual([expect.not.stringMatching(/^main/)]);
}, 60_000);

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
