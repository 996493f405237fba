/** Of a file, as UTF-8. */
export const MAX_BYTES = 8 * 1024 * 1024;
/** In all four tables together. */
export const MAX_ROWS = 50_000;
/** From the ranges in one path. */
export const MAX_RANGE_NAMES = 1000;
/** From all the ranges in one file. */
export const MAX_FILE_RANGE_NAMES = 1_000_000;
/** Of objects and lists. The format itself needs half as many. */
export const MAX_DEPTH = 16;
/** The newest version of the format that this library reads. */
export const FORMAT_VERSION = 1;

export const TOO_LARGE = "it is larger than 8 MB. Split it into several files, and keep audio in files of its own.";
export const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep`;
