import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** What each folder of `src` may import besides `core`. `types` allows `import type` alone. */
const LAYERS = {
    core: {},
    database: { types: ["clips"] },
    synth: {},
    world: { values: ["database", "liquids"], types: ["effects", "havok"] },
    liquids: { values: ["world", "havok"] },
    havok: { values: ["world"] },
    forms: { values: ["world"], types: ["database", "clips"] },
    movables: { values: ["havok", "world", "forms"], types: ["database"] },
    footsteps: { values: ["world"], types: ["database"] },
    levels: { values: ["world", "movables", "footsteps"] },
    clips: { values: ["synth", "database"] },
    acoustics: { values: ["world", "output"], types: ["database"] },
    output: { values: ["synth"] },
    voices: { values: ["clips", "acoustics", "output"] },
    effects: { types: ["database"] },
    cues: { values: ["database", "voices", "forms"], types: ["clips", "effects"] },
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
    regex: "^(\\.\\./)+((acoustics|clips|cues|effects|output)/|voices/(mixer|voice)\\.js|database/bank|(create-)?foley\\.js)",
    message: "The Inspector reads a running Foley through src/diagnostics alone.",
};
const SOURCE = { regex: "(^|/)src/", message: "Users copy from the playground: import babylon-foley, as they must." };
const WIRING = { regex: "^(\\.\\./)+(foley|index)\\.js$", message: "The wiring imports the parts, never the reverse." };

const restrictImports = (files, patterns) => ({
    files,
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
});

const layerRules = Object.entries(LAYERS).map(([folder, { values = [], types = [] }]) => {
    const forbidden = Object.keys(LAYERS).filter((other) => ![folder, "core", ...values].includes(other));
    const patterns = forbidden.map((other) => ({
        regex: `^(\\.\\./)+${other}/`,
        allowTypeImports: types.includes(other),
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
