import type { ReactElement } from "react";

import type { IFoleyRow } from "../../sound/database/format.js";
import { Fields } from "./controls-view.js";
import { DECAL, GAMEPLAY, PARTICLE, type Controls } from "./controls.js";
import { Group } from "./parts.js";
import { effectOf, patched } from "./rows.js";

/** A row's Particle, Decal and Gameplay. */
export function Effects({ row, set }: { row: IFoleyRow; set(changes: Partial<IFoleyRow>): void }): ReactElement {
    return (
        <>
            <EffectView
                title="Particle"
                controls={PARTICLE}
                written={row.particle}
                onChange={(particle) => set({ particle })}
            />
            <EffectView title="Decal" controls={DECAL} written={row.decal} onChange={(decal) => set({ decal })} />
            <Group title="Gameplay" summary={[...(row.actions ?? []), ...(row.tags ?? [])].join(" · ") || "none"}>
                <Fields controls={GAMEPLAY} value={row} set={set} />
            </Group>
        </>
    );
}

function EffectView<Effect extends { name: string }>(props: {
    title: string;
    controls: Controls<Effect>;
    written: Effect | string | undefined;
    /** Gets the shortest form: nothing without a name, and the name alone without settings. */
    onChange(effect: Effect | string | undefined): void;
}): ReactElement {
    const { title, controls, written, onChange } = props;
    const effect = effectOf(written) ?? ({} as Effect);
    const set = (changes: Partial<Effect>): void => {
        const next = patched(effect, changes);
        onChange(next.name && Object.keys(next).length > 1 ? next : next.name);
    };
    return (
        <Group title={title} summary={effect.name ?? "none"}>
            <Fields
                controls={written ? controls : ({ name: controls.name } as Controls<Effect>)}
                value={effect}
                set={set}
            />
        </Group>
    );
}
