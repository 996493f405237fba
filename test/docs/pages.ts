import { readdirSync, readFileSync } from "node:fs";

// The API report holds declarations, not examples.
export const PAGES = ["README.md", ...readdirSync("docs").map((page) => `docs/${page}`)].filter(
    (page) => page !== "docs/api.md",
);

export function blocksOf(page, languages) {
    const fence = new RegExp(`^\`\`\`(?:${languages})\\n([^]*?)^\`\`\``, "gm");
    return [...readFileSync(page, "utf8").matchAll(fence)].map(([, code]) => code);
}
