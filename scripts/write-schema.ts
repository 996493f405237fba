// Writes the JSON Schema that gives editors completion and checks. Run it with `npx tsx scripts/write-schema.ts`.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { toJsonSchema } from "@valibot/to-json-schema";
import type { JsonSchema } from "@valibot/to-json-schema";
import ts from "typescript";
import * as v from "valibot";

import { createSchema } from "../src/sound/database/schema.js";

export const SCHEMA_FILE = "assets/foley.schema.json";
const FORMAT_FILE = "src/sound/database/format.ts";

/** The shape comes from the validator, and the descriptions from the doc comments of the format's types. */
export function createJsonSchema(): JsonSchema {
    const validator = createSchema({
        object: (entries) => v.strictObject(entries),
        named: (entry) => v.record(v.string(), entry),
        either: (short, long) => v.union([short, long]),
    });
    // Checks are code, which JSON Schema cannot hold: the library makes them when it loads a file.
    const { $schema, ...root } = toJsonSchema(validator, { ignoreActions: ["check", "raw_check"] });

    const program = ts.createProgram([FORMAT_FILE], {
        module: ts.ModuleKind.NodeNext,
        lib: ["lib.es5.d.ts"],
        types: [],
    });
    const checker = program.getTypeChecker();
    const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(FORMAT_FILE)!)!);
    const fileType = checker.getDeclaredTypeOfSymbol(exported.find(({ name }) => name === "IFoleyDatabaseJson")!);
    const definitions: Record<string, JsonSchema> = {};

    /** Follows the schema and the type side by side, and gives each object a definition named after its type. */
    function describe(schema: JsonSchema, type: ts.Type): JsonSchema {
        const object = (type.isUnion() && type.types.find(({ flags }) => flags & ts.TypeFlags.Object)) || type;
        const described = Object.fromEntries(
            Object.entries(schema).filter(([, value]) => Math.abs(Number(value)) !== Number.MAX_VALUE),
        ) as JsonSchema;
        if (schema.anyOf) {
            described.anyOf = schema.anyOf.map((option) => describe(option as JsonSchema, type));
        } else if (schema.items) {
            described.items = describe(schema.items as JsonSchema, object.getNumberIndexType()!);
        } else if (schema.additionalProperties) {
            const entry = schema.additionalProperties as JsonSchema;
            described.additionalProperties = describe(entry, object.getStringIndexType()!);
        } else if (schema.properties) {
            const name = (object.aliasSymbol ?? object.symbol).name
                .replace(/^IFoley/, "")
                .replace("Partial", "RecipeChanges");
            const fields = Object.entries(schema.properties).map(([key, field]) => {
                const property = object.getProperty(key)!;
                const comment = ts.displayPartsToString(property.getDocumentationComment(checker));
                const fieldSchema = describe(field as JsonSchema, checker.getTypeOfSymbol(property));
                return [key, { description: comment.replace(/\s+/g, " ") || undefined, ...fieldSchema }];
            });
            definitions[name] = { ...described, properties: Object.fromEntries(fields) };
            return { $ref: `#/definitions/${name}` };
        }
        return described;
    }

    describe(root, fileType);
    const { DatabaseJson, ...parts } = definitions;
    // Visual Studio Code reads these two, and then accepts what the library does.
    const dialect = { allowComments: true, allowTrailingCommas: true };
    return { $schema, title: "babylon-foley database", ...dialect, ...DatabaseJson, definitions: parts };
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
    writeFileSync(SCHEMA_FILE, `${JSON.stringify(createJsonSchema(), null, 2)}\n`);
}
