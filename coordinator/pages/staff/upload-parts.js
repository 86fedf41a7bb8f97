// What the sheets that add a species share: choosing a file, how many, and sending the form.

import { STATUS, refusedWith } from "../common/api.js";
import { h, refresh } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { closeSheets, toast } from "../common/overlays.js";
import { labelledSlider } from "./components.js";
import { formatCount } from "./format.js";
import { errorText, showError, staffRequest } from "./wall.js";

/** @param {string} label @param {string} accept @param {() => unknown} onchange */
export function filePicker(label, accept, onchange = refresh) {
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  const file = () => input.files?.[0];
  const face = h(
    "button",
    { class: "button file", onclick: () => input.click() },
    icon("upload"),
    h("strong", "", label),
    h("span", "muted", () => file()?.name ?? "Tap to choose"),
  );

  /** A browser cannot read a file that has been saved since it was chosen. Then this forgets it and throws. */
  async function read() {
    const chosen = file();
    try {
      return chosen && new Blob([await chosen.arrayBuffer()]);
    } catch {
      input.value = "";
      throw new ChangedFile(`${chosen?.name} has changed since you chose it. Choose it again.`);
    }
  }

  return { file, read, element: h("div", "", face, input) };
}

/** A chosen file can no longer be read. */
class ChangedFile extends Error {}

/** @param {unknown} error From reading a chosen file, or from sending it. */
export const faultText = (error) => (error instanceof ChangedFile ? error.message : errorText(error));

/** @param {() => string} fault */
export const faultNotice = (fault) =>
  h("pre", { class: "fault", role: "alert", hidden: () => !fault() }, fault);

/** @param {() => number} value @param {(count: number) => void} set */
export const countSlider = (value, set) =>
  labelledSlider({ label: "How many", range: () => [1, 200], step: 1, value, set, text: formatCount });

/** Closes the sheet once the species is in the tank, and throws if it is not. @param {FormData} form */
export async function addSpecies(form) {
  try {
    const { message } = await (await staffRequest("POST", "/api/species", form)).json();
    closeSheets();
    toast(message);
  } catch (error) {
    if (!refusedWith(error, STATUS.doneButUnsaved)) throw error;
    closeSheets();
    showError(error);
  }
}
