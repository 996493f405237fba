/** Numbers parted by "to", a dash, spaces, or a comma and a space. A lone comma before digits is a decimal point. */
export function readNumbers(label: string, text: string): number[] {
    const pointed = text.replace(/(?<![\d.,])(\d*),(\d+)(?![\d.]|,\d)/g, "$1.$2");
    const numbers = pointed
        .split(/(?:to|[–,\s]|(?<=\d)-|\s-\s)+/)
        .filter(Boolean)
        .map(Number);
    if (numbers.length === 0 || !numbers.every(Number.isFinite)) {
        throw new Error(`${label} takes numbers, not "${text}".`);
    }
    return numbers;
}

/** Throws for all but one number within the limits. */
export function readNumber(label: string, text: string, min: number, max: number): number {
    const [number, ...others] = readNumbers(label, text);
    if (others.length > 0 || number < min || number > max) {
        const limits = min > -Infinity ? ` from ${min} ${max < Infinity ? `to ${max}` : "up"}` : "";
        throw new Error(`${label} takes one number${limits}, not "${text}".`);
    }
    return number;
}
