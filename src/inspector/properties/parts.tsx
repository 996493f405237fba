import { tokens } from "@fluentui/react-components";
import type { ReactNode } from "react";

const SMALL = { fontSize: tokens.fontSizeBase200, lineHeight: tokens.lineHeightBase200, padding: "4px 0" };

export function Note({ children }: { children: ReactNode }): ReactNode {
    return <div style={{ ...SMALL, color: tokens.colorNeutralForeground3, overflowWrap: "anywhere" }}>{children}</div>;
}

export function Row({ children }: { children: ReactNode }): ReactNode {
    return (
        <div style={{ ...SMALL, display: "flex", flexWrap: "wrap", alignItems: "center", gap: "4px 8px" }}>
            {children}
        </div>
    );
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
    const style = { marginTop: 6, paddingTop: 6, borderTop: `1px solid ${tokens.colorNeutralStroke2}` };
    return (
        <section aria-label={title} style={style}>
            <div style={{ fontWeight: tokens.fontWeightSemibold }}>{title}</div>
            {children}
        </section>
    );
}
