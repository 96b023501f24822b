"""An emulated Meta Quest, whose controller is aimed at what the page draws."""

from domain.core.settings import Settings

# three.js shows its scenes and renderers to whatever listens as its developer tools.
_WIRING = """
window.headset = new IWER.XRDevice(IWER.metaQuest3);
headset.installRuntime({ forceInstall: true });
window.observed = [];
window.__THREE_DEVTOOLS__ = new EventTarget();
__THREE_DEVTOOLS__.addEventListener("observe", ({ detail }) => observed.push(detail));
window.drawnAs = (name) => observed.map((each) => each.isScene && each.getObjectByName(name)).find(Boolean);
window.afterFrames = (count) => new Promise(function next(done) {
    count-- ? headset.activeSession.requestAnimationFrame(() => next(done)) : done();
});
"""
_AIM = """async ([target, input]) => {
    const rig = observed.findLast((each) => each.xr?.isPresenting).xr.getCamera().parent;
    const [spot, pointer] = [rig.position.clone(), headset[input].right];
    await afterFrames(2);
    rig.worldToLocal(Array.isArray(target) ? spot.set(...target) : drawnAs(target).getWorldPosition(spot));
    const turn = rig.quaternion.clone().setFromUnitVectors(spot.clone().set(0, 0, -1), spot.sub(pointer.position).normalize());
    pointer.quaternion.set(...turn.toArray());
    await afterFrames(3);
    for (const pull of [1, 0]) {
        input === "hands" ? pointer.updatePinchValue(pull) : pointer.updateButtonValue("trigger", pull);
        await afterFrames(1);
    }
}"""


async def put_on_headset(page):
    workshop = Settings().cache / "ui/workshop"
    await page.add_init_script((workshop / ".web/node_modules/iwer/build/iwer.min.js").read_text() + _WIRING)


async def is_written(page, words):
    await page.wait_for_function("(words) => !!drawnAs(words)", arg=words, polling=100)


async def point_at(page, target, by="controllers"):
    """A point in the scene or the words on a plate. Then it pulls the trigger, or pinches."""
    if isinstance(target, str):
        await is_written(page, target)
    await page.evaluate(_AIM, [target, by])
