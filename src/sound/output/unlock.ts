import type { AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";

import { isHeldByGame, obeysRingerSwitch } from "../../babylon/audio-engine.js";
import type { Output } from "./output.js";

/** Every event that a browser may count as a gesture. Babylon listens for a click alone, and a swipe makes none. */
const GESTURES = ["keydown", "pointerdown", "pointerup", "touchend", "click"];
/** The start of a WAV file of 0.1 s, mono, 16 bits at 48 kHz, and the base64 digits of silence that complete it. */
const WAV_HEADER = "data:audio/wav;base64,UklGRqIlAABXQVZFZm10IBAAAAABAAEAgLsAAAB3AQACABAAZGF0YX4lAAAA";
const WAV_DIGITS = 12_796;

/** Resumes a locked context at any gesture, and applies the iOS ringer workaround. Returns what undoes both. */
export function unlockOnGesture(output: Output, engine: AudioEngineV2 | undefined): () => void {
    if (typeof document === "undefined") {
        return () => {};
    }
    const context = output.context as AudioContext;
    // iOS mutes Web Audio with the ringer switch, unless a media element is playing. Babylon plays one only while a
    // sound of its own does.
    const needsSilence = isIos() && !(engine && obeysRingerSwitch(engine));
    const silence = needsSilence ? new Audio(WAV_HEADER + "A".repeat(WAV_DIGITS)) : null;
    // Not read at the gesture: if an earlier listener has just resumed the context, its time runs before its state says so.
    let hasRun = context.currentTime > 0;
    /** The element may stop the player's own music, so it plays only while Foley could be heard. */
    const updateSilence = (isRunning = context.state === "running"): void => {
        // A hidden page that plays media shows on the lock screen.
        if (!isRunning || output.isMuted || engine?.volume === 0 || document.hidden) {
            silence?.pause();
        } else if (silence?.paused) {
            silence.loop = true;
            silence.play().catch(() => {});
        }
    };
    const onGesture = (): void => {
        // A context that has run and is suspended was paused by the game. One that iOS stopped is "interrupted".
        const state: string = context.state;
        const isLocked = state === "interrupted" || (state === "suspended" && !hasRun);
        const mayResume = isLocked && !(engine && isHeldByGame(engine));
        // Either is refused if this event does not count as a gesture; a later one then tries again.
        if (mayResume) {
            context.resume().catch(() => {});
        }
        updateSilence(mayResume || state === "running");
    };
    const onStateChange = (): void => {
        hasRun ||= context.state === "running" || context.currentTime > 0;
        updateSilence();
    };
    const listening = new AbortController();
    // Captured, so that a game which stops an event does not hide it.
    const options = { capture: true, passive: true, signal: listening.signal };
    GESTURES.forEach((type) => window.addEventListener(type, onGesture, options));
    context.addEventListener("statechange", onStateChange, options);
    document.addEventListener("visibilitychange", () => updateSilence(), options);
    const muteObserver = output.onMuteObservable.add(() => updateSilence());
    return () => {
        listening.abort();
        muteObserver.remove();
        silence?.pause();
    };
}

/** An iPad calls itself a Macintosh, but no Mac has a touch screen. */
function isIos(): boolean {
    return /iPhone|iPad|iPod|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
}
