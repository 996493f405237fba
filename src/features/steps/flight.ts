import { FLIGHT, GROUND } from "./thresholds.js";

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
    /** Scene seconds for each second of the same flight at a person's size. */
    private timeScale = 1;
    /** Metres: the least clearance since the walker was last seen falling; infinite if it has not been. */
    private lowest = Infinity;
    /** Since the soles left the ground; 0 only while they are on it. */
    private secondsOff = 0;
    private hasJumped = false;
    /** Metres. */
    private lastClearance = 0;
    private highest = 0;
    /** How often the ground has dropped away since the soles left it: a ledge does so once at most, stairs more. */
    private drops = 0;
    private hasPassedLedge = false;
    /** Metres per second. */
    private lastRise = 0;
    /** Since the walker last pushed off: whether its rise has quickened, and whether it has come over a higher stair. */
    private hasQuickened = false;
    private hasMounted = false;

    /** `slowness` tells how many times as long as in life a fall takes in this scene. */
    constructor(readonly slowness: () => number) {}

    /** Metres between the soles and the ground up to which the walker steps. */
    get reach(): number {
        return this.isBounding ? FLIGHT.highestBound : GROUND.skimming;
    }

    /** Whether a stair's edge has flung it up. A jump is fastest as it leaves the ground, and this is not. */
    private get isFlung(): boolean {
        return this.hasQuickened && this.hasMounted && !this.hasJumped;
    }

    /** Whether it is running up or down stairs, clear of them. */
    private get isBounding(): boolean {
        return (this.drops > 1 || this.isFlung) && !this.hasPassedLedge && this.secondsOff < FLIGHT.longestBound;
    }

    /** Forgets the flight so far, as after a teleport. */
    reset(clearance: number, scale: number): void {
        this.rootOfScale = Math.sqrt(scale);
        this.timeScale = this.rootOfScale * this.slowness();
        this.lowest = Infinity;
        this.isAirborne = clearance > GROUND.skimming;
        this.secondsOff = clearance > GROUND.touching ? Number.MIN_VALUE : 0;
        this.fallSpeed = this.drops = this.lastRise = 0;
        this.highest = this.lastClearance = clearance;
        this.hasJumped = this.hasPassedLedge = this.hasQuickened = false;
    }

    /**
     * @param frame Seconds of the frame.
     * @param span Seconds that the frame's move stands for.
     * @param clearance Metres between the soles and the ground.
     * @param risen Metres moved upwards, against the ground's own motion.
     * @param parted Metres moved along the ground's normal: 0 when walking up a slope.
     */
    advance(frame: number, span: number, clearance: number, risen: number, parted: number): readonly FlightChange[] {
        const seconds = span / this.timeScale;
        const rise = risen / seconds;
        const parting = parted / seconds;
        const isLeaping = Math.min(rise, parting) > FLIGHT.jumpSpeed;
        // In a chain of hops the walker is never seen at rest, and it may touch the ground between two updates.
        const rebounds =
            isLeaping && this.secondsOff > 0 && this.lowest <= GROUND.touching + (this.fallSpeed * seconds) / 2;
        const changes = rebounds ? this.touchDown() : NO_CHANGE;

        const wasOff = this.secondsOff > 0;
        this.fallSpeed = Math.max(wasOff ? this.fallSpeed : 0, -rise);
        this.lowest = -rise >= FLIGHT.softestLanding ? clearance : wasOff && !isLeaping ? this.lowest : Infinity;
        const groundDrop = clearance - this.lastClearance - risen;
        this.drops = (wasOff ? this.drops : 0) + Number(groundDrop > FLIGHT.lowestStair);
        this.hasPassedLedge = (wasOff && this.hasPassedLedge) || groundDrop > FLIGHT.lowestLedge;
        this.highest = Math.max(wasOff ? this.highest : 0, clearance);
        this.lastClearance = clearance;
        const gain = rise - this.lastRise;
        const isSameRise = wasOff || (this.lastRise > FLIGHT.jumpSpeed && gain < FLIGHT.pushOff);
        this.hasQuickened = isSameRise && (this.hasQuickened || (!wasOff && gain > FLIGHT.quickening));
        this.hasMounted = isSameRise && (this.hasMounted || -groundDrop > FLIGHT.lowestStair);
        this.lastRise = rise;
        if (clearance > GROUND.touching) {
            const maySnap = !wasOff && rise > FLIGHT.snapSpeed;
            // The update that left the ground may hold the end of the last fall too, and so show no leap.
            const jumps = isLeaping && !maySnap && !this.isFlung && !this.hasJumped && this.secondsOff < 1.5 * seconds;
            this.secondsOff += frame / this.timeScale;
            this.hasJumped ||= jumps;
            this.isAirborne = this.hasJumped || this.highest > this.reach;
            return jumps ? [...changes, "jump"] : changes;
        }
        // Near the ground is not yet on it: the walker may be passing a ledge, or have a frame left to fall.
        const isPassing = isLeaping || -parting > Math.max(this.fallSpeed / 2, 0.1);
        return !wasOff || isPassing ? changes : this.touchDown();
    }

    private touchDown(): readonly FlightChange[] {
        const fellHard = this.fallSpeed >= FLIGHT.hardFall && this.secondsOff >= FLIGHT.shortestFall;
        const fell = this.isAirborne || (fellHard && !this.isBounding);
        this.isAirborne = this.hasJumped = false;
        this.secondsOff = 0;
        this.landingSpeed = this.fallSpeed * this.rootOfScale;
        return fell && this.fallSpeed >= FLIGHT.softestLanding ? ["land"] : NO_CHANGE;
    }
}
