import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { areEqual } from "../are-equal.js";
import { DraftStore, newVisit, SAVE_AFTER_MILLISECONDS, type IKept } from "../draft-store.js";
import { addressOf, findAt, type IAddress } from "./address.js";
import { applyTuning, readTuning, type Tuning } from "./tuning.js";

type Target = Node | Material;

/** One visit's changes to nodes and materials. */
interface ITuningDraft extends IKept {
    readonly targets: readonly { address: IAddress; changes: Tuning }[];
}

interface IEdited {
    readonly address: IAddress | null;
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
    private readonly edited = new Map<Target, IEdited>();
    private readonly visit = newVisit();
    private readonly store: DraftStore<ITuningDraft>;
    private timer?: ReturnType<typeof setTimeout>;

    private constructor(private readonly diagnostics: Diagnostics) {
        this.store = new DraftStore(diagnostics);
        void this.store.readAsync(({ id }) => id === ID).then((drafts) => (this.offers = drafts));
    }

    static of(diagnostics: Diagnostics): KeptTuning {
        return entryOf(byDiagnostics, diagnostics, () => new KeptTuning(diagnostics));
    }

    /** Keeps all that `change` does to a target's tuning. */
    record<Result>(target: Target, change: () => Result): Result {
        const before = readTuning(target);
        const result = change();
        const after = readTuning(target);
        const { originals, changes } = entryOf<Target, IEdited>(this.edited, target, () => ({
            address: addressOf(target, this.diagnostics.scene),
            originals: {},
            changes: {},
        }));
        for (const key of Object.keys({ ...before, ...after }).filter((key) => !areEqual(before[key], after[key]))) {
            if (!(key in originals)) {
                originals[key] = before[key];
            }
            changes[key] = after[key];
            if (after[key] === undefined || areEqual(after[key], originals[key])) {
                delete changes[key];
            }
        }
        this.saveSoon();
        return result;
    }

    /** Whatever is not found stays on offer: it may be on its way. */
    restore(offer: ITuningDraft): void {
        const targets = offer.targets.filter(({ address, changes }) => {
            const target = findAt(address, this.diagnostics.scene) as Target | undefined;
            return !target || !this.record(target, () => applyTuning(target, changes));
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

    private saveSoon(): void {
        clearTimeout(this.timer);
        const save = (): void => this.store.write(this.drafts(), [{ id: ID, visit: this.visit }]);
        this.timer = setTimeout(save, SAVE_AFTER_MILLISECONDS);
    }

    /** This visit's, or none if nothing is changed. */
    private drafts(): ITuningDraft[] {
        const targets = [...this.edited.values()].flatMap(({ address, changes }) =>
            address && Object.keys(changes).length > 0 ? { address, changes } : [],
        );
        return targets.length > 0 ? [{ id: ID, visit: this.visit, targets }] : [];
    }
}
