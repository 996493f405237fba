import { readFileSync } from "node:fs";

// The oldest Havok that Foley supports does not export its .wasm file, which lies beside its script.
const wasmPath = new URL("HavokPhysics.wasm", import.meta.resolve("@babylonjs/havok"));

export const havokOptions = { wasmBinary: readFileSync(wasmPath) };
export const character = readFileSync("character.glb");
