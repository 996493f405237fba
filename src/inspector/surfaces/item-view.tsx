import { Link, makeStyles, mergeClasses, tokens } from "@fluentui/react-components";
import { useEffect, useRef, type ReactElement } from "react";

import { useListStyles } from "../list-styles.js";
import { capitalise, countOf } from "../words.js";
import type { ISurveyItem } from "./survey.js";

const useStyles = makeStyles({
    item: { cursor: "pointer", borderTop: `1px solid ${tokens.colorNeutralStroke3}` },
    selected: { backgroundColor: tokens.colorBrandBackground2, boxShadow: `inset 3px 0 ${tokens.colorBrandStroke1}` },
    nested: { marginLeft: "16px" },
});

interface IItemProps {
    readonly item: ISurveyItem;
    readonly isSelected: boolean;
    /** A mesh that is listed under its material. */
    readonly isNested: boolean;
    onSelect(): void;
    /** Shows or hides a material's meshes. */
    onUnfold(): void;
}

/** A material or a mesh, with the surface of its largest part and the reason for that. */
export function ItemView({ item, isSelected, isNested, onSelect, onUnfold }: IItemProps): ReactElement {
    const [list, styles] = [useListStyles(), useStyles()];
    const element = useRef<HTMLDivElement>(null);
    useEffect(() => {
        if (isSelected) {
            element.current?.scrollIntoView({ block: "nearest" });
        }
    }, [isSelected]);
    const { name, area, parts } = item;
    const [{ node, surface, reason, isListed }] = parts;
    const others = new Set(parts.map((part) => part.surface).filter((other) => other !== surface));
    const count = new Set(parts.map((part) => part.node)).size;
    const meshes = count > 1 ? `${count} meshes` : String(node.name);
    return (
        <div
            ref={element}
            role="option"
            tabIndex={0}
            aria-selected={isSelected}
            data-foley="surface-item"
            data-title={name}
            className={mergeClasses(list.block, styles.item, isSelected && styles.selected, isNested && styles.nested)}
            onClick={onSelect}
            onFocus={onSelect}
        >
            <div className={list.line}>
                <span className={mergeClasses(list.wrap, list.strong)}>{name || "unnamed"}</span>
                <span className={mergeClasses(list.figure, isListed && list.good, !surface && list.warning)}>
                    {surface ? `${surface}${isListed ? "" : "?"}` : "none"}
                    {others.size > 0 && `, and ${countOf(others.size, "other")}`}
                </span>
            </div>
            <div className={mergeClasses(list.wrap, list.faint)}>
                {area < 10 ? area.toFixed(1) : Math.round(area)} m²,{" "}
                {item.list === "meshes" ? (
                    count > 1 ? (
                        meshes
                    ) : (
                        "a mesh"
                    )
                ) : (
                    <>
                        on{" "}
                        <Link inline style={{ fontSize: "inherit" }} onClick={onUnfold}>
                            {meshes}
                        </Link>
                    </>
                )}
                . {surface ? `From ${reason}` : capitalise(reason)}.
            </div>
        </div>
    );
}
