import { type Boxes, type BoxTest, emptyBoxes, growBox } from "./boxes.js";

/** Scene units from the origin to the root's sides. Items beyond stay in the root, which every query reads. */
const ROOT_RADIUS = 2 ** 22;
const SMALLEST_RADIUS = 2 ** -4;

export interface IOctreeItem {
    readonly box: Boxes;
    /** Bits by which a query picks items. */
    kinds: number;
    /** Written by the octree alone. */
    cell?: ICell;
}

interface ICell {
    readonly centre: readonly number[];
    readonly radius: number;
    /** Around every item that has been in the cell or under it. It only grows, and at most to twice the cell's width. */
    readonly bounds: Boxes;
    /** The kinds of those items. It too only grows. */
    kinds: number;
    readonly parent?: ICell;
    readonly children: ICell[];
    readonly items: IOctreeItem[];
}

/** A loose octree: an item is added, moved or removed without touching the others, so it is never rebuilt. */
export class Octree<Item extends IOctreeItem> {
    private readonly root = createCell([0, 0, 0], ROOT_RADIUS);

    /** Adds an item, or follows a change to its box or kinds. */
    place(item: Item): void {
        const { box } = item;
        const radius = Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2], 2 * SMALLEST_RADIUS) / 2;
        if (!(item.cell && item.cell.radius <= 4 * radius && fits(item.cell, box))) {
            this.remove(item);
            const centre = [(box[0] + box[3]) / 2, (box[1] + box[4]) / 2, (box[2] + box[5]) / 2];
            let cell = this.root;
            if (centre.every((value) => Math.abs(value) <= ROOT_RADIUS)) {
                while (cell.radius / 2 >= radius) {
                    cell = childAt(cell, centre);
                }
            }
            cell.items.push(item);
            item.cell = cell;
        }
        for (let cell: ICell | undefined = item.cell; cell && !encloses(cell.bounds, box); cell = cell.parent) {
            growBox(cell.bounds, 0, box, 0);
            growBox(cell.bounds, 0, box, 3);
        }
        for (let cell: ICell | undefined = item.cell; cell && item.kinds & ~cell.kinds; cell = cell.parent) {
            cell.kinds |= item.kinds;
        }
    }

    remove(item: Item): void {
        let { cell } = item;
        item.cell = undefined;
        cell?.items.splice(cell.items.indexOf(item), 1);
        for (; cell?.parent && cell.items.length + cell.children.length === 0; cell = cell.parent) {
            cell.parent.children.splice(cell.parent.children.indexOf(cell), 1);
        }
    }

    /** The items of a kind whose boxes pass, in no set order. */
    find(passes: BoxTest, kind: number): Item[] {
        const found: Item[] = [];
        const open = [this.root];
        for (let cell = open.pop(); cell; cell = open.pop()) {
            for (const item of cell.items) {
                if (item.kinds & kind && passes(item.box, 0)) {
                    found.push(item as Item);
                }
            }
            for (const child of cell.children) {
                if (child.kinds & kind && passes(child.bounds, 0)) {
                    open.push(child);
                }
            }
        }
        return found;
    }
}

function createCell(centre: readonly number[], radius: number, parent?: ICell): ICell {
    return { centre, radius, bounds: emptyBoxes(1), kinds: 0, parent, children: [], items: [] };
}

function childAt(cell: ICell, point: readonly number[]): ICell {
    const radius = cell.radius / 2;
    const x = cell.centre[0] + (point[0] < cell.centre[0] ? -radius : radius);
    const y = cell.centre[1] + (point[1] < cell.centre[1] ? -radius : radius);
    const z = cell.centre[2] + (point[2] < cell.centre[2] ? -radius : radius);
    let child = cell.children.find(({ centre }) => centre[0] === x && centre[1] === y && centre[2] === z);
    if (!child) {
        child = createCell([x, y, z], radius, cell);
        cell.children.push(child);
    }
    return child;
}

/** A cell takes items up to twice its width, so that one fits by its centre and size, even across a border. */
function fits({ centre, radius }: ICell, box: Boxes): boolean {
    return centre.every((middle, axis) => box[axis] >= middle - 2 * radius && box[axis + 3] <= middle + 2 * radius);
}

function encloses(bounds: Boxes, box: Boxes): boolean {
    return bounds.every((limit, side) => (side < 3 ? box[side] >= limit : box[side] <= limit));
}
