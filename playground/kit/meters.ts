import type { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Foley } from "babylon-foley";

import { showFigures } from "./hud.js";
import type { IStage } from "./stage.js";

const REFRESH_MS = 500;

type Totals = Record<"since" | "frames" | "events" | "physics" | "sound", number>;

const startTotals = (): Totals => ({ since: performance.now(), frames: 0, events: 0, physics: 0, sound: 0 });

/** Shows the voices in use, the events per second, and the mean cost of a frame. Call it once Foley exists. */
export function showMeters({ scene }: IStage, foley: Foley, bodies: number): void {
    let totals = startTotals();
    const time = (name: "physics" | "sound", from: Observable<Scene>, to: Observable<Scene>): void => {
        let start = 0;
        from.add(() => (start = performance.now()), undefined, true);
        to.add(() => (totals[name] += performance.now() - start));
    };
    // Foley reads contacts during each physics step, and chooses and plays sounds after the render.
    time("physics", scene.onBeforePhysicsObservable, scene.onAfterPhysicsObservable);
    time("sound", scene.onAfterRenderObservable, scene.onAfterRenderObservable);
    foley.onEventObservable.add(() => totals.events++);

    scene.onAfterRenderObservable.add(() => {
        const frames = ++totals.frames;
        const elapsed = performance.now() - totals.since;
        if (elapsed > REFRESH_MS) {
            showFigures({
                Bodies: bodies,
                "Events a second": Math.round((1000 * totals.events) / elapsed),
                Voices: foley.voices.length,
                "Physics and reading contacts": `${(totals.physics / frames).toFixed(1)} ms`,
                "Choosing and playing sounds": `${(totals.sound / frames).toFixed(1)} ms`,
                "Frames a second": Math.round((1000 * frames) / elapsed),
            });
            totals = startTotals();
        }
    });
}
