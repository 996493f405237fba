// The thresholds of each method of this folder. Lengths and speeds are a person's: they are multiplied by the
// walker's scale, unless they say otherwise.

/** Finding the ground, and following it between rays. */
export const GROUND = {
    /** Metres between the soles and the ground up to which they touch: a character controller hovers up to 0.15 m. */
    touching: 0.2,
    /** Metres of that gap up to which a walker that has not jumped still steps, as down stairs. */
    skimming: 0.4,
    /** Metres moved along the ground after which a new ray is cast. */
    recastAlong: 0.4,
    /** The same while a clip times the steps: a late ray cannot add a step then, and each step casts its own. */
    recastAlongByClip: 2,
    /** Metres moved off the ground's plane after which a new ray is cast. */
    recastAcross: 0.03,
    /** Metres below a walker within which ground is sought. */
    deepest: 1000,
    /** Metres by which a ray that missed is moved for a second try, as it may have passed between two blocks. */
    seam: 0.01,
    /** Rays around the walker's rim, for when its middle is past a ledge or over a lower stair. */
    rimRays: 6,
    /** Radii ahead of a walker within which a game starts to lift it onto a stair. */
    stairReach: 3,
    /** The cosine of the steepest slope that is ground, 60°. */
    steepest: 0.5,
    /** The factor of growth or shrinkage after which the walker is placed afresh. */
    resized: 1.25,
    /** Metres. A mesh no wider than this, with the walker's knees inside it, is its own hull and not a room. */
    widestHull: 1.5,
    /** Metres, unscaled, above a floor from which a mesh covers it. A lower one is the floor's own visible mesh. */
    thinnestCovering: 0.0002,
    /** Metres above a floor up to which a mesh covers it. */
    thickestCovering: 0.15,
    /** Metres, unscaled: the least that `thickestCovering` shrinks to for a small walker. */
    rug: 0.03,
} as const;

/** Finding what a climber holds. */
export const CLIMBING = {
    /** Metres beyond the walker's radius. */
    reach: 0.7,
    /** Level rays, one above another. Together they span the gap between two rungs. */
    rays: 12,
    /** Metres between them: less than a rung is thick. */
    raySpacing: 0.03,
} as const;

/** Telling jumps, falls and landings from stairs and slopes. */
export const FLIGHT = {
    /** Metres per second away from the ground that make leaving it a jump. */
    jumpSpeed: 1.5,
    /** Metres per second from which a rise must last a second update to be a jump: a snap up a stair does not. */
    snapSpeed: 8,
    /** Metres per second gained upwards in one update, from which the gain is not rounding error. */
    quickening: 0.1,
    /** The gain from which it is the walker's own push, and not a stair's edge. */
    pushOff: 2,
    /** Metres per second of the slowest fall that makes a landing. */
    softestLanding: 1,
    /** Metres per second of a fall that makes a landing even from within `GROUND.skimming`. */
    hardFall: 3,
    /** Seconds that such a fall must last. A node that is snapped down a stair falls fast, but briefly. */
    shortestFall: 0.1,
    /** Metres by which the ground drops away at a stair. */
    lowestStair: 0.05,
    /** Metres by which it drops at a ledge: more than the stairs that one frame may pass. */
    lowestLedge: 0.65,
    /** Metres above a flight of stairs up to which a walker is still running down it. */
    highestBound: 1.3,
    /** Seconds for which it may stay clear of them. */
    longestBound: 1,
} as const;

/** Turning moves, which may come as network packets, into travel and speed. */
export const TRAVEL = {
    /** Metres per second below which a frame's move is rounding error, as on a moving platform. */
    still: 0.02,
    /** Metres per second that a walker may reach at once. */
    sprint: 12,
    /** The factor by which its speed may grow in one move. */
    speedFactor: 2,
    /** Metres by which a move must exceed both of those to be a teleport. */
    teleportMargin: 0.4,
    /** Times `sprint`. A teleport that is slower may be a fast start, and counts as travel if it goes on. */
    fastestStart: 4,
    /** Seconds after a first move within which a second continues it: 5 packets a second, one of them late. */
    longestFirstPause: 0.35,
    /** Periods between updates that may pass with no move: two packets lost in a row. */
    overduePeriods: 3.5,
    /** Seconds for which frequent packets may stall, and then catch up, without that being a teleport. */
    longestStall: 0.45,
    /** Metres that a walker may sway or be shaken without travelling. */
    sway: 0.08,
    /** Seconds for which it still counts as moving within the sway, as when it turns back. */
    swaySeconds: 0.4,
    /** Seconds over which speed is smoothed. */
    smoothingSeconds: 0.07,
    /** The same in periods between updates, for a walker that is not moved on every frame. */
    smoothingPeriods: 3.5,
    /** The share of the smoothing that must have passed since a stand for the speed to be trusted. */
    settledWeight: 0.4,
    /** Metres per second below which a walker stands. */
    slowest: 0.1,
    /** Times the walker's speed at which the travel of a late packet is paid out. */
    catchUp: 1.25,
} as const;

