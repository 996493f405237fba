// Lets `npm start` and `npm test` work on a fresh clone, and after a pull that changed the dependencies.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const { dependencies, devDependencies } = readJson("package.json");
const locked = readJson("package-lock.json").packages;

function isInstalled(name) {
    const manifest = `node_modules/${name}/package.json`;
    return existsSync(manifest) && readJson(manifest).version === locked[`node_modules/${name}`]?.version;
}

if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
    execSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit" });
}
