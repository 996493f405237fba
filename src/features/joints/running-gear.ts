// A vehicle's axles, steering and suspension work all the time, and the sound of that is its tyres'.
import { entryOf } from "../../core/collections.js";
import type { ILink } from "./link.js";
import type { Prop } from "../props/prop.js";

/** The two longest sides of a wheel's bounding box differ by less than this share: a hull of 8 facets does by 0.08. */
const OUT_OF_ROUND = 0.1;

/** Whether it is a ball or a disc, on an axle that can travel. */
export function looksLikeWheel({ body }: Prop, holder: Prop): boolean {
    const [, middle, longest] = body.motion.halfSize.asArray().sort((a, b) => a - b);
    return holder.body.isDynamic && body.roundness !== "never" && middle > (1 - OUT_OF_ROUND) * longest;
}

/** The links that hold a wheel, or lie on the way from one wheel to another. A car's door is on no such way. */
export function findRunningGear(links: readonly ILink[], isWheel: (prop: Prop) => boolean): Set<ILink> {
    const holdsWheel = ({ isAxle, part, carrier }: ILink): boolean => isAxle && (isWheel(part) || isWheel(carrier));
    const gear = new Set(links.filter(({ carrier }) => !carrier.body.isStatic));
    const linksOf = new Map<Prop, Set<ILink>>();
    for (const link of gear) {
        entryOf(linksOf, link.part, () => new Set()).add(link);
        entryOf(linksOf, link.carrier, () => new Set()).add(link);
    }
    // Take all that a wheel is joined to, then prune the loose ends. Pruning alone would keep any closed loop of links.
    const reached = new Set([...gear].filter(holdsWheel));
    for (const { part, carrier } of reached) {
        for (const prop of [part, carrier]) {
            linksOf.get(prop)!.forEach((link) => reached.add(link));
        }
    }
    const ends = [...linksOf.keys()];
    for (let end = ends.pop(); end; end = ends.pop()) {
        const [link, second] = linksOf.get(end)!;
        if (link && !second && !holdsWheel(link)) {
            reached.delete(link);
            linksOf.get(link.part)!.delete(link);
            linksOf.get(link.carrier)!.delete(link);
            ends.push(link.part === end ? link.carrier : link.part);
        }
    }
    return reached;
}
