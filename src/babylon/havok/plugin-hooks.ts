// Wraps public methods of the plugin. No observable tells of a step that the game takes itself, of a new or changed
// constraint, or of a change in a body's mass, shape or motion type.
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";

type MethodName = {
    [Name in keyof HavokPlugin]: HavokPlugin[Name] extends (...args: never[]) => void ? Name : never;
}[keyof HavokPlugin];

/** Listens to calls of one plugin's methods. A listener that throws is reported, and the call goes ahead. */
export class PluginHooks {
    private readonly unhooks: (() => void)[] = [];
    private isDisposed = false;

    constructor(
        private readonly plugin: HavokPlugin,
        private readonly reportError: (error: unknown) => void,
    ) {}

    /** `before` runs before the method, which must return nothing. It may return what is to run afterwards. */
    add<Name extends MethodName>(
        name: Name,
        before: (...args: Parameters<HavokPlugin[Name]>) => (() => void) | void,
    ): void {
        type Method = (...args: Parameters<HavokPlugin[Name]>) => void;
        const plugin = this.plugin as unknown as Record<Name, Method>;
        const original = plugin[name];
        const hooked: Method = (...args) => {
            const after = this.guard(() => before(...args));
            original.apply(plugin, args);
            if (after) {
                this.guard(after);
            }
        };
        plugin[name] = hooked;
        // If the game has since put a hook of its own around this one, this one stays, and does nothing.
        this.unhooks.push(() => {
            if (plugin[name] === hooked) {
                plugin[name] = original;
            }
        });
    }

    dispose(): void {
        this.isDisposed = true;
        this.unhooks.splice(0).forEach((unhook) => unhook());
    }

    private guard<Result>(work: () => Result): Result | undefined {
        try {
            return this.isDisposed ? undefined : work();
        } catch (error) {
            this.reportError(error);
            return undefined;
        }
    }
}
