/** Foley's own decals, which are never ground. */
export const decalMeshes = /* @__PURE__ */ new WeakSet<object>();
