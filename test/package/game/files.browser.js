export const havokOptions = {};
export const character = new URL("./character.glb", import.meta.url).href;
