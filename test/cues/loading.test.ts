// Databases over a network that is slow, down or gone.
import { createServer } from "node:http";

import { FoleyDatabase, FootstepBehavior } from "../../src/index.js";
import { knock, toWav } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

const tagged = (tag) => JSON.stringify({ steps: [{ tags: [tag] }] });

/** Answers no request by itself: `next()` resolves with the response to the next one. */
let server, url;
const next = () => new Promise((resolve) => server.once("request", (_, response) => resolve(response)));
beforeEach(async () => {
    server = createServer();
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    url = `http://127.0.0.1:${server.address().port}/`;
});
afterEach(() => server.close().closeAllConnections());

test("a stalled database delays no later one, and goes under it when it arrives", async () => {
    const { foley, step } = await openStudioAsync({ database: {} });
    const slow = foley.loadDatabaseAsync(`${url}slow.json`);
    const response = await next();
    const quick = await foley.loadDatabaseAsync(JSON.parse(tagged("quick")));
    expect(step().tags).toEqual(["quick"]);
    response.end(tagged("slow"));
    const arrived = await slow;
    expect(foley.databases.indexOf(quick)).toBe(0);
    expect(foley.databases.indexOf(arrived)).toBe(1);
});

test("a database that is removed while its clips load stays out, until it is loaded again", async () => {
    const { foley } = await openStudioAsync({ database: {} });
    const database = new FoleyDatabase({ steps: [{ clips: ["a.wav"] }] }, url);
    const loading = foley.loadDatabaseAsync(database);
    const response = await next();
    foley.removeDatabase(database);
    response.end(toWav(knock()));
    expect(await loading).toBe(database);
    expect(foley.databases.includes(database)).toBe(false);
    await foley.loadDatabaseAsync(database);
    expect(foley.databases.indexOf(database)).toBe(0);
});

test("a behavior's database that failed is fetched again by whenReadyAsync, and not by every frame", async () => {
    const { world, foley, errors, step, runTo } = await openStudioAsync({ database: {} });
    const node = world.addNode("walker", vector());
    node.addBehavior(new FootstepBehavior({ databases: [`${url}own.json`] }), true);
    let requests = 0;
    server.on("request", (_, response) => response.writeHead(++requests === 1 ? 503 : 200).end(tagged("own")));
    runTo(0.1);
    await foley.whenReadyAsync();
    runTo(0.5);
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect([requests, errors.map(({ message }) => /503/.test(message)), step({ node }).tags]).toEqual([1, [true], []]);
    await foley.whenReadyAsync();
    expect(step({ node }).tags).toEqual(["own"]);
});

test("dispose aborts every request, and settles what waits for them", async () => {
    const { world, foley, errors } = await openStudioAsync({ database: {} });
    const loading = foley.loadDatabaseAsync(`${url}project.json`);
    const responses = [await next()];
    const withClip = foley.loadDatabaseAsync(new FoleyDatabase({ steps: [{ clips: ["a.wav"] }] }, url));
    responses.push(await next());
    world.addNode("walker", vector()).addBehavior(new FootstepBehavior({ databases: [`${url}own.json`] }), true);
    const ready = foley.whenReadyAsync();
    responses.push(await next());
    const closed = responses.map((response) => new Promise((resolve) => response.on("close", resolve)));
    foley.dispose();
    await expect(loading).rejects.toThrow("disposed");
    await Promise.all([withClip, ready, ...closed]);
    expect(errors).toEqual([]);
});
