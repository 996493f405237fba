import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let visit;
beforeAll(async () => {
    const folder = await buildPage("test/browser/pages/effects.ts");
    visit = await Visit.open(folder, { isRecorded: false, viewport: { width: 1200, height: 1500 } });
    await visit.until(() => !!window.shoot);
});
afterAll(async () => {
    await visit?.page.screenshot({ path: "out/effects.png" });
    await visit?.close();
});

test.each([
    { label: "prints in sand", surface: "sand", colour: "#d2b98a" },
    { label: "prints in snow, right-handed", surface: "snow", colour: "#e4eaf2", rightHanded: true },
    { label: "prints in mud, in centimetres", surface: "mud", colour: "#604630", units: 100 },
    { label: "wet prints", surface: "stone", colour: "#99968f" },
    { label: "paw prints", surface: "snow", colour: "#e4eaf2", striker: "paw" },
    { label: "hoof prints", surface: "sand", colour: "#d2b98a", striker: "hoof" },
    { label: "dust", surface: "sand", colour: "#6e5a40", hit: true, frames: 10 },
    { label: "dust on sand, in centimetres", surface: "sand", colour: "#d2b98a", hit: true, frames: 10, units: 100 },
    { label: "a splash", surface: "water", colour: "#2c5570", hit: true, frames: 5 },
    { label: "a puff of snow", surface: "snow", colour: "#bcc8d8", hit: true },
    { label: "flying mud", surface: "mud", colour: "#80664c", hit: true, frames: 5 },
    {
        label: "sparks, right-handed",
        surface: "metal",
        striker: "stone",
        colour: "#303236",
        hit: true,
        frames: 4,
        rightHanded: true,
    },
    { label: "broken glass", surface: "glass", state: "break", colour: "#50555c", hit: true },
    { label: "broken wood", surface: "wood", state: "break", colour: "#50555c", hit: true },
    { label: "broken ceramic", surface: "ceramic", state: "break", colour: "#50555c", hit: true },
    { label: "broken stone", surface: "stone", state: "break", colour: "#50555c", hit: true },
    { label: "an entry into water", surface: "water", state: "splash", colour: "#2c5570", hit: true },
    { label: "a shot in flesh", surface: "flesh", striker: "bullet", colour: "#c9a088", hit: true, frames: 4 },
    { label: "a bullet hole", surface: "stone", striker: "bullet", colour: "#99968f", hit: true },
    { label: "a bullet hole in glass", surface: "glass", striker: "bullet", colour: "#4a6a78", hit: true },
])("the first use draws $label", async (shot) => {
    expect(await visit.evaluate((options) => window.shoot(options), shot)).toBeGreaterThan(150);
    expect(visit.errors).toEqual([]);
});
