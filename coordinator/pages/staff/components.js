// The cards, sliders and questions that the staff's screens share.

import { button, iconButton } from "../common/controls.js";
import { h, onRefresh } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { closeSheets, openSheet } from "../common/overlays.js";
import { latestValueSender } from "../common/sending.js";
import { slider } from "../common/slider.js";
import { staffRequest, showError, readOverview } from "./wall.js";

/** @import { Child } from "../common/dom.js" */
/** @import { IconName } from "../common/icons.js" */
/** @import { Slider } from "../common/slider.js" */

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) => h("section", "card stack", h("h2", "", title), ...children);

/** Hides an element for as long as its list is empty. @param {HTMLElement} element @param {() => unknown[]} list */
export const hiddenWhileEmpty = (element, list) =>
  onRefresh(element, () => (element.hidden = list().length === 0));

/** The face of a button in a group of `tiles described`. @param {{icon: IconName, title: string, detail: string}} tile */
export const describedTile = (tile) => [
  icon(tile.icon),
  h("span", "title", tile.title),
  h("span", "detail", tile.detail),
];

/** @param {string | (() => string)} text */
export const hint = (text) => h("p", "muted", text);

/**
 * Asks before doing something. The sheet closes by itself once `stillApplies` is false, as when another
 * screen has removed the same thing.
 * @param {string} question @param {string} consequence @param {string} yes @param {() => unknown} act
 */
export function confirmFirst(question, consequence, yes, act, stillApplies = () => true) {
  const agree = () => {
    closeSheets();
    act();
  };
  openSheet(
    question,
    "Close",
    onRefresh(hint(consequence), () => stillApplies() || closeSheets()),
    h(
      "div",
      "actions",
      button(null, "Cancel", closeSheets, { class: "button large" }),
      button(null, yes, agree, { class: "button large danger" }),
    ),
  );
}

/**
 * A setting that is changed many times a second.
 * @template T
 * @param {() => T} read @param {(value: T | null) => unknown} toPatch Null puts it back to the exhibit's.
 */
export function draggedSetting(read, toPatch) {
  const sending = latestValueSender({
    send: (/** @type {T | null} */ value) => staffRequest("PATCH", "/api/settings", toPatch(value)),
    settle: readOverview,
    failed: showError,
  });
  return { value: () => sending.pending() ?? read(), set: sending.set, reset: () => sending.set(null) };
}

/**
 * A slider with its name and its value, and perhaps a button that puts it back to normal.
 * @param {Slider & {reset?: () => void}} control
 */
export function labelledSlider(control) {
  const { label, value, text, normal, reset } = control;
  const changed = () => normal !== undefined && text(value()) !== text(normal);
  return h(
    "div",
    { class: () => (changed() ? "dial changed" : "dial") },
    h(
      "div",
      "spread",
      h("span", "", label),
      h("strong", "", () => text(value())),
    ),
    slider(control),
    reset && iconButton("reset", `Reset ${label}`, reset, { disabled: () => !changed() }),
  );
}
