import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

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

test("webpack keeps the footsteps' code out of the first download of a game that does not import it", () => {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(`${FOLDER}/webpack.config.js`, CONFIG);
    writeFileSync(`${FOLDER}/game.js`, 'import { CreateFoleyAsync } from "babylon-foley"; CreateFoleyAsync(scene);');
    execFileSync(process.execPath, ["node_modules/webpack/bin/webpack.js", "-c", `${FOLDER}/webpack.config.js`]);
    const withWalker = readdirSync(`${FOLDER}/built`).filter((file) =>
        readFileSync(`${FOLDER}/built/${file}`, "utf8").includes("class Walker "),
    );
    expect(withWalker).toEqual([expect.stringContaining("footstep-behavior")]);
}, 60_000);
