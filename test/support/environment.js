import { TestEnvironment } from "jest-environment-node";

/** Shares Node's own binary types with the tests: the native Web Audio module refuses those of another realm. */
export default class SharedBinaryTypesEnvironment extends TestEnvironment {
    constructor(config, context) {
        super(config, context);
        Object.assign(this.global, { ArrayBuffer, Float32Array, Uint8Array });
    }
}
