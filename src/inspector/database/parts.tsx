import { Button } from "@babylonjs/inspector";
import { Input, makeStyles, tokens } from "@fluentui/react-components";
import { AddRegular, ChevronDownRegular, ChevronRightRegular } from "@fluentui/react-icons";
import { useState, type ReactElement, type ReactNode } from "react";

import { useView } from "./fields.js";

const useStyles = makeStyles({
    header: { display: "flex", alignItems: "center", ":hover": { backgroundColor: tokens.colorSubtleBackgroundHover } },
    layer: { backgroundColor: tokens.colorNeutralBackground3, borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
    toggle: {
        display: "flex",
        alignItems: "center",
        columnGap: "4px",
        flex: 1,
        minWidth: 0,
        minHeight: "28px",
        padding: "2px 4px",
        border: "none",
        background: "none",
        color: "inherit",
        font: "inherit",
        textAlign: "left",
        cursor: "pointer",
    },
    words: {
        display: "flex",
        flexWrap: "wrap",
        alignItems: "baseline",
        columnGap: "8px",
        flex: 1,
        overflowWrap: "anywhere",
    },
    quiet: { color: tokens.colorNeutralForeground3, fontSize: tokens.fontSizeBase200 },
    body: { marginLeft: "4px", borderLeft: `1px solid ${tokens.colorNeutralStroke2}` },
    line: { display: "flex", alignItems: "center", gap: "4px", padding: "4px 8px" },
});

interface IFold {
    readonly title: string;
    readonly summary?: string;
    readonly isOpen: boolean;
    readonly isLayer?: boolean;
    readonly buttons?: ReactNode;
    /** Shown under the header, open or not. */
    readonly preview?: ReactNode;
    readonly children?: ReactNode;
    onToggle(isOpen: boolean): void;
}

/** A header that sums up what it opens into. The Inspector's accordion has no summary, and does not nest. */
export function Fold({ title, summary, isOpen, isLayer, buttons, preview, children, onToggle }: IFold): ReactElement {
    const styles = useStyles();
    return (
        <>
            <div className={isLayer ? styles.layer : undefined}>
                <div className={styles.header}>
                    <button
                        type="button"
                        className={styles.toggle}
                        aria-expanded={isOpen}
                        onClick={() => onToggle(!isOpen)}
                    >
                        {isOpen ? <ChevronDownRegular /> : <ChevronRightRegular />}
                        <span className={styles.words}>
                            <span style={{ fontWeight: isOpen || isLayer ? 600 : 400 }}>{title}</span>{" "}
                            <span className={styles.quiet}>{summary}</span>
                        </span>
                    </button>
                    {buttons}
                </div>
            </div>
            {preview}
            {isOpen && <div className={isLayer ? undefined : styles.body}>{children}</div>}
        </>
    );
}

/** A fold that remembers its own state for as long as it is shown. */
export function Group({
    startsOpen = false,
    ...fold
}: Omit<IFold, "isOpen" | "onToggle"> & { startsOpen?: boolean }): ReactElement {
    const [isOpen, setOpen] = useState(startsOpen);
    return <Fold {...fold} isOpen={isOpen} onToggle={setOpen} />;
}

export function Line({ children }: { children: ReactNode }): ReactElement {
    return <div className={useStyles().line}>{children}</div>;
}

export function Note({ children }: { children: ReactNode }): ReactElement {
    return (
        <Line>
            <span className={useStyles().quiet} style={{ flex: 1, overflowWrap: "anywhere" }}>
                {children}
            </span>
        </Line>
    );
}

export function Adder({
    title,
    placeholder,
    onAdd,
}: {
    title: string;
    placeholder: string;
    onAdd(name: string): void;
}): ReactElement {
    const view = useView();
    const [name, setName] = useState("");
    const add = (): void =>
        view.attempt(() => {
            onAdd(name.trim());
            setName("");
        });
    return (
        <Line>
            <Input
                size="small"
                style={{ flex: 1 }}
                aria-label={placeholder}
                placeholder={placeholder}
                value={name}
                onChange={(_, { value }) => setName(value)}
                onKeyDown={({ key }) => key === "Enter" && add()}
            />
            <Button title={title} icon={AddRegular} onClick={add} />
        </Line>
    );
}
