import { PropertyLine } from "@babylonjs/inspector";
import { Dropdown, Option } from "@fluentui/react-components";
import type { ReactNode } from "react";

import { RigNodes } from "../../features/rigs/rig-nodes.js";
import type { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { clipsUnder } from "../../features/levels/rig-options.js";
import { TextLine } from "../entry-lines.js";
import type { Edits } from "../history.js";

/** A walker's `animationGroups` and `feet`. */
export function RigLines({ walker, edits }: { walker: FootstepBehavior; edits: Edits }): ReactNode {
    const { groups, namedFeet } = walker;
    const node = walker.attachedNode!;
    const clips = [...new Set([...clipsUnder(node), ...groups])];
    const setRig = (rig: Parameters<FootstepBehavior["setRig"]>[0]): void => {
        const before = { animationGroups: groups, feet: namedFeet };
        // A clip that is dropped loses its marks, which an undo must bring back.
        const marks = new Map(walker.marks);
        edits.set(before, rig, (value) => {
            walker.setRig(value);
            if (value === before) {
                marks.forEach((footfalls, group) => walker.setFootfalls(group, footfalls));
            }
        });
    };
    const setFeet = (text: string | null): void => {
        const feet = text?.split(",").flatMap((name) => name.trim() || []);
        // Throws at a name that is not in the rig, before anything has changed.
        feet?.forEach((name) => new RigNodes(node).resolve(name));
        setRig({ animationGroups: groups, feet });
    };
    return (
        <>
            <PropertyLine label="Clips" description="The animation groups whose footfalls it follows.">
                <Dropdown
                    multiselect
                    size="small"
                    aria-label="Clips"
                    style={{ minWidth: 150 }}
                    disabled={clips.length === 0}
                    value={`${groups.length} of ${clips.length}`}
                    selectedOptions={groups.map(({ uniqueId }) => String(uniqueId))}
                    onOptionSelect={(_, { selectedOptions }) => {
                        const animationGroups = clips.filter(({ uniqueId }) => selectedOptions.includes(`${uniqueId}`));
                        setRig({ animationGroups, feet: namedFeet });
                    }}
                >
                    {clips.map(({ uniqueId, name }) => (
                        <Option key={uniqueId} value={String(uniqueId)}>
                            {name}
                        </Option>
                    ))}
                </Dropdown>
            </PropertyLine>
            <TextLine
                label="Feet"
                description="The names of its feet's nodes or bones, with commas. Empty: found from the rig."
                placeholder="automatic"
                value={namedFeet?.map((foot) => (typeof foot === "string" ? foot : foot.name)).join(", ") ?? null}
                onChange={setFeet}
            />
        </>
    );
}
