// A panel's four corners: dragged roughly into place, and then nudged a pixel at a time.

import { choiceGroup, iconButton } from "../common/controls.js";
import { h, svg } from "../common/dom.js";
import { SLOP_PX, stopFling } from "../common/kiosk.js";
import { clamp } from "../common/slider.js";
import { draggedSetting } from "./components.js";

/** @import { PanelOverview } from "../../api.js" */

const NAMES = ["Upper left", "Upper right", "Lower right", "Lower left"];
const UNMOVED_CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
/** How far a corner may go out and in, as shares of the screen. Within these the shape stays convex. */
const REACH = { outward: 0.1, inward: 0.22 };
const NUDGES = /** @type {const} */ ([
  ["up", 0, -1],
  ["left", -1, 0],
  ["right", 1, 0],
  ["down", 0, 1],
]);

/** @param {() => PanelOverview} panel */
export function cornerEditor(panel) {
  // Each corner is sent alone, so that another screen can move another one at the same time.
  const corners = NAMES.map((_, index) =>
    draggedSetting(
      () => panel().corners[index],
      (corner) => ({ screens: { [panel().name]: { corners: { [index]: corner } } } }),
    ),
  );
  let [chosen, stridePx] = [0, 1];
  /** @type {{x: number, y: number, from: number[], moved: boolean} | undefined} */
  let grip;

  /** Moves the chosen corner, within its reach. If the exhibit has put it farther out, it is not pulled in. @param {number[]} from @param {number[]} by */
  function move(from, by) {
    const to = from.map((share, axis) => {
      const [least, most] =
        UNMOVED_CORNERS[chosen][axis] === 0
          ? [-REACH.outward, REACH.inward]
          : [1 - REACH.inward, 1 + REACH.outward];
      return Number(clamp(share + by[axis], Math.min(least, share), Math.max(most, share)).toFixed(6));
    });
    corners[chosen].set(to);
  }

  const handles = NAMES.map((name, index) =>
    h("button", {
      class: "handle",
      "aria-label": `${name} corner`,
      "aria-pressed": () => chosen === index,
      "--x": () => corners[index].value()[0],
      "--y": () => corners[index].value()[1],
      onclick: () => (chosen = index),
      onpointerdown(/** @type {PointerEvent} */ event) {
        [chosen, grip] = [
          index,
          { x: event.clientX, y: event.clientY, from: corners[index].value(), moved: false },
        ];
        handles[index].setPointerCapture(event.pointerId);
      },
      onpointermove(/** @type {PointerEvent} */ event) {
        if (!grip || chosen !== index) return;
        const [x, y] = [event.clientX - grip.x, event.clientY - grip.y];
        grip.moved ||= Math.hypot(x, y) > SLOP_PX;
        if (grip.moved) move(grip.from, [x / screen.clientWidth, y / screen.clientHeight]);
      },
      ontouchmove: stopFling,
      onlostpointercapture: () => (grip = undefined),
    }),
  );
  const outline = svg(
    "svg",
    { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true },
    svg("polygon", { points: () => corners.map((corner) => corner.value()).join(" ") }),
  );
  const screen = h(
    "div",
    { class: "screen", "--shape": panel().pixels[0] / panel().pixels[1] },
    outline,
    handles,
  );

  const arrows = NUDGES.map(([way, ...by]) =>
    iconButton(
      way,
      `Nudge ${way}`,
      () =>
        move(
          corner(),
          by.map((sign, axis) => (sign * stridePx) / panel().pixels[axis]),
        ),
      { class: `button round ${way}` },
    ),
  );
  const corner = () => corners[chosen].value();
  const offset = () =>
    corner()
      .map((share, axis) => Math.round((share - UNMOVED_CORNERS[chosen][axis]) * panel().pixels[axis]))
      .join(", ");
  const stepChoice = choiceGroup({
    label: "Nudge by",
    options: [1, 10],
    chosen: () => stridePx,
    choose: (px) => (stridePx = px),
    show: (px) => `${px} px`,
    className: "segments",
  });
  return h(
    "div",
    "corners",
    h("div", "stage", screen),
    h(
      "div",
      "nudger",
      h("p", "", () => `${NAMES[chosen]}: ${offset()}`),
      h("div", "arrows", arrows),
      stepChoice,
    ),
  );
}
