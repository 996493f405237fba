import { fileURLToPath } from "node:url";

import { EsbuildPlugin } from "esbuild-loader";
import HtmlWebpackPlugin from "html-webpack-plugin";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
/** The Inspector loads these when a button asks for them. They would triple the build, so they are left out. */
const EDITORS = ["gui", "node", "node-geometry", "node-particle", "node-render-graph"];

export default (_, { mode }) => ({
    context: here("."),
    entry: "./playground/main.ts",
    output: {
        path: here("site"),
        filename: "[name].[contenthash:8].js",
        assetModuleFilename: "assets/[name].[contenthash:8][ext]",
        clean: true,
    },
    devtool: mode === "development" && "eval-cheap-module-source-map",
    resolve: {
        alias: {
            "babylon-foley$": here("src/index.ts"),
            "babylon-foley/inspector$": here("src/inspector/index.ts"),
            ...Object.fromEntries(EDITORS.map((editor) => [`@babylonjs/${editor}-editor`, false])),
        },
        extensionAlias: { ".js": [".js", ".ts", ".tsx"] },
    },
    module: {
        rules: [
            // The package's "sideEffects": false is about the library; the playground's imports register engine parts.
            { include: here("playground"), sideEffects: true },
            { test: /\.tsx?$/, loader: "esbuild-loader", options: { target: "es2022" } },
        ],
    },
    // The mesh decoders among the assets are scripts that declare a global, which minifying would hide.
    optimization: { minimizer: [new EsbuildPlugin({ target: "es2022", exclude: /^assets\// })] },
    plugins: [new HtmlWebpackPlugin({ template: "playground/index.html" })],
    performance: { hints: false },
    devServer: { host: "localhost", static: false, hot: false },
});
