import { Priority, WorkQueue } from "../../src/sound/clips/work-queue.js";

function* record(log, name) {
    yield;
    log.push(name);
}

test("work runs by priority, then by arrival, and can be promoted", async () => {
    const queue = new WorkQueue(Priority.ahead);
    const log = [];
    const priorities = { a: Priority.ahead, b: Priority.ahead, c: Priority.soon, d: Priority.soon };
    const all = Object.entries(priorities).map(([id, priority]) => queue.addAsync(id, record(log, id), priority));
    queue.promote("b", Priority.wanted);
    await Promise.all(all);
    expect(log).toEqual(["b", "c", "d", "a"]);
});

test("work that throws rejects alone", async () => {
    const queue = new WorkQueue(Priority.loading);
    const log = [];
    const broken = queue.addAsync("broken", record(null, "broken"), Priority.loading);
    const sound = queue.addAsync("sound", record(log, "sound"), Priority.loading);
    await expect(broken).rejects.toThrow("push");
    await sound;
    expect(log).toEqual(["sound"]);
});
