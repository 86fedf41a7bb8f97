// Named sets of sliders.

import { button, iconButton } from "../common/controls.js";
import { h, redrawn } from "../common/dom.js";
import { closeSheets, sheet } from "../common/overlays.js";
import { shoal } from "../common/shoal.js";
import { keypad } from "./keypad.js";
import { card, confirmFirst, hint } from "./parts.js";
import { change, wall } from "./wall.js";
import { plain } from "./wording.js";

/** @param {string} name */
const route = (name) => `/api/presets/${encodeURIComponent(name)}`;

/** @param {string} name */
const use = (name) => change("POST", route(name), undefined, `Now using ${name}.`);

/** @param {string} name */
async function save(name) {
  if (await change("PUT", route(name), undefined, `Saved as ${name}.`)) closeSheets();
}

const saveSheet = () =>
  sheet(
    "Save a preset",
    "Close",
    hint("It keeps every slider, the population and the water. A preset of the same name is replaced."),
    keypad({ label: "Preset name", action: "Save", finish: save }),
  );

/** @param {string} name */
const supplied = (name) =>
  h(
    "button",
    { class: "button", onclick: () => use(name) },
    shoal(() => name, 22),
    plain(name),
  );

/** @param {string} name */
function saved(name) {
  const remove = () =>
    confirmFirst(`Remove ${name}?`, "The tank stays as it is. This cannot be undone.", "Remove", () =>
      change("DELETE", route(name)),
    );
  return h(
    "div",
    "preset",
    button(null, name, () => use(name)),
    iconButton("bin", `Remove ${name}`, remove),
  );
}

export const presetsCard = () =>
  card(
    "Presets",
    redrawn(
      h("div", "tiles"),
      () => wall.staff.supplied_presets,
      () => wall.staff.supplied_presets.map(supplied),
    ),
    redrawn(
      h("div", "row"),
      () => wall.staff.presets,
      () => [
        wall.staff.presets.map(saved),
        button("plus", "Save a preset", saveSheet, { class: "button quiet" }),
      ],
    ),
  );
