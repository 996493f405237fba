import { makeStyles, tokens } from "@fluentui/react-components";

/** Styles for the lines of text and figures that most tabs list. */
export const useListStyles = makeStyles({
    block: { padding: "4px 10px", fontSize: tokens.fontSizeBase200, lineHeight: tokens.lineHeightBase200 },
    line: { display: "flex", alignItems: "center", columnGap: "6px", minWidth: 0 },
    grow: { flex: 1, minWidth: 0, overflow: "hidden", textOverflow: "ellipsis", whiteSpace: "nowrap" },
    wrap: { flex: 1, minWidth: 0, overflowWrap: "anywhere" },
    figure: { flexShrink: 0, fontVariantNumeric: "tabular-nums", whiteSpace: "nowrap" },
    strong: { fontWeight: tokens.fontWeightSemibold },
    faint: { color: tokens.colorNeutralForeground3 },
    good: { color: tokens.colorStatusSuccessForeground1 },
    warning: { color: tokens.colorStatusWarningForeground1 },
});
