import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** What each folder of `src` may not import, types included. scripts/check-circles.js keeps the rest one way. */
const FORBIDDEN = {
    core: ["babylon", "scene", "sound", "features"],
    babylon: ["scene", "sound", "features"],
    scene: ["sound", "features"],
    sound: ["scene", "features"],
    features: [],
};

const BARRELS = {
    regex: "^@babylonjs/(core|loaders)(/index(\\.js)?)?$",
    message: "Import the one module that you need: the barrel puts all of Babylon in a game's bundle.",
};
const INSPECTOR = {
    regex: "(^|/)(inspector|diagnostics)(/|$)|^react|^@fluentui",
    message: "Only src/inspector may load the Inspector, its diagnostics or React.",
};
const RUNNING_PARTS = {
    regex: "^(\\.\\./)+(features/(acoustics|effects)/|sound/((space|clips|cues|output)/|voices/(mixer|voice)\\.js|database/bank)|(create-)?foley\\.js)",
    message: "The Inspector reads a running Foley through src/diagnostics alone.",
};
const SOURCE = { regex: "(^|/)src/", message: "Users copy from the playground: import babylon-foley, as they must." };
const WIRING = { regex: "^(\\.\\./)+(foley|index)\\.js$", message: "The wiring imports the parts, never the reverse." };

const restrictImports = (files, patterns) => ({
    files,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

const layerRules = Object.entries(FORBIDDEN).map(([folder, forbidden]) => {
    const patterns = forbidden.map((other) => ({
        regex: `^(\\.\\./)+${other}/`,
        message: `${folder}/ may not depend on ${other}/: see docs/architecture.md.`,
    }));
    return restrictImports([`src/${folder}/**`], [BARRELS, INSPECTOR, WIRING, ...patterns]);
});

export default typescript.config(
    { ignores: ["dist", "site", "out", "**/*.generated.ts"] },
    js.configs.recommended,
    typescript.configs.recommended,
    {
        languageOptions: { globals: { ...globals.browser, ...globals.node, ...globals.jest } },
        rules: { eqeqeq: "error", curly: "error" },
    },
    {
        files: ["{src,playground}/**/*.{ts,tsx}"],
        rules: {
            "@typescript-eslint/consistent-type-imports": "error",
            "@typescript-eslint/no-import-type-side-effects": "error",
            "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
        },
    },
    restrictImports(["**/*.{js,ts,tsx}"], [BARRELS]),
    restrictImports(["src/*.ts"], [BARRELS, INSPECTOR]),
    restrictImports(["src/inspector/**"], [BARRELS, RUNNING_PARTS]),
    restrictImports(["playground/**"], [BARRELS, SOURCE]),
    layerRules,
);
