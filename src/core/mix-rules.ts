/** Distances are in metres. */
export interface IAttenuation {
    readonly minDistance: number;
    readonly maxDistance: number;
    readonly rolloff: number;
}

/** A group of sounds and its limits. Sounds are of one group when they have the same `name`. */
export interface IConcurrency {
    readonly name: string;
    readonly max: number;
    readonly steal: "oldest" | "quietest" | "farthest" | "none";
    /** Seconds. */
    readonly minInterval: number;
    readonly priority: number;
}

/** How the mixer treats the sounds of one row. Each row has its own object: only voices that share it can merge. */
export interface IMixRules {
    readonly attenuation: IAttenuation;
    readonly concurrency: IConcurrency;
    readonly category: string;
    /** Whether sounds that start together and close to each other become one louder sound. */
    readonly merges: boolean;
    /** Whether it is turned down when many such sounds are loud at once. */
    readonly yieldsHeadroom: boolean;
    /** Whether a loop fades when frames stop. */
    readonly needsFrames: boolean;
    /** Whether a one-shot goes on after a pause. */
    readonly resumes: boolean;
}

/** Gives the rules by which one voice is mixed, from those of its row. */
export type Remix = (rules: IMixRules) => IMixRules;
