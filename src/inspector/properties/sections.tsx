import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Node } from "@babylonjs/core/node.js";
import { Button, LinkPropertyLine, TextPropertyLine } from "@babylonjs/inspector";
import type { ReactNode } from "react";

import { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { clipsUnder } from "../../features/levels/rig-options.js";
import { MovableSoundBehavior } from "../../features/movable-sound-behavior.js";
import { bodyOf, isDynamic } from "../../scene/nodes.js";
import { SetSurface, tagOf } from "../../scene/set-surface.js";
import { FoleyZoneBehavior } from "../../features/liquids/zone-behavior.js";
import { TextLine } from "../entry-lines.js";
import type { Edits } from "../history.js";
import { useChanges, usePolling, useRender } from "../hooks.js";
import { KeyFence } from "../key-fence.js";
import { SurfaceLink } from "../surfaces/surface-link.js";
import type { Workspace } from "../workspace.js";
import { CodeView } from "./code-view.js";
import { ContactPlot } from "./contact-plot.js";
import { Footfalls } from "./footfalls.js";
import { KeptTuning } from "./kept-tuning.js";
import { DatabaseLines, OptionLines } from "./option-lines.js";
import { MOVER_LINES, WALKER_LINES, ZONE_LINES } from "./options.js";
import { Note, Part, Row } from "./parts.js";
import { RigLines } from "./rig-lines.js";
import { RingingLines } from "./ringing-lines.js";
import { behaviorsOf, ownerOf, surfaceOf } from "./selection.js";

const NO_SURFACE = {
    node: "Nothing gives it one, so what touches it gets fallback rows.",
    material: "No tag or name gives it one. The Surfaces tab has the guess for each of its meshes.",
};

interface IProps<Target> {
    readonly workspace: Workspace;
    readonly target: Target;
    readonly edits: Edits;
}

/** All that Foley knows of a node or a material. The game may change any of it at any time. */
export function FoleySection({ workspace, target }: Omit<IProps<Node | Material>, "edits">): ReactNode {
    usePolling();
    const render = useRender();
    const { history } = workspace.editor;
    useChanges(history.onMovedObservable);
    const kept = KeptTuning.of(workspace.diagnostics);
    const edits: Edits = {
        set(before, after, write) {
            history.set(before, after, (value) => kept.record(target, () => write(value)));
            render();
        },
    };
    return (
        <KeyFence workspace={workspace}>
            <div data-foley="properties">
                <Surface {...{ workspace, target, edits }} />
                {target instanceof Node && <Behaviors {...{ workspace, target, edits }} />}
                <CodeView diagnostics={workspace.diagnostics} />
            </div>
        </KeyFence>
    );
}

function Surface({ workspace, target, edits }: IProps<Node | Material>): ReactNode {
    const found = surfaceOf(workspace.diagnostics, target);
    const tag = tagOf(target);
    return (
        <>
            <div data-foley="surface">
                <TextPropertyLine label="Surface" value={found?.name ?? "None"} />
                <Note>
                    {found ? `From ${found.origin}.` : NO_SURFACE[target instanceof Node ? "node" : "material"]}
                </Note>
            </div>
            {found && <SurfaceLink workspace={workspace} surface={found.name} />}
            {typeof tag !== "function" && (
                <div data-foley="set-surface">
                    <TextLine
                        label="Set surface"
                        description="A name such as wood, then Enter. Empty: found from tags and names."
                        value={tag ?? ""}
                        onChange={(name) => edits.set(tag ?? null, name, (surface) => SetSurface(target, surface))}
                    />
                </div>
            )}
        </>
    );
}

function Behaviors({ workspace, target: node, edits }: IProps<Node>): ReactNode {
    const { mover, walker, zone } = behaviorsOf(node);
    const owner = ownerOf(node);
    const isPlaced = node instanceof TransformNode;
    const setAttached = (behavior: Behavior<Node>, isWanted: boolean): void =>
        edits.set(!isWanted, isWanted, (isAttached) => {
            if (isAttached) {
                node.addBehavior(behavior, true);
            } else {
                node.removeBehavior(behavior);
            }
        });
    const adder = (
        label: string,
        create: () => MovableSoundBehavior | FootstepBehavior | FoleyZoneBehavior,
    ): ReactNode => <Button label={label} onClick={() => setAttached(create(), true)} />;
    const remover = (label: string, behavior: Behavior<Node>): ReactNode => (
        <Row>
            <Button label={`Remove ${label}`} onClick={() => setAttached(behavior, false)} />
        </Row>
    );
    const ringing = <RingingLines diagnostics={workspace.diagnostics} node={node} />;
    return (
        <>
            {owner && (
                <div data-foley="owner">
                    <LinkPropertyLine
                        label="Tuned on"
                        description="The parent that has a Foley behavior."
                        value={owner.name || "Unnamed parent"}
                        onLink={() => workspace.showEntity(owner)}
                    />
                </div>
            )}
            {walker && (
                <>
                    <Part title="Footfalls">
                        <Footfalls walker={walker} edits={edits} />
                    </Part>
                    <Part title="Footsteps">
                        <OptionLines behavior={walker} options={WALKER_LINES} edits={edits} />
                        <DatabaseLines behavior={walker} edits={edits} />
                        <RigLines walker={walker} edits={edits} />
                        {remover("Footsteps", walker)}
                    </Part>
                </>
            )}
            {bodyOf(node) && (mover ? mover.source === "contacts" : isDynamic(node)) && (
                <Part title="Contacts">
                    <ContactPlot diagnostics={workspace.diagnostics} node={node} />
                    {!mover && ringing}
                </Part>
            )}
            {mover && (
                <Part title="Movable sound">
                    <OptionLines behavior={mover} options={MOVER_LINES} edits={edits} />
                    {ringing}
                    <DatabaseLines behavior={mover} edits={edits} />
                    {remover("Movable", mover)}
                </Part>
            )}
            {zone && (
                <Part title="Zone">
                    <OptionLines behavior={zone} options={ZONE_LINES} edits={edits} />
                    {remover("Zone", zone)}
                </Part>
            )}
            {(!walker || (isPlaced && !(mover && zone))) && (
                <Part title="Add a behavior">
                    <Row>
                        {!mover &&
                            isPlaced &&
                            adder(
                                "Movable",
                                () => new MovableSoundBehavior({ source: bodyOf(node) ? "contacts" : "motion" }),
                            )}
                        {!walker &&
                            adder("Footsteps", () => new FootstepBehavior({ animationGroups: clipsUnder(node) }))}
                        {!zone && isPlaced && adder("Zone", () => new FoleyZoneBehavior({}))}
                    </Row>
                </Part>
            )}
        </>
    );
}
