import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

import { fetchedAsync } from "../support/bundle.js";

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

test.each([
    ["FootstepBehavior", "steps/walker"],
    ["FoleyZoneBehavior", "liquids/"],
    ["FoleyDatabase", "database/rewrite"],
    ["FoleyDatabase", "jsonc-parser"],
])("under esbuild, only a game that imports %s fetches %s", async (imported, source) => {
    const fetches = async (...imports) =>
        (await fetchedAsync("CreateFoleyAsync", "SetSurface", ...imports))
            .flatMap(({ sources }) => sources)
            .some((path) => path.includes(source));
    expect([await fetches(), await fetches(imported)]).toEqual([false, true]);
});
