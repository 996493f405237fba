import { Button } from "@babylonjs/inspector";
import { tokens } from "@fluentui/react-components";
import { useState, type ReactNode } from "react";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { writeCode } from "./code.js";
import { Note, Part, Row } from "./parts.js";

/** Copies the scene's tuning to the clipboard, and shows it for a browser that refuses. */
export function CodeView({ diagnostics }: { diagnostics: Diagnostics }): ReactNode {
    const [attempt, setAttempt] = useState<{ code: string | null; outcome: string } | null>(null);
    const copyAsync = async (): Promise<void> => {
        const code = writeCode(diagnostics);
        try {
            if (code) {
                await navigator.clipboard.writeText(code);
            }
            setAttempt({ code, outcome: code ? `Copied at ${new Date().toLocaleTimeString()}.` : "Nothing is tuned." });
        } catch {
            setAttempt({ code, outcome: "The browser keeps the clipboard closed: select the code below." });
        }
    };
    return (
        <Part title="Keep the scene's tuning">
            <Note>Every behavior and surface in the scene, and Foley's volumes and acoustics.</Note>
            <Row>
                <Button label="Copy as code" onClick={() => void copyAsync()} />
                <span role="status">{attempt?.outcome}</span>
            </Row>
            {attempt?.code && (
                <pre
                    data-foley="code"
                    style={{
                        margin: 0,
                        padding: 6,
                        maxHeight: 180,
                        overflow: "auto",
                        userSelect: "all",
                        fontSize: tokens.fontSizeBase200,
                        background: tokens.colorNeutralBackground3,
                    }}
                >
                    {attempt.code}
                </pre>
            )}
        </Part>
    );
}
