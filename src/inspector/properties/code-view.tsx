import { Button } from "@babylonjs/inspector";
import { tokens } from "@fluentui/react-components";
import { useState, type ReactNode } from "react";

import { Part, Row } from "./parts.js";

/** Copies the code to the clipboard, and shows it for a browser that refuses. */
export function CodeView({ code }: { code: string | null }): ReactNode {
    const [attempt, setAttempt] = useState<{ code: string; isCopied: boolean } | null>(null);
    if (!code) {
        return null;
    }
    const copyAsync = async (): Promise<void> => {
        try {
            await navigator.clipboard.writeText(code);
            setAttempt({ code, isCopied: true });
        } catch {
            setAttempt({ code, isCopied: false });
        }
    };
    const outcome = attempt?.isCopied ? "Copied." : "The browser keeps the clipboard closed: select the code below.";
    return (
        <Part title="Keep this tuning">
            <Row>
                <Button label="Copy as code" onClick={() => void copyAsync()} />
                <span role="status">{attempt?.code === code ? outcome : "It is lost on reload."}</span>
            </Row>
            {attempt && (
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
                    {code}
                </pre>
            )}
        </Part>
    );
}
