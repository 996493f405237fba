import type { ReactElement } from "react";

import type { IFoleyDecal, IFoleyParticle, IFoleyRow } from "../../database/format.js";
import { NamesField, NumbersField, SliderField, TextField } from "./fields.js";
import { Group } from "./parts.js";
import { effectOf, patched } from "./rows.js";

/** A row's Particle, Decal and Gameplay. */
export function Effects({ row, set }: { row: IFoleyRow; set(changes: Partial<IFoleyRow>): void }): ReactElement {
    const particle = effectOf(row.particle);
    const decal = effectOf(row.decal);
    const setParticle = (changes: Partial<IFoleyParticle>): void => set({ particle: changedEffect(particle, changes) });
    const setDecal = (changes: Partial<IFoleyDecal>): void => set({ decal: changedEffect(decal, changes) });
    return (
        <>
            <Group title="Particle" summary={particle?.name ?? "none"}>
                <TextField
                    label="Particle"
                    placeholder="such as dust"
                    value={particle?.name}
                    onChange={(name) => setParticle({ name })}
                />
                {particle && (
                    <>
                        <SliderField
                            label="Scale"
                            value={particle.scale}
                            byDefault={1}
                            max={4}
                            onChange={(scale) => setParticle({ scale })}
                        />
                        <NumbersField
                            label="Rotation"
                            hint="Degrees about x, y and z."
                            placeholder="0, 0, 0"
                            joint=", "
                            value={particle.rotation}
                            onChange={(rotation) => setParticle({ rotation })}
                        />
                    </>
                )}
            </Group>
            <Group title="Decal" summary={decal?.name ?? "none"}>
                <TextField
                    label="Decal"
                    placeholder="such as footprint"
                    value={decal?.name}
                    onChange={(name) => setDecal({ name })}
                />
                {decal && (
                    <>
                        <NumbersField
                            label="Size"
                            hint="Width, length and depth, in metres."
                            placeholder="0.12, 0.3, 0.1"
                            joint=", "
                            value={decal.size}
                            onChange={(size) => setDecal({ size })}
                        />
                        <SliderField
                            label="Life span"
                            hint="Seconds until it has faded; 0 never fades."
                            value={decal.lifeSpan}
                            byDefault={10}
                            max={60}
                            onChange={(lifeSpan) => setDecal({ lifeSpan })}
                        />
                    </>
                )}
            </Group>
            <Group title="Gameplay" summary={[...(row.actions ?? []), ...(row.tags ?? [])].join(" · ") || "none"}>
                <NamesField
                    label="Actions"
                    hint="Names that the game has given to registerAction."
                    value={row.actions}
                    onChange={(actions) => set({ actions })}
                />
                <NamesField label="Tags" value={row.tags} onChange={(tags) => set({ tags })} />
            </Group>
        </>
    );
}

/** In its shortest form: nothing without a name, and the name alone without settings. */
function changedEffect<Effect extends { name: string }>(
    effect: Effect | undefined,
    changes: Partial<Effect>,
): Effect | string | undefined {
    const next = patched(effect ?? ({} as Effect), changes);
    return next.name && Object.keys(next).length > 1 ? next : next.name;
}
