import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { Bank } from "../../src/sound/database/bank.js";

const stack = new Bank([createBuiltInDatabase()]);

test.each([
    ["Wood_Planks.001", "wood"],
    ["M_ConcreteFloor", "stone"],
    ["grass-large", "grass"],
    ["platform-grass-large-round", "grass"],
    ["brick", "stone"],
    ["SM_SteelBeam02", "metal"],
    ["Sandstone wall", "stone"],
    ["BathroomTiles", "ceramic"],
    ["stone_tiles", "stone"],
    ["marble tiles", "stone"],
    ["Metal_Barrel", "metal"],
    ["Barrel_Metal", "metal"],
    ["CRATE-PLASTIC", "plastic"],
    ["tile_steel", "metal"],
    ["barrel_steel", "metal"],
    ["window_oak", "wood"],
    ["Road_01", "stone"],
    ["Fence", "wood"],
    ["pipe", "metal"],
    ["pvc_pipe", "plastic"],
    ["steel_grate", "metal.grate"],
    ["oak_grate", "wood"],
    ["muddy path", "mud"],
    ["Glasses_Case", undefined],
    ["Sandbox", undefined],
    ["groundMat", undefined],
    ["Sandwich", undefined],
    ["Rocket", undefined],
    ["Dialog", undefined],
    ["default material", undefined],
])("the name %s suggests the surface %s", (name, surface) => {
    expect(stack.matchSurface(name)?.surface).toBe(surface);
});
