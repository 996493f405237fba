import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Node } from "@babylonjs/core/node.js";

import { isWithin } from "../../scene/nodes.js";
import type { ILegs } from "./analyse-clip.js";
import { legsOf } from "./legs.js";
import { isLeftByName } from "./name-hints.js";
import { maySameLeg, type RigNodes } from "./rig-nodes.js";
import { buildRig, type IRig, isRightHanded } from "./rig.js";
import type { Work } from "./work.js";

export interface IFoot {
    readonly node: Node;
    readonly isLeft: boolean;
}

/** One walker's rig, with the nodes of its feet. */
export class Character {
    readonly feet: readonly IFoot[];
    /** `feet`, then any other node that a mark names. */
    readonly markedFeet: IFoot[];

    constructor(
        readonly rig: IRig,
        readonly legs: ILegs,
    ) {
        const isRight = isRightHanded(rig);
        this.feet = legs.legs.map(({ joint, side }) => createFoot(rig.joints[joint].node, side > 0 === isRight));
        this.markedFeet = [...this.feet];
    }

    /** The index in `markedFeet`, which gains the node if need be. A mark may name any joint of a leg, such as its toe. */
    indexOf(node: Node): number {
        const related = this.feet.filter((foot) => maySameLeg(foot.node, node));
        const known = this.markedFeet.findIndex((foot) => foot.node === node);
        if (known < 0 && related.length === 1) {
            return this.feet.indexOf(related[0]);
        }
        return known >= 0 ? known : this.markedFeet.push(createFoot(node, false)) - 1;
    }

    /** The node's place in the legs' chain of joints, which is higher nearer a foot; -1 if it moves no foot. */
    depthInLeg(node: Node): number {
        return this.legs.chain.indexOf(this.rig.indices.get(node) ?? -1);
    }
}

/** With no `feet` given, it finds them. */
export function* readCharacter(
    nodes: RigNodes,
    groups: readonly AnimationGroup[],
    feet: readonly Node[],
): Work<Character> {
    const rig = yield* buildRig(nodes, groups, feet);
    const joints = feet.map((foot) => {
        if (isWithin(rig.space, foot)) {
            throw new Error(`"${foot.name}" holds the whole character, so it cannot be a foot.`);
        }
        return rig.indices.get(foot)!;
    });
    return new Character(rig, yield* legsOf(rig, groups, joints.length > 0 ? joints : undefined));
}

/** A name that tells the side is surer than the shape, which may not show which way the model faces. */
function createFoot(node: Node, seemsLeft: boolean): IFoot {
    return { node, isLeft: isLeftByName(node.name) ?? seemsLeft };
}
