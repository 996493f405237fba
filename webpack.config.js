import { fileURLToPath } from "node:url";

import { EsbuildPlugin } from "esbuild-loader";
import HtmlWebpackPlugin from "html-webpack-plugin";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

export default (_, { mode }) => ({
    context: here("."),
    entry: "./playground/main.ts",
    output: { path: here("site"), filename: "[name].[contenthash:8].js", clean: true },
    devtool: mode === "development" && "eval-cheap-module-source-map",
    resolve: {
        alias: { "babylon-foley$": here("src/index.ts") },
        extensionAlias: { ".js": [".js", ".ts"] },
    },
    module: {
        rules: [
            // The package's "sideEffects": false is about the library; the playground's imports register engine parts.
            { include: here("playground"), sideEffects: true },
            { test: /\.ts$/, loader: "esbuild-loader", options: { target: "es2022" } },
        ],
    },
    optimization: { minimizer: [new EsbuildPlugin({ target: "es2022" })] },
    plugins: [new HtmlWebpackPlugin({ template: "playground/index.html" })],
    performance: { hints: false },
    devServer: { host: "localhost", static: false, hot: false },
});
