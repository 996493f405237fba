// The thresholds of each method of this folder. "Heights" are shares of the character's height.

/** Reading the parts of a rig from its meshes. */
export const SKIN = {
    /** A denser rig is thinned to about this many vertices. */
    mostVertices: 2500,
    /** A mesh is not thinned below about this many, so that a boot keeps its corners however dense the rest is. */
    fewestVertices: 200,
    /** The share of a vertex below which a joint is left out. */
    leastWeight: 0.1,
} as const;

/** Sorting the parts into limbs, by how they move in one clip. */
export const LIMBS = {
    /** Seconds from the clip's start that are looked at. */
    mostSeconds: 4,
    /** Poses taken per second of that. */
    samplesPerSecond: 16,
    /** Poses taken of a short clip. */
    fewestSamples: 20,
    /** Heights. A foot comes below this at some time. */
    low: 0.3,
    /** Heights. Even a sprint keeps a foot below this. */
    upper: 0.55,
    /** The samples at which parts between those two are looked at again. They are uneven, to match no gait's rhythm. */
    looks: [3, 7, 12],
    /** Heights. A part that moves less stands still. */
    leastSwing: 0.004,
    /** Heights. Parts that come down within this of each other share a sole. */
    sameLevel: 0.04,
    /** Heights: the thickness of a sole. */
    sole: 0.02,
    /** Heights. Parts this near each other may touch: a shin leans away from its foot. */
    touching: 0.06,
    /** Heights. An ankle is no farther than this from its toes, and no higher. */
    ankleReach: 0.25,
    /** The share of its toes' swing that a heel has. A spider's hip is as low, but stays where it is. */
    leastHeelSwing: 0.3,
    /** The correlation from which parts that touch are one limb. */
    inStep: 0.7,
    /** The share of their motion by which two points may drift apart, and still move as one. */
    drift: 0.55,
} as const;

/** Choosing the limbs that bear the body. */
export const FEET = {
    /** Heights. A sole within this of one level is flat on it. */
    flat: 0.01,
    /** Heights from the surest foot's level at which another may come down. */
    floorTolerance: 0.06,
    /** The same for a limb that is named as a leg. */
    namedFloorTolerance: 0.15,
    /** Heights above the body's lowest point at which a foot may come down: a tail may hang through the floor. */
    highest: 0.25,
    /** Heights: the root mean square of a stride that leaves no doubt. */
    clearStride: 0.04,
    /** The share of the surest foot's stride that another needs: a hem or a tail has less. */
    leastStride: 0.25,
    /** The share of the surest foot's evidence that another needs. */
    leastEvidence: 0.45,
    /** The same for a limb with no twin, when the surest has one. */
    leastLoneEvidence: 0.65,
    /** Evidence for having a twin. A limb's motion gives from 0 to 2. */
    twinEvidence: 0.3,
    /** Evidence for the name of a leg. */
    legNameEvidence: 0.8,
    /** Evidence for the name of a prop, such as a tail. */
    propNameEvidence: -2,
    /** Evidence for being a rigid mesh on a skinned rig. */
    accessoryEvidence: -0.4,
    /** The `clarity` of a clip that ends the search for a walk. */
    clearWalk: 0.85,
} as const;

/** Finding when one foot bears weight. */
export const STANCES = {
    /** The share of the longest move one way from which another counts as a stroke. */
    leastStroke: 0.35,
    /** The share of its lift within which a foot is down. */
    down: 0.13,
    /** The share of its lift above which it has swung. */
    swung: 0.4,
    /** Heights at which the lift is capped, so that a high kick does not widen those two. */
    mostLift: 0.2,
    /** Heights within which a foot is down however little it lifts. */
    unevenness: 0.004,
    /** Heights. On the spot, a lower lift is a fidget. */
    leastMarch: 0.02,
    /** The share of its stride that a foot may slide forwards after it is set down. */
    skid: 0.2,
    /** The share of its stride within which a foot that glides in has stopped. */
    stopped: 0.002,
    /** Drop over advance from which a foot is set down. A real heel glides in flatter. */
    steep: 0.25,
} as const;

/** Deciding whether a clip steps. */
export const FOOTFALLS = {
    /** Poses taken per second of the clip. */
    samplesPerSecond: 60,
    /** Poses taken of a short clip. */
    fewestSamples: 40,
    /** Poses taken of a long one. */
    mostSamples: 1200,
    /** Legs whose height at one end of a clip is under this share of that at the other are lying or sitting. */
    fallen: 0.6,
    /** Heights: the shortest step. */
    leastStep: 0.06,
    /** The same in a clip that is named as a gait. */
    leastNamedStep: 0.02,
    /** Heights: a step that leaves no doubt. */
    clearStep: 0.2,
    /** Heights. Feet that lift less only shuffle. */
    leastLift: 0.01,
    /** Heights. Feet that stay farther from the floor than this are swimming or falling. */
    floorTolerance: 0.05,
    /** The share of the feet that must step: a lunge moves one. */
    steppingFeet: 0.75,
    /** The share of its stride that a foot covers at one level, in a clip that leaves no doubt. */
    clearlyPlanted: 0.7,
    /** Added to `ITreading.support` for the way that the model faces, as a stiff leg moves alike both ways. */
    forwardBonus: 0.55,
} as const;

/** Following clips as they play and blend. */
export const PLAYBACK = {
    /** The total weight below which stepping clips move the feet too little to be heard. */
    leastWeight: 0.2,
    /** The weight by which another clip must exceed the leader to take over. */
    lead: 0.15,
    /** The share of a stride by which a new leader's strike may be late, and still sound. */
    catchUp: 0.25,
    /** The share of a stride after a foot's strike in which another clip's, or a repeat after a seek, is dropped. */
    rest: 0.5,
    /**
     * Seconds of the clip. A playhead that ends up farther than this from where play would take it has been sent
     * there.
     */
    seek: 0.05,
    /** Times the clip's own pace. Faster moves by `goToFrame` are seeks, however steadily they come. */
    fastest: 8,
    /** Seconds that a clip may rest between two such moves: a game's clock may tick less often than it renders. */
    longestTick: 0.15,
} as const;
