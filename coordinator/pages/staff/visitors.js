// What visitors may do, and what they have made.

import { showPicture } from "../common/api.js";
import { choice, iconButton } from "../common/controls.js";
import { h, redrawn } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { card, confirmFirst, hint } from "./parts.js";
import { playsCard } from "./plays.js";
import { ask, change, patch, wall } from "./wall.js";

/** @import { Design } from "./types.js" */

const LEVELS = /** @type {const} */ ([
  { name: "weights", icon: "sliders", title: "Sliders only", detail: "For the youngest, and busy days" },
  { name: "blocks", icon: "blocks", title: "Sentences", detail: "“When I see a shark, swim away”" },
  { name: "language", icon: "flag", title: "Whole language", detail: "Goals and logic, for workshops" },
]);

/** Pictures are asked for one after another, since a node that is also showing the wall draws each. */
let drawing = Promise.resolve();

/** @param {Design} design */
function portrait({ number, name, station, day }) {
  const image = h("img", { alt: "" });
  const route = `/api/designs/${number}`;
  const draw = async () => (image.isConnected ? showPicture(image, await ask("GET", route)) : undefined);
  drawing = drawing.then(draw).catch(() => {});
  const remove = () =>
    confirmFirst(
      `Remove ${name}?`,
      "Its whole school leaves the tank. This cannot be undone.",
      "Remove",
      () => change("DELETE", route),
    );
  return h(
    "li",
    "",
    image,
    h(
      "div",
      "spread",
      h("div", "", h("h3", "", name), hint(`${station}, ${day}`)),
      iconButton("bin", `Remove ${name}`, remove),
    ),
  );
}

export function visitorsScreen() {
  const levels = choice({
    label: "How much is unlocked",
    options: LEVELS,
    chosen: () => LEVELS.find(({ name }) => name === wall.staff.settings.unlocked),
    choose: ({ name }) => patch({ unlocked: name }),
    show: (level) => [icon(level.icon), h("span", "title", level.title), h("span", "detail", level.detail)],
    look: "tiles described",
  });
  const designs = redrawn(
    h("div"),
    () => wall.staff.designs,
    () =>
      wall.staff.designs.length > 0
        ? h("ul", "gallery", wall.staff.designs.map(portrait))
        : hint("None is in the tank just now."),
  );
  return h(
    "div",
    "stack scroll",
    card("How much of a mind can visitors build?", levels),
    card("Visitors' fish", designs),
    playsCard(),
  );
}
