import { printParseErrorCode, visit } from "jsonc-parser";
import type { JSONPath, ParseErrorCode } from "jsonc-parser";

import { placeIn } from "./fault-lines.js";
import { describeInvisible, listFaults, quote, refusal } from "./faults.js";
import type { IFault } from "./faults.js";
import type { IFoleyDatabaseJson } from "./format.js";
import { MAX_BYTES, MAX_DEPTH, TOO_DEEP, TOO_LARGE } from "./limits.js";
import { readJson, refuseOutright, validate } from "./validate.js";

const SYNTAX_FIXES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
    InvalidSymbol:
        "is not JSON: text goes in straight double quotes, numbers are written as in 0.5, and comments follow //.",
    InvalidNumberFormat: "is not a number: write it as in 0.5.",
    UnexpectedEndOfNumber: "is not a number: write it as in 0.5.",
    PropertyNameExpected: "stands where a name in double quotes should.",
    ValueExpected: "stands where a value should.",
    ColonExpected: "needs a colon before it.",
    CommaExpected: "needs a comma before it, or a closing bracket.",
    CloseBraceExpected: "comes before a closing }.",
    CloseBracketExpected: "comes before a closing ].",
    EndOfFileExpected: "comes after the last closing bracket.",
    UnexpectedEndOfComment: "needs a closing */.",
    UnexpectedEndOfString: "needs a closing quote.",
    InvalidCharacter: "holds a tab or another control character: remove it.",
};
const BACKSLASH_FIX = "holds a single backslash: write / or \\\\ instead.";

/** An object or a list that has been opened and not yet closed. */
interface IOpenValue {
    fields: Map<string | number, unknown>;
    /** The field or index being read. */
    key: string | number;
}

/** As `readJson`, for a file's text too. */
export function readTextOrJson(source: unknown, url: string | undefined): IFoleyDatabaseJson {
    if (typeof source !== "string") {
        return readJson(source, url);
    }
    try {
        const { value, faults } = parseText(source);
        refuseOutright(value);
        return validate(value, faults, placeIn(source));
    } catch (cause) {
        throw refusal(url, (cause as Error).message);
    }
}

/** Reads JSON with comments into a deep-frozen value. Throws at bad syntax; `faults` are keys written twice. */
function parseText(text: string): { value: unknown; faults: IFault[] } {
    refuseOtherContent(text);
    const root: IOpenValue = { fields: new Map(), key: 0 };
    const open = [root];
    const faults: IFault[] = [];
    const syntaxFaults = new Map<number, IFault>();

    const path = (): JSONPath => open.slice(1).map(({ key }) => key);
    const add = (value: unknown): void => {
        const parent = open[open.length - 1];
        parent.fields.set(typeof parent.key === "number" ? parent.key++ : parent.key, value);
    };
    const begin = (key: string | number): void => {
        if (open.push({ fields: new Map(), key }) > MAX_DEPTH + 1) {
            throw new Error(syntaxFaults.size > 0 ? listSyntaxFaults() : `${TOO_DEEP}.`);
        }
    };
    const end = (): void => {
        const { fields, key } = open.pop()!;
        add(Object.freeze(typeof key === "number" ? [...fields.values()] : Object.fromEntries(fields)));
    };
    const listSyntaxFaults = (): string => listFaults([...syntaxFaults.values()], placeIn(text));

    visit(
        text,
        {
            onObjectBegin: () => begin(""),
            onArrayBegin: () => begin(0),
            onObjectEnd: end,
            onArrayEnd: end,
            onLiteralValue: add,
            onObjectProperty: (key, offset) => {
                const parent = open[open.length - 1];
                parent.key = key;
                if (parent.fields.has(key)) {
                    faults.push({ path: path(), offset, message: `${quote(key)} is written twice: merge the two.` });
                }
            },
            // One slip sets off several errors: the first on each line is the one to report.
            onError: (code, offset, length, line) => {
                if (!syntaxFaults.has(line)) {
                    const message = describeSyntax(code, text.slice(offset, offset + length));
                    syntaxFaults.set(line, { path: path().filter((key) => key !== ""), offset, message });
                }
            },
        },
        { allowTrailingComma: true },
    );
    if (syntaxFaults.size > 0) {
        throw new Error(listSyntaxFaults());
    }
    return { value: root.fields.get(0), faults };
}

function describeSyntax(code: ParseErrorCode, token: string): string {
    // Inside a string or a comment, any character is allowed.
    const invisible = /^["/]/.test(token) ? undefined : describeInvisible(token);
    if (invisible) {
        return invisible;
    }
    const fix = SYNTAX_FIXES[printParseErrorCode(code)] ?? BACKSLASH_FIX;
    return `${token ? `\`${token.slice(0, 40).trim()}\`` : "the end of the file"} ${fix}`;
}

function refuseOtherContent(text: string): void {
    if (text.length > MAX_BYTES || new TextEncoder().encode(text).length > MAX_BYTES) {
        throw new Error(TOO_LARGE);
    }
    if (text.trim() === "") {
        throw new Error("it is empty. The smallest database is {}.");
    }
    if (text.includes("\0")) {
        throw new Error("it is not UTF-8 text. If it was saved as UTF-16 (“Unicode”), save it as UTF-8.");
    }
    if (/^\s*</.test(text)) {
        throw new Error("it is an HTML page, not JSON. Many servers send one for a missing file: check the path.");
    }
    if (/^[^\s{]+\.jsonc?$/i.test(text)) {
        throw new Error(`${quote(text)} is a file's name, not its text. Pass URLs to loadDatabaseAsync.`);
    }
}
