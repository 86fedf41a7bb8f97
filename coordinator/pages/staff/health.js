// Each node, panel and pad in plain words, with what to do when one is unwell.

import { h, rebuildOnChange } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { isDisconnected } from "../common/poll.js";
import { card, hiddenWhileEmpty, hint } from "./components.js";
import { oscHealth, projectorHealth } from "./gallery-health.js";
import { sensorHealth } from "./sensors.js";
import { wall } from "./wall.js";
import { displayName, formatCount } from "./format.js";

/** @import { IconName } from "../common/icons.js" */
/** @import { NodeStatus, StationStatus } from "../../api.js" */

/** @typedef {[tone: "good" | "warn" | "bad" | "idle", state: string, advice?: string]} Health */

/** @type {Record<Health[0], IconName>} */
const TONE_ICONS = { good: "check", warn: "warning", bad: "warning", idle: "minus" };

/** @type {Record<NodeStatus["state"], Health>} */
const NODES = {
  up: ["good", "Working"],
  joining: ["idle", "Joining", "Give it a moment."],
  down: [
    "bad",
    "Not answering",
    "Check that it is on and that its network cable is in. It comes back by itself.",
  ],
  cut_off: ["bad", "Cannot reach the others", "Ask a technician to check the network switch."],
  sitting_out: [
    "bad",
    "Keeps failing, so it is resting",
    "Push its cables home. If it goes on, ask a technician for the spare.",
  ],
};

/** @param {NodeStatus} node @returns {Health} */
function nodeHealth({ state, behind, display_fault: fault }) {
  if (state !== "up") return NODES[state];
  if (fault) return ["bad", `Cannot draw: ${fault}`, "Ask a technician to run `fishtank doctor` on it."];
  if (behind)
    return ["warn", "Drawing slowly", "Check that its fans are clear, or lower the quality under Screens."];
  return NODES.up;
}

/** @param {string} name @returns {Health} */
function panelHealth(name) {
  const node = wall.status.nodes.find(({ panels }) => panels.includes(name));
  if (!node) return ["warn", "No computer draws it", "Ask a technician."];
  if (node.state !== "up" || node.display_fault)
    return ["bad", "Not showing the fish", `See to the computer ${node.name}.`];
  if (Object.hasOwn(node.dark_panels, name))
    return ["bad", `Dark: ${node.dark_panels[name]}`, "Check that it is on and that its video cable is in."];
  return wall.status.state === "resting"
    ? ["idle", "Asleep until opening time"]
    : ["good", `Lit by ${node.name}`];
}

/** @param {StationStatus} station @returns {Health} */
function padHealth({ state, pad, species }) {
  const socket = pad ? `${pad.pc}, socket ${pad.port}` : "the same socket";
  /** @type {Record<StationStatus["state"], Health>} */
  const all = {
    no_pad: ["idle", "No gamepad"],
    unplugged: ["warn", "Unplugged", `Plug it back into ${socket}.`],
    off: ["idle", "Turned off", "Turn it on again under Today."],
    ready: ["good", "Ready for a visitor", `In ${socket}.`],
    playing: ["good", `Steering: ${species ?? "a fish"}`, `In ${socket}.`],
  };
  return all[state];
}

/** @type {Health} */
const UNKNOWN = ["idle", "Not known", "The main computer is not answering."];

/** @param {() => {name: string, health: Health, colour?: string}[]} read */
function healthList(read) {
  const all = () => read().map((item) => (isDisconnected() ? { ...item, health: UNKNOWN } : item));
  return rebuildOnChange(h("ul", "checks"), all, () =>
    all().map(({ name, colour, health: [tone, state, advice] }) =>
      h(
        "li",
        tone,
        icon(TONE_ICONS[tone]),
        h(
          "div",
          "",
          h("h3", "row", name, colour && h("span", { class: "dot", "--colour": colour })),
          h("p", "state", state),
          advice && hint(advice),
        ),
      ),
    ),
  );
}

/**
 * A card that is there only while the exhibit has something for it.
 * @param {string} title @param {Parameters<typeof healthList>[0]} read
 */
const optionalCard = (title, read) => hiddenWhileEmpty(card(title, healthList(read)), read);

function figures() {
  if (isDisconnected()) return "";
  const { nodes, ticks_per_second, frames_per_second } = wall.status;
  const creatures = nodes.reduce((sum, node) => sum + node.creatures, 0);
  const unkept = wall.staff.keeps
    ? ""
    : " This wall has no state folder, so changes last only until it stops.";
  return `Creatures: ${formatCount(creatures)}. Ticks a second: ${formatCount(ticks_per_second)}. Frames a second: ${formatCount(frames_per_second)}.${unkept}`;
}

export const healthScreen = () =>
  h(
    "div",
    { class: "stack scroll", tabindex: 0, role: "group", "aria-label": "Computers, screens and gamepads" },
    card(
      "Computers",
      healthList(() => wall.status.nodes.map((node) => ({ name: node.name, health: nodeHealth(node) }))),
    ),
    card(
      "Screens",
      healthList(() => wall.staff.panels.map(({ name }) => ({ name, health: panelHealth(name) }))),
    ),
    optionalCard("Projectors", () =>
      wall.status.projectors.map((projector) => ({
        name: projector.name,
        health: projectorHealth(projector),
      })),
    ),
    optionalCard("Sensors", () =>
      wall.status.sensors.map((sensor) => ({ name: sensor.name, health: sensorHealth(sensor) })),
    ),
    optionalCard("Show controller", () =>
      wall.status.osc ? [{ name: "OSC", health: oscHealth(wall.status.osc) }] : [],
    ),
    card(
      "Gamepads",
      healthList(() =>
        wall.status.stations.map((station) => ({
          name: displayName(station.name),
          colour: station.colour,
          health: padHealth(station),
        })),
      ),
    ),
    hint(figures),
  );
