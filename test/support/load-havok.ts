// Havok, in Node. A page that is built for a browser gets `load-havok.browser.ts` in its place.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import HavokPhysics from "@babylonjs/havok";

const wasmPath = createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");
export const havok = await HavokPhysics({ wasmBinary: readFileSync(wasmPath) });
