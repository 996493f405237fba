import { constants, createContext } from "node:vm";

import { ModernFakeTimers } from "@jest/fake-timers";
import { ModuleMocker } from "jest-mock";
import { installCommonGlobals } from "jest-util";

/**
 * Node's globals in a context of their own, for each test file. Jest's own environment reads every global through a
 * proxy, which makes code that uses `Math` or `Infinity` many times slower. This one has an ordinary global object.
 */
export default class PlainGlobalsEnvironment {
    constructor({ projectConfig: config }) {
        if (!constants?.DONT_CONTEXTIFY) {
            throw new Error("The tests need Node 20.18, or 22.8 or later.");
        }
        const global = createContext(constants.DONT_CONTEXTIFY);
        for (const name of Object.getOwnPropertyNames(globalThis).filter((name) => !(name in global))) {
            global[name] = globalThis[name];
        }
        // The native Web Audio module refuses the binary types of another realm.
        Object.assign(global, { global, ArrayBuffer, Float32Array, Uint8Array });
        installCommonGlobals(global, config.globals, "off");
        this.global = global;
        this.moduleMocker = new ModuleMocker(global);
        this.fakeTimersModern = new ModernFakeTimers({ config, global });
    }

    getVmContext() {
        return this.global;
    }

    exportConditions() {
        return ["node", "node-addons"];
    }

    async setup() {}

    async teardown() {
        this.fakeTimersModern.dispose();
    }
}
