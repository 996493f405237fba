/* global BABYLON, HavokPhysics */
// A crate falls on sand, where a step is then reported, with nothing but script tags.
(async () => {
    const { CreateFoleyAsync, SetSurface } = BABYLON.Foley;
    const { Vector3 } = BABYLON;
    const engine = new BABYLON.Engine(document.querySelector("canvas"));
    const scene = new BABYLON.Scene(engine);
    new BABYLON.FreeCamera("camera", new Vector3(0, 1, -4), scene);
    scene.enablePhysics(new Vector3(0, -9.81, 0), new BABYLON.HavokPlugin(false, await HavokPhysics()));

    function addBox(surface, size, height, mass) {
        const mesh = BABYLON.CreateBox("box", { size }, scene);
        mesh.position.y = height;
        new BABYLON.PhysicsAggregate(mesh, BABYLON.PhysicsShapeType.BOX, { mass, restitution: 0 }, scene);
        SetSurface(mesh, surface);
        return mesh;
    }

    const ground = addBox("sand", 20, -10, 0);
    const foley = await CreateFoleyAsync(scene, { builtInEffects: true });
    await foley.whenReadyAsync();
    const events = [];
    foley.onEventObservable.add(({ kind, surface, sounds }) => events.push({ kind, surface, sounds }));
    foley.onErrorObservable.add((error) => console.error(error.stack));
    engine.runRenderLoop(() => scene.render());

    window.game = {
        scene,
        events,
        drop: () => void addBox("wood", 0.5, 1, 5),
        step: () => void foley.trigger({ kind: "step", position: new Vector3(1, 0, 0), other: ground }),
    };
})();
