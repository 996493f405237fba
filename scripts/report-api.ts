// Writes docs/api.md from the built declarations. With `--check`, fails if the file is stale instead.
import { readFileSync, writeFileSync } from "node:fs";

import { format, resolveConfig } from "prettier";
import ts from "typescript";

const REPORT = "docs/api.md";
const ENTRIES = { "babylon-foley": "dist/index.d.ts", "babylon-foley/inspector": "dist/inspector/index.d.ts" };
const INTRODUCTION = `# API

Everything that the package exports. \`npm run api\` writes this page from the types, and CI fails when it is stale.

Without a bundler, load \`dist/babylon.foley.js\` in a script tag after \`babylon.js\`. The main entry is then \`BABYLON.Foley\`, as in \`BABYLON.Foley.CreateFoleyAsync(scene)\`. That file does not hold the Inspector's panels.`;

const program = ts.createProgram(Object.values(ENTRIES), { module: ts.ModuleKind.NodeNext, types: [] });
const checker = program.getTypeChecker();
const faults: string[] = [];

const follow = (symbol: ts.Symbol): ts.Symbol =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const exportsOf = (path: string): ts.Symbol[] =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)!)!);
const importable = new Set(Object.values(ENTRIES).flatMap(exportsOf).map(follow));

const membersOf = (node: ts.Node): readonly ts.NamedDeclaration[] =>
    ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node) ? node.members : [];
const isPrivate = (member: ts.NamedDeclaration): boolean =>
    Boolean(ts.getCombinedModifierFlags(member) & ts.ModifierFlags.Private) || member.name?.getText() === "#private";

function isImportable(symbol: ts.Symbol): boolean {
    const isShared = (declaration: ts.Declaration): boolean => {
        const file = declaration.getSourceFile();
        return program.isSourceFileDefaultLibrary(file) || file.fileName.includes("/@babylonjs/core/");
    };
    return importable.has(symbol) || Boolean(symbol.declarations?.some(isShared));
}

/** A public signature may name only what the package exports, Babylon's core and the language's own types. */
function checkNamedTypes(owner: string, node: ts.Node): void {
    const name =
        (ts.isTypeReferenceNode(node) && node.typeName) ||
        (ts.isExpressionWithTypeArguments(node) && node.expression) ||
        (ts.isTypeQueryNode(node) && node.exprName) ||
        (ts.isImportTypeNode(node) && node.qualifier);
    if (name) {
        const symbol = follow(checker.getSymbolAtLocation(name)!);
        if (!isImportable(symbol) && !(symbol.flags & ts.SymbolFlags.TypeParameter)) {
            faults.push(`${owner} names ${name.getText()}, which users cannot import.`);
        }
    }
    node.forEachChild((child) => checkNamedTypes(owner, child));
}

function checkComment(label: string, symbol: ts.Symbol): void {
    if (symbol.getDocumentationComment(checker).length === 0) {
        faults.push(`${label} has no doc comment.`);
    }
}

/** The `extends` clause of a class whose base is ours and is not exported, and the members that it inherits by it. */
function hiddenBaseOf(node: ts.Node): { clause?: ts.Node; inherited: ts.NamedDeclaration[] } {
    const clauses = ts.isClassDeclaration(node) ? node.heritageClauses : undefined;
    const clause = clauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword);
    const base = clause && follow(checker.getSymbolAtLocation(clause.types[0].expression)!);
    return base && !isImportable(base)
        ? { clause, inherited: membersOf(base.valueDeclaration!).filter((member) => member.name) }
        : { inherited: [] };
}

/** One declaration with its comments, less its private members. What it has from a hidden base is shown as its own. */
function describe(name: string, declaration: ts.Declaration): string {
    const statement = ts.isVariableDeclaration(declaration) ? declaration.parent.parent : declaration;
    let text = statement.getSourceFile().text.slice(statement.getStart(undefined, true), statement.end);
    const { clause, inherited } = hiddenBaseOf(statement);
    if (clause) {
        const body = inherited.map((member) => member.getFullText()).join("");
        text = `${text.replace(clause.getFullText(), "").slice(0, -1).trimEnd()}${body}\n}`;
    }
    for (const member of [...membersOf(statement), ...inherited]) {
        if (isPrivate(member)) {
            text = text.replace(member.getFullText(), "");
        } else if (member.name) {
            checkComment(`${name}.${member.name.getText()}`, checker.getSymbolAtLocation(member.name)!);
        }
    }
    statement.forEachChild((child) => void (child === clause || checkNamedTypes(name, child)));
    inherited.forEach((member) => checkNamedTypes(name, member));
    return text;
}

const sections = Object.entries(ENTRIES).flatMap(([entry, path]) => [
    `## \`${entry}\``,
    ...exportsOf(path)
        .sort((a, b) => a.name.localeCompare(b.name, "en"))
        .map((exported) => {
            const symbol = follow(exported);
            checkComment(exported.name, symbol);
            const code = symbol.declarations!.map((declaration) => describe(exported.name, declaration));
            return `### ${exported.name}\n\n\`\`\`typescript\n${code.join("\n")}\n\`\`\``;
        }),
]);
const report = await format([INTRODUCTION, ...sections].join("\n\n"), {
    ...(await resolveConfig(REPORT)),
    filepath: REPORT,
});

if (!process.argv.includes("--check")) {
    writeFileSync(REPORT, report);
} else if (readFileSync(REPORT, "utf8") !== report) {
    faults.push(`${REPORT} is stale: run \`npm run api\`, and review the change to the public API.`);
}
if (faults.length > 0) {
    console.error(faults.join("\n"));
    process.exitCode = 1;
}
