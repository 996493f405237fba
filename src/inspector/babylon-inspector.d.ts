// The Inspector's own typings import a package that it does not depend on, so what we use of it is declared here.
// This file is not published: no public type of ours may name these.
declare module "@babylonjs/inspector" {
    import type { Observable } from "@babylonjs/core/Misc/observable.js";
    import type { IDisposable, Scene } from "@babylonjs/core/scene.js";
    import type { ComponentType, ReactNode } from "react";

    export function ShowInspector(
        scene: Scene,
        options?: object,
    ): { dispose(): Promise<void>; readonly isDisposed: boolean };

    export const SceneContextIdentity: symbol;
    export interface ISceneContext {
        readonly currentScene: Scene | null;
    }

    export const SelectionServiceIdentity: symbol;
    export interface ISelectionService {
        selectedEntity: object | null;
    }

    export const ShellServiceIdentity: symbol;
    export interface IShellService {
        readonly sidePanes: readonly { readonly key: string; select(): void }[];
        addSidePane(pane: {
            key: string;
            title: string;
            icon: ComponentType;
            content: ComponentType;
            horizontalLocation: "left" | "right";
            verticalLocation: "top" | "bottom";
            order?: number;
            teachingMoment?: false;
        }): IDisposable;
    }

    export const PropertiesServiceIdentity: symbol;
    export interface IPropertiesService {
        addSectionContent<Entity>(content: {
            key: string;
            predicate: (entity: unknown) => entity is Entity;
            content: readonly { section: string; component: ComponentType<{ context: Entity }> }[];
        }): IDisposable;
        addSection(section: { identity: string; order?: number }): IDisposable;
    }

    export const SceneExplorerServiceIdentity: symbol;
    export interface ISceneExplorerService {
        addSection<Entity extends object>(section: {
            displayName: string;
            order?: number;
            getRootEntities(): readonly Entity[];
            getEntityDisplayInfo(entity: Entity): { name: string };
            entityIcon?: ComponentType<{ entity: Entity }>;
            getEntityAddedObservables(): readonly Observable<Entity>[];
            getEntityRemovedObservables(): readonly Observable<Entity>[];
        }): IDisposable;
    }

    interface ILine {
        label: string;
        description?: string;
    }
    interface IControl<Value> {
        value: Value;
        onChange(value: Value): void;
    }
    interface IDropdown extends IControl<string> {
        options: readonly { label: string; value: string }[];
    }
    interface IButton {
        label?: string;
        title?: string;
        icon?: ComponentType;
        appearance?: "primary" | "subtle" | "transparent";
        disabled?: boolean;
        onClick(): void;
    }

    export const Accordion: ComponentType<{ children?: ReactNode }>;
    export const AccordionSection: ComponentType<{ title: string; children?: ReactNode }>;
    export const Button: ComponentType<IButton>;
    export const LinkPropertyLine: ComponentType<ILine & { value: string; onLink(): void }>;
    export const MessageBar: ComponentType<{
        title?: string;
        message: string;
        intent: "info" | "success" | "warning" | "error";
    }>;
    export const PropertyLine: ComponentType<ILine & { children?: ReactNode }>;
    export const StringDropdownPropertyLine: ComponentType<ILine & IDropdown>;
    export const SwitchPropertyLine: ComponentType<ILine & IControl<boolean>>;
    export const TextPropertyLine: ComponentType<ILine & { value: string }>;
    export const ToggleButton: ComponentType<
        IControl<boolean> & { title: string; checkedIcon: ComponentType; uncheckedIcon?: ComponentType }
    >;
}
