import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

import type { Gait } from "./steering.js";

const FADE_SECONDS = 0.1;
/** Babylon stops advancing a clip at weight 0, and the gaits would drift out of step with each other. */
const LEAST_WEIGHT = 1e-4;

interface IClip {
    group: AnimationGroup;
    /** Metres per second at a speed ratio of 1, from the glTF's extras. */
    groundSpeed: number;
    /** Seconds at a speed ratio of 1. */
    duration: number;
}

/** Crossfades the character's clips. All gaits share one cadence, so that they blend left foot to left foot. */
export class ClipBlender {
    private readonly clips: IClip[];
    private readonly gaits: IClip[];
    private current = "idle";

    constructor(groups: AnimationGroup[]) {
        this.clips = groups.map((group) => ({
            group,
            groundSpeed: group.metadata.gltf.extras.groundSpeed,
            duration: group.getLength(),
        }));
        this.gaits = this.clips.filter((clip) => clip.groundSpeed > 0);
        for (const group of groups) {
            group.weight = group.name === this.current ? 1 : LEAST_WEIGHT;
            group.start(true);
        }
    }

    /** Fades towards a clip, and returns the ground speed, in m/s, at which the blend's feet do not slip. */
    update(name: Gait | "idle" | "jump", seconds: number): number {
        const share = 1 - Math.exp(-seconds / FADE_SECONDS);
        for (const { group } of this.clips) {
            const isWanted = group.name === name;
            group.weight += share * ((isWanted ? 1 : LEAST_WEIGHT) - group.weight);
            if (isWanted && name === "jump" && this.current !== name) {
                group.goToFrame(group.from);
            }
        }
        this.current = name;

        let speed = 0;
        let stride = 0;
        for (const { group, groundSpeed, duration } of this.gaits) {
            speed += group.weight * groundSpeed;
            stride += group.weight * groundSpeed * duration;
        }
        for (const { group, duration } of this.gaits) {
            group.speedRatio = (duration * speed) / stride;
        }
        return speed;
    }
}
