// Given a slider's handle, time arrow keys to a changed picture, and then how far the picture trails a drag.
async (handle, presses) => {
  const output = handle.closest(".jp-OutputArea");
  const pause = (ms) => new Promise((done) => setTimeout(done, ms));

  // What the output's pictures hold now, or null while one is missing or still decoding.
  function picture() {
    const parts = [];
    for (const element of output.querySelectorAll("img, canvas, svg")) {
      if (element instanceof HTMLImageElement && !(element.complete && element.naturalWidth)) return null;
      parts.push(element.src ?? element.toDataURL?.() ?? element.innerHTML);
    }
    return parts.length ? parts : null;
  }
  const differs = (old, now) => now !== null && now.some((part, at) => part !== old?.[at]);

  let rightwards = true;
  function press() {
    const place = Number(handle.getAttribute("aria-valuenow"));
    if (place >= Number(handle.getAttribute("aria-valuemax"))) rightwards = false;
    if (place <= Number(handle.getAttribute("aria-valuemin"))) rightwards = true;
    handle.dispatchEvent(new KeyboardEvent("keydown", { key: rightwards ? "ArrowRight" : "ArrowLeft", bubbles: true }));
  }

  const times = [];
  for (let count = 0; count < presses; count++) {
    const old = picture(), pressed = performance.now();
    press();
    while (performance.now() - pressed < 1500) {
      await pause(1);
      if (differs(old, picture())) {
        times.push(performance.now() - pressed);
        break;
      }
    }
    await pause(100);
  }

  // A drag: 30 moves, one a frame. Then wait until the picture has been still for 0.4 s.
  const lags = [];
  for (let drag = 0; drag < 3; drag++) {
    for (let count = 0; count < 30; count++) {
      await pause(16);
      press();
    }
    const released = performance.now();
    let shown = picture(), changed = released;
    while (performance.now() - changed < 400) {
      await pause(1);
      const now = picture();
      if (differs(shown, now)) [shown, changed] = [now, performance.now()];
    }
    lags.push(changed - released);
  }
  const label = handle.closest(".widget-slider").querySelector("label").textContent;
  return { label, times, lags };
}
