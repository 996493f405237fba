// Paints seamless textures. Every painter works on a square whose side is 1.
import { RandomRange } from "@babylonjs/core/Maths/math.scalar.functions.js";

type Pen = CanvasRenderingContext2D;

function fill(pen: Pen, color: string, x = 0, y = 0, width = 1, height = 1): void {
    pen.fillStyle = color;
    pen.fillRect(x, y, width, height);
}

/** An ellipse, drawn again across each edge so that the texture tiles. */
function blob(pen: Pen, color: string, x: number, y: number, long: number, short = long, angle = 0): void {
    pen.fillStyle = color;
    for (const wrappedX of [x, x < 0.5 ? x + 1 : x - 1]) {
        for (const wrappedY of [y, y < 0.5 ? y + 1 : y - 1]) {
            pen.beginPath();
            pen.ellipse(wrappedX, wrappedY, long, short, angle, 0, 2 * Math.PI);
            pen.fill();
        }
    }
}

function scatter(count: number, draw: (x: number, y: number) => void): void {
    for (let index = 0; index < count; index++) {
        draw(Math.random(), Math.random());
    }
}

const shade = (hue: number, saturation: number, darkest: number, lightest: number, alpha = 1): string =>
    `hsl(${hue + RandomRange(-4, 4)} ${saturation}% ${RandomRange(darkest, lightest)}% / ${alpha})`;

function boards(pen: Pen, count: number, lightness: number): void {
    fill(pen, "#3d2817");
    for (let board = 0; board < count; board++) {
        fill(pen, shade(30, 42, lightness - 5, lightness + 5), 0, board / count, 1, 1 / count - 0.007);
    }
    scatter(320, (x, y) => blob(pen, shade(26, 50, 18, 34, 0.16), x, y, RandomRange(0.06, 0.3), 0.002));
}

export function paintPlanks(pen: Pen): void {
    const count = 10;
    boards(pen, count, 48);
    for (let board = 0; board < count; board++) {
        const joint = (0.1 + board * 0.37) % 1;
        fill(pen, "#3d2817", joint, board / count, 0.005, 1 / count);
        for (const offset of [-0.015, 0.02]) {
            blob(pen, "#3a332e", joint + offset, (board + 0.45) / count, 0.005);
        }
    }
}

export function paintCrate(pen: Pen): void {
    boards(pen, 5, 52);
    for (const [color, width] of [
        ["#4a301a", 0.15],
        ["#cfa062", 0.12],
    ] as const) {
        pen.strokeStyle = color;
        pen.lineWidth = width;
        pen.stroke(new Path2D("M.06 .06 H.94 V.94 H.06 Z L.94 .94"));
    }
    for (const x of [0.06, 0.94]) {
        for (const y of [0.06, 0.94]) {
            blob(pen, "#4b4541", x, y, 0.018);
        }
    }
}

export function paintPaving(pen: Pen): void {
    fill(pen, "#625d55");
    for (let row = 0; row < 4; row++) {
        for (let column = 0; column < 3; column++) {
            pen.fillStyle = shade(38, 9, 54, 66);
            pen.beginPath();
            for (const wrap of [0, -1]) {
                pen.roundRect((column + (row % 2) / 2) / 3 + wrap + 0.005, row / 4 + 0.005, 1 / 3 - 0.01, 0.24, 0.018);
            }
            pen.fill();
        }
    }
    scatter(1800, (x, y) => blob(pen, shade(38, 8, 25, 85, 0.09), x, y, RandomRange(0.002, 0.014)));
}

export function paintGravel(pen: Pen): void {
    fill(pen, "#6f6354");
    scatter(3200, (x, y) => {
        const size = RandomRange(0.007, 0.018);
        const angle = RandomRange(0, Math.PI);
        blob(pen, "#2b241d77", x + 0.003, y + 0.003, size, 0.7 * size, angle);
        blob(pen, shade(35, RandomRange(6, 26), 44, 76), x, y, size, 0.7 * size, angle);
    });
}

