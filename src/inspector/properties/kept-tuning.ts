import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { areEqual } from "../are-equal.js";
import { Editor } from "../database/editor.js";
import { DraftStore, newVisit, SAVE_AFTER_MILLISECONDS, type IKept } from "../draft-store.js";
import { addressOf, findAt, type IAddress } from "./address.js";
import { applyTuning, readTuning, type Tuning } from "./tuning.js";

type Target = Node | Material;

/** One visit's changes to nodes and materials. */
interface ITuningDraft extends IKept {
    readonly targets: readonly { address: IAddress; changes: Tuning }[];
}

interface IWatched {
    readonly address: IAddress | null;
    /** Its tuning at the last look. */
    seen: Tuning;
    /** For each key that was edited, the value before the first edit. */
    readonly originals: Tuning;
    /** The edited values that differ from those. */
    readonly changes: Tuning;
}

const ID = "tuning";
const byDiagnostics = new WeakMap<Diagnostics, KeptTuning>();

/** Keeps what the user changes on nodes and materials, but not what the game does, and offers that of earlier visits. */
export class KeptTuning {
    offers: ITuningDraft[] = [];
    /** The offers that hold what could not be brought back. */
    readonly leftOver = new WeakSet<ITuningDraft>();
    private readonly watched = new Map<Target, IWatched>();
    private readonly visit = newVisit();
    private readonly store: DraftStore<ITuningDraft>;
    private timer?: ReturnType<typeof setTimeout>;

    private constructor(private readonly diagnostics: Diagnostics) {
        this.store = new DraftStore(diagnostics);
        void this.store.readAsync(({ id }) => id === ID).then((drafts) => (this.offers = drafts));
        // An undo may change the footfalls of a walker that is no longer shown.
        const { history } = Editor.of(diagnostics);
        history.onMovedObservable.add(() => this.watched.forEach((_, target) => this.look(target)));
    }

    static of(diagnostics: Diagnostics): KeptTuning {
        return entryOf(byDiagnostics, diagnostics, () => new KeptTuning(diagnostics));
    }

    /** Call while a target is shown. What has changed since the last look is taken for the game's doing. */
    look(target: Target): void {
        const hadWalker = !!this.watched.get(target)?.seen.walker;
        // The timeline changes footfalls unannounced, and a game does not change them as it is played.
        this.compare(target, (key) => key === "walker.footfalls" && hadWalker);
    }

    /** Call after the user has changed a target that was looked at. */
    noteEdit(target: Target): void {
        this.compare(target, () => true);
    }

    /** Whatever is not found stays on offer: it may be on its way. */
    restore(offer: ITuningDraft): void {
        const targets = offer.targets.filter(({ address, changes }) => {
            const target = findAt(address, this.diagnostics.scene) as Target | undefined;
            if (!target) {
                return true;
            }
            this.look(target);
            const isApplied = applyTuning(target, changes);
            this.noteEdit(target);
            return !isApplied;
        });
        const rest = targets.length > 0 ? [{ ...offer, targets }] : [];
        rest.forEach((draft) => this.leftOver.add(draft));
        this.offers = this.offers.flatMap((other) => (other === offer ? rest : other));
        this.store.write([...this.drafts(), ...rest], [offer]);
    }

    discard(offer: ITuningDraft): void {
        this.offers = this.offers.filter((other) => other !== offer);
        this.store.write([], [offer]);
    }

    private compare(target: Target, isEdit: (key: string) => boolean): void {
        const now = readTuning(target);
        const watched = entryOf(this.watched, target, () => ({
            address: addressOf(target, this.diagnostics.scene),
            seen: now,
            originals: {},
            changes: {},
        }));
        const { seen, originals, changes } = watched;
        watched.seen = now;
        for (const key of Object.keys({ ...seen, ...now })) {
            if (isEdit(key) && !areEqual(seen[key], now[key])) {
                if (!(key in originals)) {
                    originals[key] = seen[key];
                }
                changes[key] = now[key];
                if (now[key] === undefined || areEqual(now[key], originals[key])) {
                    delete changes[key];
                }
                this.saveSoon();
            }
        }
    }

    private saveSoon(): void {
        clearTimeout(this.timer);
        const save = (): void => this.store.write(this.drafts(), [{ id: ID, visit: this.visit }]);
        this.timer = setTimeout(save, SAVE_AFTER_MILLISECONDS);
    }

    /** This visit's, or none if nothing is changed. */
    private drafts(): ITuningDraft[] {
        const targets = [...this.watched.values()].flatMap(({ address, changes }) =>
            address && Object.keys(changes).length > 0 ? { address, changes } : [],
        );
        return targets.length > 0 ? [{ id: ID, visit: this.visit, targets }] : [];
    }
}
