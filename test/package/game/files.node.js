import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const wasmPath = createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");

export const havokOptions = { wasmBinary: readFileSync(wasmPath) };
export const character = readFileSync("character.glb");
