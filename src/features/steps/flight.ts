/** Metres between the soles and the ground up to which they touch: a character controller hovers up to 0.15 m. */
export const TOUCHING = 0.2;
/** Metres up to which a walker that has not jumped still steps, as when it skims down stairs. */
export const SKIMMING = 0.4;
/** Metres per second away from the ground that make leaving it a jump. */
const JUMP_SPEED = 1.5;
/** Metres per second: the softest landing, and a fall that lands even if it stayed within `SKIMMING`. */
const SOFTEST_LANDING = 1;
const HARD_FALL = 3;
/** Seconds. A node that is snapped down a stair falls fast, but not for this long. */
const SHORTEST_FALL = 0.1;
/** Metres by which the ground drops away at a stair. */
const LOWEST_STAIR = 0.05;
/** Metres by which it drops at a ledge: more than the stairs that one frame may pass. */
const LOWEST_LEDGE = 0.65;
/** Metres and seconds over a flight of stairs up to which bounding down them is still running. */
const BOUNDING = 1.3;
const LONGEST_BOUND = 1;

export type FlightChange = "jump" | "land";
export const NO_CHANGE: readonly FlightChange[] = [];

/**
 * Tells jumps, falls and landings from stairs and slopes, by how a walker's soles leave and meet the ground. It works
 * at a person's size: lengths come divided by the walker's scale and, as gravity is the same for all, times are
 * divided by the root of that.
 */
export class Flight {
    /** True from a jump, or a real drop, until the landing. */
    isAirborne = false;
    /** Metres per second, unscaled: the speed of the last landing. */
    landingSpeed = 0;
    /** Metres per second: the fastest fall of the flight that is under way. */
    private fallSpeed = 0;
    private rootOfScale = 1;
    /** Metres: the least clearance since the walker was last seen falling; infinite if it has not been. */
    private lowest = Infinity;
    private secondsOff = 0;
    private hasJumped = false;
    /** Metres. */
    private lastClearance = 0;
    private highest = 0;
    /** How often the ground has dropped away since the soles left it: a ledge does so once at most, stairs more. */
    private drops = 0;
    private hasPassedLedge = false;

    /** Metres between the soles and the ground up to which the walker steps. */
    get reach(): number {
        return this.isBounding ? BOUNDING : SKIMMING;
    }

    private get isBounding(): boolean {
        return this.drops > 1 && !this.hasPassedLedge && this.secondsOff < LONGEST_BOUND;
    }

    /** Forgets the flight so far, as after a teleport. */
    reset(clearance: number, scale: number): void {
        this.rootOfScale = Math.sqrt(scale);
        this.lowest = Infinity;
        this.isAirborne = clearance > SKIMMING;
        this.secondsOff = clearance > TOUCHING ? Number.MIN_VALUE : 0;
        this.fallSpeed = this.drops = 0;
        this.highest = this.lastClearance = clearance;
        this.hasJumped = this.hasPassedLedge = false;
    }

    /**
     * @param span Seconds that the frame's move stands for.
     * @param clearance Metres between the soles and the ground.
     * @param risen Metres moved upwards, against the ground's own motion.
     * @param parted Metres moved along the ground's normal: 0 when walking up a slope.
     */
    advance(frame: number, span: number, clearance: number, risen: number, parted: number): readonly FlightChange[] {
        const seconds = span / this.rootOfScale;
        const rise = risen / seconds;
        const parting = parted / seconds;
        const isLeaping = Math.min(rise, parting) > JUMP_SPEED;
        // In a chain of hops the walker is never seen at rest, and it may touch the ground between two updates.
        const rebounds = isLeaping && this.secondsOff > 0 && this.lowest <= TOUCHING + (this.fallSpeed * seconds) / 2;
        const changes = rebounds ? this.touchDown() : NO_CHANGE;

        const wasOff = this.secondsOff > 0;
        this.fallSpeed = Math.max(wasOff ? this.fallSpeed : 0, -rise);
        this.lowest = -rise >= SOFTEST_LANDING ? clearance : wasOff && !isLeaping ? this.lowest : Infinity;
        const groundDrop = clearance - this.lastClearance - risen;
        this.drops = (wasOff ? this.drops : 0) + Number(groundDrop > LOWEST_STAIR);
        this.hasPassedLedge = (wasOff && this.hasPassedLedge) || groundDrop > LOWEST_LEDGE;
        this.highest = Math.max(wasOff ? this.highest : 0, clearance);
        this.lastClearance = clearance;
        if (clearance > TOUCHING) {
            // The update that left the ground may hold the end of the last fall too, and so show no leap.
            const jumps = isLeaping && !this.hasJumped && this.secondsOff < 1.5 * seconds;
            this.secondsOff += frame / this.rootOfScale;
            this.hasJumped ||= jumps;
            this.isAirborne = this.hasJumped || this.highest > this.reach;
            return jumps ? [...changes, "jump"] : changes;
        }
        // Near the ground is not yet on it: the walker may be passing a ledge, or have a frame left to fall.
        const isPassing = isLeaping || -parting > Math.max(this.fallSpeed / 2, 0.1);
        return !wasOff || isPassing ? changes : this.touchDown();
    }

    private touchDown(): readonly FlightChange[] {
        const fellHard = this.fallSpeed >= HARD_FALL && this.secondsOff >= SHORTEST_FALL;
        const fell = this.isAirborne || (fellHard && !this.isBounding);
        this.isAirborne = this.hasJumped = false;
        this.secondsOff = 0;
        this.landingSpeed = this.fallSpeed * this.rootOfScale;
        return fell && this.fallSpeed >= SOFTEST_LANDING ? ["land"] : NO_CHANGE;
    }
}
