// Adding, replacing, removing and putting back species.

import { button } from "../common/controls.js";
import { h, rebuildOnChange } from "../common/dom.js";
import { creatureIcon, icon } from "../common/icons.js";
import { card, confirmFirst, hint } from "./components.js";
import { displayName, formatCount } from "./format.js";
import { modelSheet } from "./model-upload.js";
import { uploadSheet } from "./species-upload.js";
import { change, isRunning, speciesNamed, wall } from "./wall.js";

/** @import { SpeciesOverview } from "../../api.js" */

/** @param {string} name */
const route = (name) => `/api/species/${encodeURIComponent(name)}`;

/** @param {string} name @param {boolean} added */
function removeButton(name, added) {
  const consequence = added
    ? "To have it back later, you will need its file again. If it replaced one of the exhibit's own, that one returns."
    : "You can put it back from this screen.";
  const remove = () => change("DELETE", route(name));
  // Once an added species has gone, the same request would remove the exhibit's own one of that name.
  const isStillThere = () =>
    speciesNamed(name)?.added === added ||
    (added && [...wall.staff.unreadable, ...wall.staff.species_without_room].includes(name));
  const ask = () => confirmFirst(`Remove every ${name}?`, consequence, "Remove", remove, isStillThere);
  return button(null, "Remove", ask, {
    class: "button quiet",
    "aria-label": `Remove ${name}`,
  });
}

/** @param {string} name @param {string} detail @param {string} colour @param {Element[]} buttons */
const entry = (name, detail, colour, ...buttons) =>
  h(
    "li",
    "entry",
    h("span", { class: "emblem", "--colour": colour }, icon(creatureIcon(name))),
    h("div", "name", h("h3", "", displayName(name)), hint(detail)),
    buttons,
  );

/** @param {SpeciesOverview} species */
function speciesEntry(species) {
  const { name, colour, count, added, stowed } = species;
  const whereabouts = isRunning() ? "in the tank" : "when the tank runs";
  const replace = button(null, "Replace", () => uploadSheet(name), { "aria-label": `Replace ${name}` });
  return entry(
    name,
    `${formatCount(count.value)} ${stowed ? "in all, let out a few at a time" : whereabouts}${added ? ", added by staff" : ""}`,
    colour,
    replace,
    removeButton(name, added),
  );
}

/** @param {string} name */
function removedEntry(name) {
  const putBack = () => change("PUT", route(name));
  return entry(
    name,
    "Removed by staff",
    "transparent",
    button("undo", "Put back", putBack, { "aria-label": `Put back ${name}` }),
  );
}

/** An added species that cannot enter the tank. @param {string} name @param {string} cause */
const strandedEntry = (name, cause) => entry(name, cause, "transparent", removeButton(name, true));

function lists() {
  const { species, settings, unreadable, species_without_room } = wall.staff;
  const absent = [
    ...settings.removed.map(removedEntry),
    ...unreadable.map((name) => strandedEntry(name, "Its file cannot be read. Add it again.")),
    ...species_without_room.map((name) => strandedEntry(name, "There are too many species. Remove another.")),
  ];
  return [
    h(
      "section",
      "card stack",
      h(
        "div",
        "spread",
        h("h2", "", "In the tank"),
        h(
          "div",
          "row",
          button("fish", "Add a model", modelSheet),
          button("plus", "Add a species", () => uploadSheet(), { class: "button primary" }),
        ),
      ),
      h("ul", "pairs wide", species.map(speciesEntry)),
    ),
    absent.length > 0 && card("Out of the tank", h("ul", "pairs wide", absent)),
  ];
}

export const speciesScreen = () =>
  rebuildOnChange(
    h("div", "stack scroll"),
    () => [
      wall.staff.species.map(({ name, colour, count, added }) => [name, colour, count.value, added]),
      wall.staff.settings.removed,
      wall.staff.unreadable,
      wall.staff.species_without_room,
      isRunning(),
    ],
    lists,
  );
