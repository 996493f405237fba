import HavokPhysics from "@babylonjs/havok";
import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm";

export const havok = await HavokPhysics({ locateFile: () => wasmUrl });
