// Test patterns, the x-ray and the picture's quality.

import { button, choiceGroup } from "../common/controls.js";
import { h } from "../common/dom.js";
import { ONCE_A_DOUBLE_TAP } from "../common/kiosk.js";
import { alignmentCard } from "./alignment.js";
import { hint } from "./components.js";
import { sensorsCard } from "./sensors.js";
import { wallPicture } from "./wall-picture.js";
import { change, wall } from "./wall.js";
import { displayName } from "./format.js";

/** @import { StaffView } from "../../api.js" */

/** What to look for in each test pattern. @type {Map<StaffView["pattern"], string>} */
const PATTERNS = new Map([
  [null, "A pattern or the x-ray ends by itself after ten minutes."],
  ["names", "Each name should be upright, inside a whole white rim."],
  ["grid", "The diagonals should run straight across each seam."],
  ["grey", "Every screen should have the same brightness and tint."],
  ["ramps", "No ramp should jump at a seam."],
  ["sweep", "In a photograph, every screen should show one number."],
]);

/** @param {Partial<StaffView>} part */
export const showView = (part) => change("PATCH", "/api/view", part);

export function screensScreen() {
  const view = () => wall.staff.view;
  const patterns = choiceGroup({
    label: "Test pattern",
    options: [...PATTERNS.keys()],
    chosen: () => view().pattern,
    choose: (pattern) => showView({ pattern }),
    show: (pattern) => displayName(pattern ?? "fish"),
    className: "segments",
  });
  const qualities = choiceGroup({
    label: "Quality",
    options: /** @type {const} */ ([null, "low", "medium", "high"]),
    chosen: () => view().quality,
    choose: (quality) => showView({ quality }),
    show: (quality) => displayName(quality ?? "automatic"),
    className: "segments",
  });
  const xray = button("eye", "X-ray", () => showView({ xray: view().xray === null ? 0 : null }), {
    "aria-pressed": () => view().xray !== null,
    ...ONCE_A_DOUBLE_TAP,
  });
  const showing = h(
    "section",
    "card stack",
    h("div", "spread", h("h2", "", "Test patterns"), xray),
    patterns,
    hint(() => PATTERNS.get(view().pattern) ?? ""),
    h(
      "h2",
      "",
      "Quality ",
      h("small", "muted", () => `${wall.status.quality} just now`),
    ),
    qualities,
  );
  return h(
    "div",
    "screens scroll",
    sensorsCard(),
    h("div", "showing", wallPicture(), showing),
    alignmentCard(),
  );
}
