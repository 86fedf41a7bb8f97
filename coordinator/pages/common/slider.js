// A slider for fingers.

import { h, onRefresh } from "./dom.js";
import { SLOP_PX, stopFling } from "./kiosk.js";

const KEY_STEPS = 40;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/**
 * @typedef {object} Slider
 * @property {string} label
 * @property {() => [number, number]} range
 * @property {number} step
 * @property {() => number} value
 * @property {(value: number) => void} set
 * @property {(value: number) => string} text
 * @property {number} [normal] Marked on the track.
 */

/** A slider that follows `value`, except while a finger holds it. @param {Slider} slider */
export function slider({ label, range, step, value, set, text, normal }) {
  /**
   * While a finger is down, neither the value nor the range follows the wall.
   * @type {{start: PointerEvent, offset: number, moved: boolean, value: number, range: [number, number]} | undefined}
   */
  let grip;
  const ends = () => grip?.range ?? range();
  const shown = () => grip?.value ?? value();
  const share = (/** @type {number} */ of) => clamp((of - ends()[0]) / (ends()[1] - ends()[0]), 0, 1);
  const snap = (/** @type {number} */ rough) =>
    clamp(Number((Math.round(rough / step) * step).toFixed(6)), ...ends());

  const thumb = h("div", "thumb");
  const rail = h("div", "rail", h("div", "fill"), normal !== undefined && h("div", "notch"), thumb);

  /** @param {PointerEvent} event */
  function press(event) {
    if (grip || event.button !== 0) return;
    const { left, width } = thumb.getBoundingClientRect();
    const fromThumb = event.clientX - left - width / 2;
    const offset = Math.abs(fromThumb) <= width / 2 ? fromThumb : NaN;
    grip = {
      start: event,
      offset,
      moved: false,
      value: value(),
      range: range(),
    };
    element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (grip?.start.pointerId !== event.pointerId) return;
    const lifted = event.type === "pointerup";
    const tappedTrack = lifted && Number.isNaN(grip.offset);
    const [along, across] = [event.clientX - grip.start.clientX, event.clientY - grip.start.clientY].map(
      Math.abs,
    );
    // A touch that goes more across the track than along it may yet be a scroll.
    grip.moved ||= tappedTrack || along > Math.max(SLOP_PX, across);
    if (!grip.moved) return;
    const [{ left, width }, [least, most]] = [rail.getBoundingClientRect(), grip.range];
    const wanted = snap(least + ((event.clientX - (grip.offset || 0) - left) / width) * (most - least));
    // The value is sent again when the finger lifts, in case another screen has changed it meanwhile.
    if (wanted !== grip.value || lifted) set((grip.value = wanted));
  }

  /** @param {KeyboardEvent} event */
  function key(event) {
    const [least, most] = ends();
    const nudge = Math.max(step, (most - least) / KEY_STEPS);
    /** @type {Record<string, number | undefined>} */
    const moves = {
      ArrowRight: nudge,
      ArrowUp: nudge,
      ArrowLeft: -nudge,
      ArrowDown: -nudge,
      End: most - least,
      Home: least - most,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    set(snap(shown() + move));
  }

  const element = h(
    "div",
    {
      class: () => (grip ? "slider held" : "slider"),
      role: "slider",
      tabindex: 0,
      "aria-label": label,
      "aria-valuemin": () => ends()[0],
      "aria-valuemax": () => ends()[1],
      "aria-valuenow": shown,
      "aria-valuetext": () => text(shown()),
      onpointerdown: press,
      onpointermove: follow,
      onpointerup: follow,
      ontouchmove: (/** @type {Event} */ event) => grip?.moved && stopFling(event),
      onlostpointercapture: (/** @type {PointerEvent} */ event) => {
        if (event.target === element && grip?.start.pointerId === event.pointerId) grip = undefined;
      },
      onkeydown: key,
    },
    rail,
  );
  return onRefresh(element, () => {
    element.style.setProperty("--at", String(share(shown())));
    if (normal !== undefined) element.style.setProperty("--normal", String(share(normal)));
  });
}
