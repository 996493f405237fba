import type { Look } from "./looks.js";
import { addBlock } from "./props.js";
import { addSign } from "./signs.js";
import type { IStage } from "./stage.js";

/** Metres. */
const PATCH = [4, 0.2, 3] as const;

const LANES: readonly { x: number; signX: number; looks: Look[] }[] = [
    { x: 0, signX: -2.6, looks: ["Stone_Paving", "Gravel", "Dirt", "Snow_Packed", "Mud", "Sand"] },
    { x: 6, signX: 8.6, looks: ["Carpet", "Ceramic", "Glass_Panes", "Plastic_Mat", "Rubber_Mat", "Cardboard_Sheets"] },
];

/** Two signposted lanes from z = -9 to 9, level with y = 0: outdoor grounds along x = 0, and floors along x = 6. */
export function addLanes(stage: IStage): void {
    for (const { x, signX, looks } of LANES) {
        for (const [index, look] of looks.entries()) {
            const z = (index - 2.5) * PATCH[2];
            addBlock(stage, "patch", { look, size: PATCH, at: [x, -0.1, z] });
            addSign(stage, look.split("_")[0], signX, z);
        }
    }
}
