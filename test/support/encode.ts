import { execFileSync } from "node:child_process";

/** Converts an audio file to the format of `target`'s extension. `options` are ffmpeg's. */
export function encode(source: string, target: string, ...options: string[]): void {
    execFileSync("ffmpeg", ["-v", "error", "-y", "-i", source, ...options, target], { stdio: "inherit" });
}
