/** `*` is any run of characters and `?` is any one. Only the last `*` is ever retried, which bounds the work. */
export function matchesGlob(glob: string, text: string): boolean {
    let inGlob = 0;
    let inText = 0;
    let afterStar = -1;
    let starEnd = 0;
    while (inText < text.length) {
        if (glob[inGlob] === "*") {
            afterStar = ++inGlob;
            starEnd = inText;
        } else if (glob[inGlob] === "?" || glob[inGlob] === text[inText]) {
            inGlob++;
            inText++;
        } else if (afterStar < 0) {
            return false;
        } else {
            inGlob = afterStar;
            inText = ++starEnd;
        }
    }
    return /^\**$/.test(glob.slice(inGlob));
}
