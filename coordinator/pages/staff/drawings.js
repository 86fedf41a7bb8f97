// Every drawing that the wall keeps, to approve or remove.

import { button, choiceGroup, iconButton } from "../common/controls.js";
import { h, onRefresh, refresh } from "../common/dom.js";
import { pollWhileShown } from "../common/poll.js";
import { card, confirmFirst, describedTile, hiddenWhileEmpty, hint } from "./components.js";
import { queuedPicture } from "./queued-picture.js";
import { change, staffRequest } from "./wall.js";

/** @import { DrawingOverview, DrawingsOverview } from "../../api.js" */

const POLL_MS = 1000;

const MODES = /** @type {const} */ ([
  { approve: false, icon: "fish", title: "Swim at once", detail: "No staff are needed" },
  { approve: true, icon: "check", title: "Approve each first", detail: "They wait on this screen" },
]);

/** @param {number} seconds Since 1970. */
const dayAndTime = (seconds) =>
  new Date(1000 * seconds).toLocaleString("en-GB", { weekday: "short", hour: "2-digit", minute: "2-digit" });

export function drawingsScreen() {
  /** @type {DrawingsOverview | undefined} */
  let overview;
  async function read() {
    overview = await (await staffRequest("GET", "/api/drawings")).json();
  }
  /** @param {string} method @param {string} path @param {unknown} [body] */
  const act = (method, path, body) =>
    change(method, path, body)
      .then(read)
      .then(refresh, () => {});
  /** @param {boolean} waiting */
  const listed = (waiting) =>
    overview?.drawings.filter(({ state }) => (state === "waiting") === waiting) ?? [];

  /** @param {DrawingOverview} drawing */
  function drawingCard(drawing) {
    const [{ number, species, station, made_at: madeAt }, path] = [
      drawing,
      `/api/drawings/${drawing.number}`,
    ];
    const isPending = () => overview?.drawings.find((other) => other.number === number)?.state === "pending";
    const details = hint(() =>
      isPending() ? "Not in the tank just now" : `${station}, ${dayAndTime(madeAt)}`,
    );
    return h(
      "li",
      "",
      h("div", "cut-out", queuedPicture(path, { alt: `A drawn ${species}`, "--aspect": drawing.aspect })),
      h(
        "div",
        "spread",
        h("div", "", h("h3", "", species), details),
        iconButton("bin", `Remove this ${species}`, () => act("DELETE", path)),
      ),
      drawing.state === "waiting" &&
        button("check", "Approve", () => act("POST", path), { class: "button primary" }),
    );
  }

  /** Each card is made once, so that a poll fetches no picture again. @param {() => DrawingOverview[]} wanted */
  function gallery(wanted) {
    const list = h("ul", "gallery drawings");
    /** @type {Map<number, Element>} */
    let cards = new Map();
    return onRefresh(list, () => {
      const old = cards;
      cards = new Map(
        wanted().map((drawing) => [drawing.number, old.get(drawing.number) ?? drawingCard(drawing)]),
      );
      old.forEach((element, number) => cards.has(number) || element.remove());
      [...cards.values()].forEach((element, index) => {
        if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
      });
    });
  }

  const modes = choiceGroup({
    label: "New drawings",
    options: MODES,
    chosen: () => MODES.find(({ approve }) => approve === overview?.approve),
    choose: ({ approve }) => act("PATCH", "/api/settings", { approve_drawings: approve }),
    show: describedTile,
    className: "tiles described",
  });
  const removeAll = () =>
    confirmFirst(
      "Remove every drawing?",
      "They are erased, and Undo cannot bring them back.",
      "Remove all",
      () => act("DELETE", "/api/drawings"),
    );
  const summary = () =>
    overview
      ? `${listed(false).length} of at most ${overview.most}. Each is erased after ${overview.keep_days} day${overview.keep_days === 1 ? "" : "s"}. Removing one erases it at once, and cannot be undone.`
      : "";
  // The oldest is first, so that a new one never takes the place of the one under a finger.
  const waiting = card(
    "Waiting for you",
    gallery(() => listed(true).reverse()),
  );
  const screen = h(
    "div",
    "stack scroll",
    hiddenWhileEmpty(waiting, () => listed(true)),
    card("New drawings", modes),
    card(
      "In the tank",
      h(
        "div",
        "spread",
        hint(summary),
        button("bin", "Remove all", removeAll, {
          class: "button whole",
          disabled: () => !overview?.drawings.length,
        }),
      ),
      gallery(() => listed(false)),
    ),
  );
  return pollWhileShown(screen, POLL_MS, read);
}
