import { openHouseAsync } from "./house.js";

test("a door that closes on the player stops creaking, though the game goes on driving it", async () => {
    const { scene, events, go, lookAt, press, wait } = await openHouseAsync();
    const door = scene.getMeshByName("door");
    const { x, z } = door.position;
    go("walk", [x, z - 1]);
    lookAt(x, 1.5, z);
    press("E");
    wait(1.5);
    go("walk", [x, z + 0.6]);
    lookAt(door.position.x, 1.5, door.position.z);
    wait(0.3);
    events.length = 0;
    press("E");
    wait(2);
    const creaks = () => events.filter(({ state }) => state === "hinge").map(({ phase }) => phase);
    expect(door.position.z - z).toBeGreaterThan(0.2);
    expect(creaks()).toEqual(["start", "stop"]);
    go("walk", [x, z + 2]);
    wait(1);
    expect(creaks().slice(2, 4)).toEqual(["start", "stop"]);
});
