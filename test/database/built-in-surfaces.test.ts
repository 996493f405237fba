import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { FoleyDatabase } from "../../src/sound/database/database.js";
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
    ["car_windows", "glass"],
    ["car_door", "metal"],
    ["table_with_bottles", "wood"],
    ["road_tile", "stone"],
    ["Benches", "wood"],
    ["brickwall", "stone"],
    ["beach_chair", "wood"],
    ["Water_Deep.001", "water"],
    ["tile_water", "water"],
    ["WaterBottle", "glass"],
    ["Bucket_Water", "metal"],
    ["WaterTower", undefined],
    ["River_Bridge", undefined],
    ["table_lamp", undefined],
    ["iceCream", undefined],
    ["stone_atlas.png", undefined],
    ["Holzboden", "wood"],
    ["Béton_01", "stone"],
    ["Деревянный_пол", "wood"],
    ["金属板", "metal"],
    ["窓ガラス", "glass"],
    ["constructor", undefined],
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

test("a game's patterns fit wherever they stand, and win over the built-in words", () => {
    const surfaces = { water: { match: ["pond"] }, lava: { things: ["car"] } };
    const bank = new Bank([new FoleyDatabase({ surfaces }), createBuiltInDatabase()]);
    const names = ["pond_atlas", "Pond_Bridge", "car_windows", "steel_car"];
    expect(names.map((name) => bank.matchSurface(name).surface)).toEqual(["water", "water", "lava", "metal"]);
});
