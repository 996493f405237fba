import { availableParallelism } from "node:os";

const shared = {
    testEnvironment: "<rootDir>/test/support/environment.js",
    extensionsToTreatAsEsm: [".ts"],
    transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2022" } }] },
    // Sources name each other as Node will find them after the build: with ".js".
    moduleNameMapper: { "^(\\.{1,2}/.*)\\.js$": "$1", "^babylon-foley$": "<rootDir>/src/index.ts" },
    roots: ["<rootDir>/test"],
};

export default {
    testTimeout: 120_000,
    // Jest would leave one core of two idle. A worker takes up to 2 GB.
    maxWorkers: Math.min(4, availableParallelism()),
    workerIdleMemoryLimit: "1500MB",
    projects: [
        {
            ...shared,
            displayName: "node",
            testMatch: ["**/*.test.ts"],
            testPathIgnorePatterns: ["/test/(browser|package|real)/", "\\.matrix\\.test\\.ts$"],
        },
        { ...shared, displayName: "matrix", testMatch: ["**/*.matrix.test.ts"] },
        { ...shared, displayName: "browser", testMatch: ["**/test/browser/**/*.test.ts"] },
        { ...shared, displayName: "package", testMatch: ["**/test/package/**/*.test.ts"] },
        { ...shared, displayName: "real", testMatch: ["**/test/real/**/*.test.ts"] },
    ],
};
