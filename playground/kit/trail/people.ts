import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { NormalizeRadians } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";

import { createCharacter, type ICharacter } from "../character.js";
import { createPlainMaterial } from "../materials.js";
import { createLabel } from "../signs.js";
import type { IStage } from "../stage.js";

/** How long the guard looks towards a noise. */
const ALERT_SECONDS = 2.5;
const TURN_SECONDS = 0.2;

export interface IGuard extends ICharacter {
    /** Makes the guard call out and face a point for a while. */
    turnTowards(point: Vector3): void;
}

const headingOf = ({ x, z }: Vector3): number => Math.atan2(x, z);

/** Tells a character from the hiker by a name, a hat and the colour of its clothes. */
function dress(stage: IStage, { node }: ICharacter, name: string, color: string, hatTop: number): void {
    node.name = name;
    const dye = Color3.FromHexString(color);
    for (const { material } of node.getChildMeshes()) {
        if (material && !/skin/i.test(material.name)) {
            const cloth = material as StandardMaterial;
            cloth.diffuseColor = Color3.Lerp(cloth.diffuseColor, dye, 0.75);
        }
    }
    const hat = CreateCylinder("hat", { height: 0.26, diameterBottom: 0.28, diameterTop: hatTop }, stage.scene);
    hat.material = createPlainMaterial(stage.scene, "Hat", dye);
    hat.parent = node;
    hat.position.y = 1.8;
    hat.isPickable = false;
}

/** A character who paces between two points. */
export async function createClown(stage: IStage, from: Vector3, to: Vector3): Promise<ICharacter> {
    let [position, goal] = [from, to];
    const clown = await createCharacter(stage, from, () => {
        if (Vector3.Distance(position, goal) < 0.5) {
            goal = goal === to ? from : to;
        }
        return { heading: headingOf(goal.subtract(position)), gait: "walk", jump: false };
    });
    position = clown.node.position;
    dress(stage, clown, "clown", "#e84fa8", 0);
    return clown;
}

/** A character who stands facing -x, until told of a noise. */
export async function createGuard(stage: IStage, position: Vector3): Promise<IGuard> {
    const guard = await createCharacter(stage, position, () => ({ heading: null, gait: "walk", jump: false }));
    dress(stage, guard, "guard", "#233a78", 0.3);
    const call = createLabel(stage, "Halt!", "#c8372d");
    call.position = position.add(new Vector3(0, 2.25, 0));

    const atEase = -Math.PI / 2;
    const { rotation } = guard.node;
    rotation.y = atEase;
    let noiseHeading = atEase;
    let alertSeconds = 0;
    stage.onFrame((seconds) => {
        alertSeconds -= seconds;
        call.isVisible = alertSeconds > 0;
        const turn = NormalizeRadians((alertSeconds > 0 ? noiseHeading : atEase) - rotation.y);
        rotation.y += turn * (1 - Math.exp(-seconds / TURN_SECONDS));
    });
    const turnTowards = (point: Vector3): void => {
        noiseHeading = headingOf(point.subtract(guard.node.position));
        alertSeconds = ALERT_SECONDS;
    };
    return { ...guard, turnTowards };
}
