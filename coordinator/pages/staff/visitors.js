// What visitors may do, and what they have made.

import { choiceGroup, iconButton } from "../common/controls.js";
import { h, rebuildOnChange } from "../common/dom.js";
import { card, confirmFirst, describedTile, hint } from "./components.js";
import { playsCard } from "./plays.js";
import { queuedPicture } from "./queued-picture.js";
import { change, patchSettings, wall } from "./wall.js";

/** @import { DesignOverview } from "../../api.js" */

const LEVELS = /** @type {const} */ ([
  { name: "weights", icon: "sliders", title: "Sliders only", detail: "For the youngest, and busy days" },
  { name: "blocks", icon: "blocks", title: "Sentences", detail: "“When I see a shark, swim away”" },
  { name: "language", icon: "flag", title: "Whole language", detail: "Goals and logic, for workshops" },
]);

/** @param {DesignOverview} design */
function designCard({ number, name, station, day }) {
  const remove = () =>
    confirmFirst(
      `Remove ${name}?`,
      "Its whole school leaves the tank.",
      "Remove",
      () => change("DELETE", `/api/designs/${number}`),
      () => Object.hasOwn(wall.staff.design_looks, number),
    );
  return h(
    "li",
    "",
    rebuildOnChange(
      h("div"),
      () => wall.staff.design_looks[number],
      () => queuedPicture(`/api/designs/${number}`, { alt: "" }),
    ),
    h(
      "div",
      "spread",
      h("div", "", h("h3", "", name), hint(`${station}, ${day}`)),
      iconButton("bin", `Remove ${name}`, remove),
    ),
  );
}

function designLists() {
  const { designs, designs_without_room: withoutRoom } = wall.staff;
  return [
    designs.length > 0 ? h("ul", "gallery", designs.map(designCard)) : hint("None is in the tank just now."),
    withoutRoom.length > 0 && [
      h("h3", "", "Out of the tank until there is room"),
      h("ul", "gallery", withoutRoom.map(designCard)),
    ],
  ];
}

export function visitorsScreen() {
  const levels = choiceGroup({
    label: "How much is unlocked",
    options: LEVELS,
    chosen: () => LEVELS.find(({ name }) => name === wall.staff.settings.unlocked),
    choose: ({ name }) => patchSettings({ unlocked: name }),
    show: describedTile,
    className: "tiles described",
  });
  const designs = rebuildOnChange(
    h("div", "stack"),
    () => [wall.staff.designs, wall.staff.designs_without_room],
    designLists,
  );
  return h(
    "div",
    "stack scroll",
    card("How much of a mind can visitors build?", levels),
    card("Visitors' fish", designs),
    playsCard(),
  );
}
