import { SwitchPropertyLine } from "@babylonjs/inspector";
import type { ReactNode } from "react";

import { useChanges } from "../hooks.js";
import type { MarkerKind, Markers } from "./markers.js";

const SWITCHES: readonly [kind: MarkerKind, label: string, description: string][] = [
    ["contacts", "Contacts", "Hits are red, slides yellow and rolls blue. A faster one is larger."],
    ["footfalls", "Footfalls", "A green dot where each step meets the ground."],
    ["focus", "Focus", "A magenta ball at the point from which distance is measured, unless that is the camera."],
    ["zones", "Zones", "The shape of each enabled zone, in violet, even if its mesh is invisible."],
    ["ranges", "Hearing ranges", "Around each sound: full volume within the white ring, silence beyond the orange."],
    ["paths", "Sound paths", "With acoustics, the way to each sound: cyan where it is open, and red through a wall."],
];

/** Turns the markers in the scene on and off. */
export function MarkerSwitches({ markers }: { markers: Markers }): ReactNode {
    useChanges(markers.onChangedObservable);
    return SWITCHES.map(([kind, label, description]) => (
        <div key={kind} data-foley={`markers-${kind}`}>
            <SwitchPropertyLine
                label={label}
                description={description}
                value={markers.isShown(kind)}
                onChange={(isShown) => markers.show(kind, isShown)}
            />
        </div>
    ));
}
