// What makes a browser an exhibit: no zoom, no menus, and noticing that everyone has gone.

import { refresh } from "./dom.js";

/** Pinching is stopped in CSS, which leaves the viewport scalable for assistive software. */
export function stopBrowserGestures() {
  for (const name of ["contextmenu", "dragstart"]) addEventListener(name, (event) => event.preventDefault());
  addEventListener("wheel", (event) => event.ctrlKey && event.preventDefault(), { passive: false });
  addEventListener("keydown", (event) => {
    if (event.ctrlKey && ["+", "=", "-"].includes(event.key)) event.preventDefault();
  });
}

/** After a quick drag, Chromium takes the next tap as the end of a fling, and drops it. @param {Event} touchMove */
export function stopFling(touchMove) {
  if (touchMove.cancelable) touchMove.preventDefault();
}

/** @param {number} afterMs @param {() => void} act */
export function whenIdle(afterMs, act) {
  let timer = 0;
  const restart = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      act();
      refresh();
    }, afterMs);
  };
  for (const name of ["pointerdown", "pointermove", "keydown", "click", "wheel", "change"]) {
    addEventListener(name, restart, { capture: true, passive: true });
  }
}
