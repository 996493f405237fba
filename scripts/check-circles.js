// Fails if files under the given folders import each other in a circle, or if folders do. Type imports and import() count.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";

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

/** The folders that each folder imports, among those with the same parent. */
function betweenFolders(imports) {
    const folders = new Map();
    for (const [file, importedFiles] of imports) {
        for (const imported of importedFiles) {
            const ends = [file, imported].map((path) => dirname(path).split(sep));
            const fork = ends[0].findIndex((name, depth) => name !== ends[1][depth]);
            if (fork >= 0 && ends.every((names) => names[fork] && names[fork] !== ".")) {
                const [from, to] = ends.map((names) => join(...names.slice(0, fork + 1), sep));
                folders.set(from, (folders.get(from) ?? new Set()).add(to));
            }
        }
    }
    return folders;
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
            imports.get(file)?.forEach((imported) => visit(imported, [...path, file]));
        }
    };
    imports.forEach((_, file) => visit(file, []));
    return circles;
}

const imports = readImports(process.argv.slice(2));
const circles = [imports, betweenFolders(imports)].flatMap(findCircles);
for (const circle of circles) {
    console.error(`Import circle: ${circle.join(" -> ")}`);
}
if (circles.length > 0) {
    console.error("Move what they share into a file of its own, or depend on a smaller interface.");
    process.exitCode = 1;
}
