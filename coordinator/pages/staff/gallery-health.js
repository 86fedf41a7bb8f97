// The projectors' and the show controller's lines on the Health screen.

import { formatCount } from "./format.js";

/** @import { Health } from "./health.js" */
/** @import { OscStatus, ProjectorStatus } from "../../api.js" */

const POWER = { on: "On", off: "Off", warming: "Warming up", cooling: "Cooling down" };

/** @param {ProjectorStatus} projector @returns {Health} */
export function projectorHealth(projector) {
  const { power, wanted_on: wantedOn, lamp_hours: hours, warnings, errors, fault } = projector;
  const lamps = hours.length ? `Lamp hours: ${hours.map((each) => formatCount(each)).join(" and ")}.` : "";
  /** @param {string} advice */
  const withLamps = (advice) => `${advice} ${lamps}`.trim();
  if (errors.length) return ["bad", `Error: ${errors.join(", ")}`, withLamps("Tell a technician now.")];
  if (fault) {
    const advice =
      projector.fault_kind === "not_answering"
        ? "Check its power and its network cable."
        : "Use its remote control, and tell a technician.";
    return [wantedOn ? "bad" : "warn", `It ${fault}`, withLamps(advice)];
  }
  if (!power) return ["idle", "Not known yet"];
  if (warnings.length)
    return [
      "warn",
      `${POWER[power]}, with a warning: ${warnings.join(", ")}`,
      withLamps("Have it serviced soon."),
    ];
  return [power === "on" ? "good" : "idle", POWER[power], lamps];
}

/** @param {OscStatus} osc @returns {Health} */
export function oscHealth(osc) {
  if (osc.fault) return ["warn", `The wall ${osc.fault}`, "Ask a technician."];
  if (!osc.listening) return ["idle", "Starting"];
  const ignored = osc.refused + osc.from_strangers + osc.malformed + osc.flooding;
  const lines = [
    `Commands carried out: ${formatCount(osc.accepted)}. Ignored: ${formatCount(ignored)}.`,
    osc.last_refusal && `The last that was refused: ${osc.last_refusal}.`,
    osc.last_stranger && `${osc.last_stranger} has sent something, but is not named in the exhibit.`,
  ];
  return ["good", `Listening on ${osc.listening}`, lines.filter(Boolean).join(" ")];
}
