// Fails if files under the given folders import each other in a circle. Type imports and import() count too.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import typescript from "typescript";

const withoutExtension = (path) => path.replace(/\.[jt]sx?$/, "");

/** The files that each file imports, by relative path. */
function readImports(folders) {
    const files = folders
        .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
        .filter((file) => /\.[jt]sx?$/.test(file))
        .sort();
    const fileByModule = new Map(files.map((file) => [withoutExtension(file), file]));
    const importsOf = (file) =>
        typescript
            .preProcessFile(readFileSync(file, "utf8"))
            .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
            .flatMap(({ fileName }) => fileByModule.get(withoutExtension(join(dirname(file), fileName))) ?? []);
    return new Map(files.map((file) => [file, new Set(importsOf(file))]));
}

/** One circle for each import that leads back to a file on the path of a depth-first search. */
function findCircles(imports) {
    const circles = [];
    const visited = new Set();
    const visit = (file, path) => {
        if (path.includes(file)) {
            circles.push([...path.slice(path.indexOf(file)), file]);
        } else if (!visited.has(file)) {
            visited.add(file);
            imports.get(file).forEach((imported) => visit(imported, [...path, file]));
        }
    };
    imports.forEach((_, file) => visit(file, []));
    return circles;
}

const circles = findCircles(readImports(process.argv.slice(2)));
for (const circle of circles) {
    console.error(`Import circle: ${circle.join(" -> ")}`);
}
if (circles.length > 0) {
    console.error("Move what the files share into a file of its own, or depend on a smaller interface.");
    process.exitCode = 1;
}
