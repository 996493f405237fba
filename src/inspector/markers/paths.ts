import { Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateLineSystem } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import type { LinesMesh } from "@babylonjs/core/Meshes/linesMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { IPathSnapshot } from "../../diagnostics/snapshots.js";
import { upToRef } from "../../scene/nodes.js";
import type { IDrawing } from "./drawing.js";

const MOST_SOUNDS = 16;
/** Enough for every sound's legs, straight line and crosses. */
const MOST_LINES = 24 * MOST_SOUNDS;
/** Seconds for which a path outlasts its sound, fading. */
const LINGER = 1.5;
/** Metres under the listener that lines start. From the camera itself they would be seen end on, as dots. */
const DROP = 0.4;
/** Metres from the middle of a cross to its tips. */
const ARM = 0.15;
const OPEN = new Color4(0.1, 1, 0.9, 1);
const BLOCKED = new Color4(1, 0.1, 0.1, 1);
const AVOIDED = new Color4(1, 0.1, 0.1, 0.45);

type Line = readonly [from: Vector3, to: Vector3, color: Color4];
const NO_LINE: Line = [Vector3.Zero(), Vector3.Zero(), new Color4(0, 0, 0, 0)];

/** The way by which each of the latest sounds reaches the listener, with a cross wherever a wall is met. */
export class Paths implements IDrawing {
    /** By the voice's id, the latest last. */
    private readonly lastHeard = new Map<number, { path: IPathSnapshot; time: number }>();
    private readonly mesh: LinesMesh;
    private readonly observer: Observer<Scene>;

    constructor(
        private readonly diagnostics: Diagnostics,
        canvas: Scene,
    ) {
        const mesh = (this.mesh = CreateLineSystem("Foley paths", { ...geometryOf([]), updatable: true }, canvas));
        mesh.alwaysSelectAsActiveMesh = true;
        mesh.isPickable = mesh.isVisible = false;
        // A very short sound may be gone from the mixer by the end of its first frame, so look before that too.
        this.observer = diagnostics.scene.onBeforeDrawPhaseObservable.add(() => this.listen(diagnostics.time));
    }

    update(time: number): void {
        const { lastHeard, mesh } = this;
        this.listen(time);
        const lines = [...lastHeard.values()].flatMap((heard) => {
            const fade = new Color4(1, 1, 1, 1 - ((time - heard.time) / LINGER) ** 4);
            return this.linesOf(heard.path).map(([from, to, color]): Line => [from, to, color.multiply(fade)]);
        });
        mesh.isVisible = lines.length > 0;
        if (mesh.isVisible) {
            CreateLineSystem(mesh.name, { ...geometryOf(lines), instance: mesh }, null);
        }
    }

    dispose(): void {
        this.observer.remove(true);
        this.mesh.dispose();
    }

    private listen(time: number): void {
        const { lastHeard } = this;
        for (const [id, path] of this.diagnostics.paths()) {
            lastHeard.delete(id);
            lastHeard.set(id, { path, time });
        }
        lastHeard.forEach(
            (heard, id) => (time - heard.time > LINGER || lastHeard.size > MOST_SOUNDS) && lastHeard.delete(id),
        );
    }

    private linesOf({ legs, walls, avoided }: IPathSnapshot): Line[] {
        const { scene, unitsPerMeter } = this.diagnostics;
        const start = upToRef(scene, new Vector3())
            .scaleInPlace(-DROP * unitsPerMeter)
            .addInPlace(legs[0].from);
        const arms = [Vector3.Right(), Vector3.Up(), Vector3.Forward()].map((axis) => axis.scale(ARM * unitsPerMeter));
        return [
            ...legs.map(({ from, to, isBlocked }, index): Line => [
                index > 0 ? from : start,
                to,
                isBlocked ? BLOCKED : OPEN,
            ]),
            ...(avoided.length > 0 ? [[start, legs.at(-1)!.to, AVOIDED] as const] : []),
            ...[...walls, ...avoided].flatMap(({ point }) =>
                arms.map((arm): Line => [point.subtract(arm), point.add(arm), BLOCKED]),
            ),
        ];
    }
}

/** An updatable mesh keeps its number of lines. */
function geometryOf(lines: readonly Line[]): { lines: Vector3[][]; colors: Color4[][] } {
    const all = Array.from({ length: MOST_LINES }, (_, index) => lines.at(index) ?? NO_LINE);
    return { lines: all.map(([from, to]) => [from, to]), colors: all.map(([, , color]) => [color, color]) };
}
