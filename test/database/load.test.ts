import { createServer } from "node:http";

import { FoleyDatabase } from "../../src/sound/database/database.js";
import { clipUrl, toDatabaseAsync } from "../../src/sound/database/load.js";

const TOO_MUCH = " ".repeat(9 * 1024 * 1024);
const routes = {
    "/v2/game.json": (response) => response.end('\uFEFF{ // mine\r\n "hits": [{ "clips": ["é.ogg"] }], }'),
    "/moved.json": (response) => response.writeHead(302, { location: "/v2/game.json" }).end(),
    "/missing.json": (response) => response.writeHead(404).end(),
    "/page.json": (response) => response.end("<!doctype html><html></html>"),
    "/invalid.json": (response) => response.end('{ "step": [] }'),
    "/large.json": (response) => response.writeHead(200, { "content-length": TOO_MUCH.length }).write(" "),
    "/endless.json": (response) => response.write(TOO_MUCH),
    "/dropped.json": (response) => response.destroy(),
};
const server = createServer((request, response) => routes[request.url](response));
let origin;

beforeAll(async () => {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    origin = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close().closeAllConnections());

test("a fetched file's clips are relative to where it was found", async () => {
    const database = await toDatabaseAsync(`${origin}/moved.json`);
    expect(clipUrl(database, database.json.hits[0].clips[0])).toBe(`${origin}/v2/%C3%A9.ogg`);
});

test.each([
    ["missing", "404"],
    ["page", "HTML page"],
    ["invalid", 'did you mean "steps"'],
    ["large", "8 MB"],
    ["endless", "8 MB"],
    ["dropped", "request failed"],
])("the error for %s.json names the URL and the cause", async (name, cause) => {
    const url = `${origin}/${name}.json`;
    await expect(toDatabaseAsync(url)).rejects.toThrow(new RegExp(`${url}: [^]*${cause}`));
});

test("JSON is validated, a database passes through, and text is not taken for a URL", async () => {
    const database = await toDatabaseAsync({ hits: [] });
    expect(database.json).toEqual({ hits: [] });
    expect(await toDatabaseAsync(database)).toBe(database);
    await expect(toDatabaseAsync('{ "hits": [] }')).rejects.toThrow("new FoleyDatabase(text)");
});

test.each([
    ["https://a.test/s/db.json?v=1/2", "steps\\Big é #1.ogg", "https://a.test/s/steps/Big%20%C3%A9%20%231.ogg"],
    ["https://a.test/s/db.json", "../x.ogg?v=2", "https://a.test/x.ogg?v=2"],
    ["https://a.test/s/", "100% my%20own.ogg", "https://a.test/s/100%25%20my%2520own.ogg"],
    ["https://a.test/s/", "wet_50%dB.wav", "https://a.test/s/wet_50%25dB.wav"],
    ["https://a.test/s/", "take%20two.wav?sig=a%2Fb", "https://a.test/s/take%2520two.wav?sig=a%2Fb"],
    ["https://a.test/s/", "%7B1%7D%3F%5C%2520.wav", "https://a.test/s/%7B1%7D%3F%5C%2520.wav"],
    ["https://a.test/s/", "/assets/take%20two.wav", "https://a.test/assets/take%20two.wav"],
    ["my%20sounds/db.json", "take%20two.wav", "my%20sounds/take%2520two.wav"],
    ["https://a.test/s/db.json", "take:1.ogg", "https://a.test/s/take%3A1.ogg"],
    ["https://a.test/s/db.json", "//b.test:8080/x.ogg?t=1:2", "https://b.test:8080/x.ogg?t=1:2"],
    ["https://a.test/s/db.json", "https://b.test/x.ogg", "https://b.test/x.ogg"],
    ["https://a.test/s/db.json", "data:audio/wav;base64,AA==", "data:audio/wav;base64,AA=="],
    ["https://a.test/s/db.json", "blob:https://a.test/1", "blob:https://a.test/1"],
    ["my sounds/db.json?v=1/2", "x.ogg", "my%20sounds/x.ogg"],
    ["//a.test:8080/db.json", "x.ogg", "//a.test:8080/x.ogg"],
    ["sounds/db.json", "/x.ogg", "/x.ogg"],
    ["blob:https://a.test/1", "x.ogg", "x.ogg"],
    [undefined, "a\\b c.ogg", "a/b%20c.ogg"],
])("from %s, the clip %s is at %s", (baseUrl, path, url) => {
    expect(clipUrl(new FoleyDatabase({}, baseUrl), path)).toBe(url);
});