/** Measuring a walker. */
export const SIZE = {
    /** Metres, unscaled: the height at scale 1. */
    person: 1.75,
    /** Metres, unscaled. Games use models from this height as ordinary people, among ordinary stairs. */
    shortestPerson: 0.5,
    /** Metres, unscaled: the tallest that counts as an ordinary person. */
    tallestPerson: 2.5,
    /** Metres, unscaled. Anything lower is a blob shadow, or a model that is about to grow from a scale of 0. */
    shortestFigure: 0.005,
    /** The share of a figure's height from which what is below its origin is its legs, and not a tail or a sword. */
    centred: 0.3,
    /** Metres: the least radius of a plain node. */
    radius: 0.3,
    /** Metres at which rays for the ground start: above any stair, and below most of what is walked under. */
    knee: 0.5,
    /** Seconds between measurements of a model, which may load late or be rescaled. */
    measureEvery: 0.25,
} as const;

/** The imaginary legs of a first-person camera. */
export const CAMERA = {
    /** The share of its height at which a first ray starts: under what it holds, and inside a capsule around it. */
    chest: 0.8,
    /** The share of its height that it may duck by, as when it lies prone. */
    deepestCrouch: 0.9,
    /** The share of its tallest below which an ellipsoid is not crouching: the player has changed size. */
    leastCrouched: 0.2,
    /** Metres, unscaled. A headset reports less in a reference space whose origin is at the head. */
    lowestHeadset: 0.3,
} as const;

/** Telling what carries a walker. */
export const RIDING = {
    /** Seconds after which a moving ancestor is judged again, as its meshes may load late. */
    rejudgeEvery: 1,
    /** Seconds for which a vehicle that has moved is still under way: a remote one moves only as packets arrive. */
    underWay: 0.5,
    /** The share of a belt's travel below which a walker is not being taken along by it. */
    leftBehind: 0.05,
    /** Length over height from which a thing lies, like a cart. A cube, or a model in a T-pose, is upright. */
    lying: 1.25,
    /** Metres across from which an upright thing may be a cabin, and not a player's capsule. */
    narrowestCabin: 1.5,
    /** Height over width up to which it is one. */
    tallestCabin: 1.7,
    /** Metres. A longer thing is neither held in the hands nor a shadow at the feet. */
    longestBelonging: 2,
    /** Metres: the least height of a vehicle, thinner than a skateboard. */
    thinnest: 0.005,
    /** Metres below a camera that held things stay above. */
    waist: 0.7,
    /** Metres above the soles that a walker's own body reaches at least. */
    knee: 0.5,
    /** The same as a share of a camera's legs, which by default are 2 m long and so reach into the ground. */
    cameraKnee: 0.4,
} as const;

/** Timing and placing steps. */
export const STEPS = {
    /** Metres from the midline to each foot of a walker with no rig. */
    halfTrack: 0.1,
    /** Metres climbed per step. */
    climbingStride: 0.4,
    /** Metres swum per stroke. */
    stroke: 1.2,
    /** Metres per second from which the state is a run, unless a clip shows otherwise. */
    runSpeed: 2.5,
    /** A walk clip counts as a walk until the walker moves this many times as fast as the clip's feet do. */
    briskestWalk: 1.3,
    /** A run clip counts as a run from this speed ratio up. A game with no walk clip may play its run slowly. */
    slowestRun: 0.7,
    /** The share of `runSpeed` below which a run turns back into a walk, so that the state does not flicker. */
    runHold: 0.95,
    /** Seconds after a landing in which a footfall is part of it. */
    landingSeconds: 0.15,
    /** Seconds after a step with no animation at which the other foot lifts. */
    liftDelay: 0.1,
    /** Seconds within which a call of `step` and a detected footfall count as one. */
    pairingSeconds: 0.2,
    /** Seconds between a loop's looks at the ground. A change must be seen twice, so a crack restarts nothing. */
    loopLookEvery: 0.12,
} as const;

/** When the game is told that a walker is set up wrongly. */
export const WARNINGS = {
    /** Seconds that a model has to load under its walker. */
    rigSeconds: 2,
    /** Seconds in the air, for a walker that has never stood. */
    airSeconds: 3,
    /** Metres per second, unscaled, towards the ground from which that time does not count, as after a high spawn. */
    fallSpeed: 0.5,
} as const;

/** The level of an outfit. */
export const OUTFIT = {
    /** Metres per second of a limb below which it is silent, as in breathing. */
    restingSpeed: 0.2,
    /** Metres per second above that which give half the full gain. */
    halfGainSpeed: 2,
    /** Metres per second at which a limb is capped, as in a cut from one pose to another. */
    fastest: 8,
    /** Seconds in which the level follows 63% of a change. */
    lagSeconds: 0.06,
    /** With no rig, the limbs' speed between steps is taken to be this share of the walker's. */
    steadyShare: 0.6,
    /** With no rig, each step swells the level, and the swell fades to 37% in so many seconds. */
    swingSeconds: 0.15,
    /** Seconds of rest after which the voice is given up. */
    holdSeconds: 0.5,
    /** Seconds between looks at the model, which may load late or gain a weapon. */
    surveyEvery: 1,
} as const;
