// What makes a browser an exhibit: no zoom, no menus, no double taps, and noticing that everyone has gone.

import { refresh } from "./dom.js";

/** A touch that comes this soon after the last one was lifted, and this near to it, is half of a double tap. */
export const DOUBLE_TAP = { ms: 450, px: 40 };

/** A touch that has moved less than this is not yet a drag. */
export const SLOP_PX = 6;

/** Spread into the attributes of a button, such as a switch, that a double tap must press only once. */
export const ONCE_A_DOUBLE_TAP = { "data-once": "" };

/**
 * Drops the second half of a double tap if the first has changed what lies under the finger, as by closing
 * a sheet or deleting a row.
 */
export function guardAgainstDoubleTaps() {
  /** @type {{control: Element, x: number, y: number} | undefined} */
  let first;
  let [liftedAt, dropping] = [-Infinity, false];

  /** @param {PointerEvent} event */
  function isStraySecondTap({ timeStamp, x, y }) {
    if (!first || timeStamp - liftedAt > DOUBLE_TAP.ms) return false;
    if (Math.hypot(x - first.x, y - first.y) > DOUBLE_TAP.px) return false;
    const { control } = first;
    return (
      control.hasAttribute("data-once") || !control.contains(document.elementFromPoint(first.x, first.y))
    );
  }

  /** @param {MouseEvent} event */
  function filter(event) {
    if (event instanceof PointerEvent && event.type === "pointerdown") {
      dropping = isStraySecondTap(event);
      const control = /** @type {Element} */ (event.target).closest("button, dialog");
      if (!dropping) first = control ? { control, x: event.x, y: event.y } : undefined;
    }
    if (event.type === "pointerup") liftedAt = event.timeStamp;
    const fromKeyboard = event.type === "click" && event.detail === 0;
    if (dropping && !fromKeyboard) event.stopImmediatePropagation();
  }

  for (const name of /** @type {const} */ (["pointerdown", "pointerup", "click"])) {
    addEventListener(name, filter, { capture: true });
  }
}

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

/** Calls `act` whenever nobody has touched the page for this long. @param {number} afterMs @param {() => void} act */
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
