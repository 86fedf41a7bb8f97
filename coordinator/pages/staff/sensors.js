// Lining up the sensors that see people, and their lines on the Health screen.

import { button } from "../common/controls.js";
import { h, rebuildOnChange } from "../common/dom.js";
import { ONCE_A_DOUBLE_TAP } from "../common/kiosk.js";
import { card, hiddenWhileEmpty, hint } from "./components.js";
import { formatCount } from "./format.js";
import { change, patchSettings, wall } from "./wall.js";

/** @import { Health } from "./health.js" */
/** @import { SensorStatus } from "../../api.js" */

/** @param {SensorStatus} sensor */
const isLinedUp = ({ name }) => Object.hasOwn(wall.staff.settings.sensors, name.toLowerCase());

/** Whether staff are at the wall with its rings, and so away from this screen. */
export const isLiningUp = () => wall.status?.sensors.some(({ lining_up: it }) => it?.stage === "ring");

/** @param {SensorStatus} sensor @returns {Health} */
export function sensorHealth(sensor) {
  if (sensor.fault) return ["warn", `The wall ${sensor.fault}`, "Ask a technician."];
  const { accepted, malformed, flooding, from_strangers: strangers, last_stranger: stranger } = sensor;
  const counts = `Packets heard: ${formatCount(accepted)}. Dropped: ${formatCount(malformed)} malformed, ${formatCount(flooding)} too fast, ${formatCount(strangers)} from strangers.`;
  const detail = stranger ? `${counts} ${stranger} is not named in the exhibit.` : counts;
  if (sensor.silent) return ["warn", "Silent", `Check its power, its cable and its program. ${detail}`];
  if (accepted === 0) return ["idle", "Not heard yet", detail];
  return ["good", `People in view: ${formatCount(sensor.people)}`, detail];
}

/** What staff should do next, or how things stand. @param {SensorStatus} sensor */
function progress(sensor) {
  const { lining_up: liningUp, watches } = sensor;
  if (liningUp?.stage === "ring") {
    const act = watches === "floor" ? "Stand still, close to" : "Hold one finger on";
    return `Ring ${liningUp.ring} of ${liningUp.rings}. ${act} the yellow ring until it is full. Keep everyone else away.`;
  }
  if (liningUp?.stage === "failed") return `Nothing was changed, because ${liningUp.cause}. Try again.`;
  if (!isLinedUp(sensor)) return "Not lined up yet.";
  return liningUp ? "Lined up. Try it: for a moment, a white ring follows you on the wall." : "Lined up.";
}

/** @param {SensorStatus} first */
function sensorRow(first) {
  const sensor = () => wall.status.sensors.find(({ name }) => name === first.name) ?? first;
  const isBusy = () => sensor().lining_up?.stage === "ring";
  const route = `/api/sensors/${encodeURIComponent(first.name)}/line-up`;
  const lineUp = button(
    null,
    () => (isBusy() ? "Stop" : "Line up"),
    () => change(isBusy() ? "DELETE" : "POST", route),
    { "aria-label": () => `${isBusy() ? "Stop lining up" : "Line up"} ${first.name}`, ...ONCE_A_DOUBLE_TAP },
  );
  const reset = button("reset", "Reset", () => patchSettings({ sensors: { [first.name]: null } }), {
    class: "button quiet",
    "aria-label": `Reset ${first.name}`,
    disabled: () => isBusy() || !isLinedUp(sensor()),
  });
  const state = () => `${sensorHealth(sensor())[1]}. ${progress(sensor())}`;
  return h("div", "sensor", h("div", "", h("h3", "", first.name), hint(state)), reset, lineUp);
}

/** It is there only while the exhibit has a sensor. */
export function sensorsCard() {
  const names = () => wall.status.sensors.map(({ name }) => name);
  const rows = rebuildOnChange(h("div", "stack"), names, () => wall.status.sensors.map(sensorRow));
  const element = card("Line up a sensor", rows);
  element.classList.add("sensors");
  return hiddenWhileEmpty(element, names);
}