export function paintTreadPlate(pen: Pen): void {
    const count = 16;
    fill(pen, "#3c444c");
    fill(pen, "#828e99", 0.005, 0.005, 0.99, 0.99);
    for (let row = 0; row < count; row++) {
        for (let column = 0; column < count; column++) {
            const [x, y] = [(column + 0.5) / count, (row + 0.5) / count];
            const angle = ((row + column) % 2 === 0 ? 1 : -1) * (Math.PI / 4);
            blob(pen, "#4f5962", x + 0.003, y + 0.004, 0.028, 0.007, angle);
            blob(pen, "#b9c4cd", x, y, 0.028, 0.006, angle);
        }
    }
}

export function paintGrass(pen: Pen): void {
    fill(pen, "#62903f");
    scatter(3500, (x, y) => blob(pen, shade(92, 42, 30, 52, 0.6), x, y, 0.018, 0.003, RandomRange(1, 2.1)));
}

export function paintTimber(pen: Pen): void {
    fill(pen, "#dcb57e");
    scatter(260, (x, y) => blob(pen, shade(30, 50, 30, 55, 0.18), x, y, RandomRange(0.1, 0.4), 0.003));
}

export function paintBricks(pen: Pen): void {
    const [rows, columns] = [12, 5];
    fill(pen, "#cfc4b4");
    for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) {
            const color = shade(14, 44, 43, 55);
            for (const wrap of [0, -1]) {
                const x = (column + (row % 2) / 2) / columns + wrap;
                fill(pen, color, x, row / rows, 1 / columns - 0.01, 1 / rows - 0.01);
            }
        }
    }
    scatter(1200, (x, y) => blob(pen, shade(20, 20, 20, 80, 0.1), x, y, RandomRange(0.002, 0.01)));
}

export function paintCarton(pen: Pen): void {
    fill(pen, "#a37c4c");
    fill(pen, "#c79d66", 0.015, 0.015, 0.97, 0.97);
    fill(pen, "#e6cf9f", 0.42, 0, 0.16, 1);
    fill(pen, "#f5f1e6", 0.66, 0.66, 0.25, 0.18);
}

export function paintRug(pen: Pen): void {
    for (const [index, color] of ["#1f5561", "#ecdcb8", "#b8452f", "#ecdcb8", "#2b7482"].entries()) {
        const margin = 0.035 * index;
        fill(pen, color, margin, margin, 1 - 2 * margin, 1 - 2 * margin);
    }
    pen.strokeStyle = "#f2b134";
    pen.lineWidth = 0.025;
    pen.stroke(new Path2D("M.5 .22 L.78 .5 L.5 .78 L.22 .5 Z M.5 .38 L.62 .5 L.5 .62 L.38 .5 Z"));
    scatter(2500, (x, y) => blob(pen, shade(40, 10, 10, 90, 0.12), x, y, 0.006, 0.002));
}

export function paintSnow(pen: Pen): void {
    fill(pen, "#e9f0f7");
    scatter(500, (x, y) => blob(pen, shade(212, 50, 78, 100, 0.16), x, y, RandomRange(0.02, 0.09), 0.015));
}

export interface IFleckedFloor {
    color: string;
    /** Light and dark flecks: how many, their half-length and half-width, and their opacity. */
    flecks: [count: number, long: number, short: number, alpha: number];
    /** How many cells across and along, and the colour between them. */
    joints?: [across: number, along: number, color: string];
}

export function paintFlecks(pen: Pen, { color, flecks: [count, long, short, alpha], joints }: IFleckedFloor): void {
    fill(pen, color);
    for (const lightness of [0, 100]) {
        const fleck = `hsl(0 0% ${lightness}% / ${alpha})`;
        scatter(count / 2, (x, y) => blob(pen, fleck, x, y, long, short, RandomRange(-0.2, 0.2)));
    }
    if (joints) {
        const [across, along, jointColor] = joints;
        pen.strokeStyle = jointColor;
        pen.lineWidth = 0.01;
        for (let cell = 0; cell < across * along; cell++) {
            pen.strokeRect((cell % across) / across, Math.floor(cell / across) / along, 1 / across, 1 / along);
        }
    }
}
