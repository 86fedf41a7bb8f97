// Turning stations off and on.

import { h } from "../common/dom.js";
import { sheet } from "../common/overlays.js";
import { hint } from "./parts.js";
import { patch, wall } from "./wall.js";
import { plain } from "./wording.js";

export function stationsSheet() {
  const switches = wall.status.stations.map(({ name, colour }) => {
    const isOn = () => !Object.hasOwn(wall.staff.settings.stations_off, name.toLowerCase());
    return h(
      "button",
      {
        class: "button station",
        role: "switch",
        "aria-checked": isOn,
        onclick: () => patch({ stations_off: { [name]: isOn() || null } }),
      },
      h("span", { class: "dot", "--colour": colour }),
      h("span", "name", plain(name)),
      h("span", { class: "muted", "aria-hidden": true }, () => (isOn() ? "On" : "Off")),
      h("span", "switch"),
    );
  });
  sheet(
    "Stations",
    "Close",
    hint("At a station that is off, the gamepad and the touchscreen do nothing."),
    h("div", "pairs", switches),
  );
}
