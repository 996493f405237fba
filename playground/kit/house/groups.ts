/** Bits of collision filters. */
export const GROUPS = { building: 2, doors: 4, glass: 8 };
