/** A part of Foley that takes a turn in the scene's frame. A fault in one turn stops no other. */
export interface IFeature {
    /** Does, while the game is loading, what its first frames would otherwise do. */
    prepareAsync?(): Promise<void>;
    /** Before animations and physics. `seconds` is the scene time that the frame adds. */
    beforeFrame?(seconds: number): void;
    /** After the render, when all the game's own code for the frame has run. */
    afterFrame?(seconds: number): void;
    dispose?(): void;
}
