/**
 * The `targetProperty` of a track that sets a bone's whole local matrix. It is a private setter of `Bone`, but the
 * skeletons of .babylon files are animated through it, so their clips cannot be read without its name.
 */
export const BONE_MATRIX = "_matrix";
