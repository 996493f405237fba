import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateIcoSphere } from "@babylonjs/core/Meshes/Builders/icoSphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CreateFoleyAsync } from "babylon-foley";

import { CLICK, showAction, showControl } from "../kit/hud.js";
import { getGlaze, getMaterial } from "../kit/materials.js";
import { showMeters } from "../kit/meters.js";
import { onTap } from "../kit/pointer.js";
import { addBlock, addRamp } from "../kit/props.js";
import { showRipples } from "../kit/ripples.js";
import { addMeadow } from "../kit/scenery.js";
import { holdUntilHeard } from "../kit/sound-on.js";
import type { IStage } from "../kit/stage.js";
import { frameView } from "../kit/view.js";

const BODIES = 1000;
/** Degrees. */
const SLOPE = 30;
const TILT = Quaternion.FromEulerAngles((-SLOPE * Math.PI) / 180, 0, 0);

/** A point so many metres across the chute, above it and up it. */
const onChute = (across: number, above: number, along: number): Vector3 =>
    new Vector3(across, above, along).applyRotationQuaternion(TILT);

function addChute(stage: IStage): void {
    addMeadow(stage, "Snow_Packed", 30);
    addBlock(stage, "yard", { look: "Stone_Paving", size: [18, 0.2, 11], at: [0, -0.1, -4] });
    addRamp(stage, "chute", { look: "Wood_Planks", foot: [0, 0, 0], width: 9, length: 17, slope: SLOPE, heading: 0 });
    for (const side of [-1, 1]) {
        const at = onChute(4.6 * side, 0.3, 8.5).asArray();
        addBlock(stage, "rail", { look: "Wood_Timber", size: [0.25, 1, 17], at, rotation: TILT });
        addBlock(stage, "wall", { look: "Brick", size: [0.4, 0.8, 11], at: [9 * side, 0.4, -4] });
    }
    addBlock(stage, "wall", { look: "Brick", size: [18.4, 0.8, 0.4], at: [0, 0.4, -9.7] });
    const rotation = TILT.multiply(Quaternion.FromEulerAngles(0, Math.PI / 4, 0));
    for (const [across, along] of [
        [-2.2, 6],
        [2.2, 6],
        [0, 3],
    ]) {
        const at = onChute(across, 0.6, along).asArray();
        addBlock(stage, "post", { look: "Metal_Plate", size: [0.4, 1.2, 0.4], at, rotation });
    }
}

/** Four meshes, each with one physics body over all its thin instances. A material's name gives the surface. */
function addLoad(stage: IStage): Mesh[] {
    const { scene } = stage;
    const kinds = [
        { material: getMaterial(stage, "Wood_Crate"), isRound: false, mass: 4 },
        { material: getGlaze(scene, "Rock", "#7c8087"), isRound: true, mass: 12 },
        { material: getGlaze(scene, "Ice", "#8fd8f2"), isRound: false, mass: 6 },
        { material: getGlaze(scene, "Copper", "#e0703a"), isRound: true, mass: 5 },
    ];
    return kinds.map(({ material, isRound, mass }, kind) => {
        const mesh = isRound
            ? CreateIcoSphere(material.name, { radius: 0.21, subdivisions: 2 }, scene)
            : CreateBox(material.name, { size: 0.36 }, scene);
        mesh.material = material;
        // Physics moves the instances but not the mesh's bounds.
        mesh.alwaysSelectAsActiveMesh = true;
        mesh.isPickable = false;
        stage.shade(mesh);

        const matrices = new Float32Array((16 * BODIES) / kinds.length);
        for (let body = kind; body < BODIES; body += kinds.length) {
            const [column, row, layer] = [body % 13, Math.floor(body / 13) % 13, Math.floor(body / 169)];
            const at = onChute(0.62 * (column - 6) + 0.15 * Math.sin(body), 0.4 + 0.55 * layer, 9 + 0.6 * row);
            Matrix.Compose(Vector3.One(), TILT, at).copyToArray(matrices, 16 * Math.floor(body / kinds.length));
        }
        mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
        const shape = isRound ? PhysicsShapeType.SPHERE : PhysicsShapeType.BOX;
        const { body } = new PhysicsAggregate(mesh, shape, { mass, friction: 0.3, restitution: 0.2 }, scene);
        body.setAngularDamping(0.7);
        return mesh;
    });
}

/** A thousand bodies share 32 voices: the loudest hits are heard, and the rest are merged or dropped. */
export async function createAvalanche(stage: IStage): Promise<void> {
    const { scene } = stage;
    // Fewer steps than the other demos take. A machine that cannot keep up plays in slow motion.
    scene.getPhysicsEngine()!.setSubTimeStep(1000 / 60);
    Scene.MaxDeltaTime = 1000 / 25;
    frameView(stage, [11, 8, -14], [0, 1.8, 1]);
    addChute(stage);

    const foley = await CreateFoleyAsync(scene);
    showRipples(stage, foley, { scale: 1.2, isOnTop: true });
    showMeters(stage, foley, BODIES);

    let load = addLoad(stage);
    const dropAgain = (): void => {
        load.forEach((mesh) => mesh.dispose());
        load = addLoad(stage);
    };
    showAction("Space", "drop again", dropAgain);
    showControl(CLICK, "drop again");
    onTap(stage, dropAgain);
    holdUntilHeard(stage);
}
