// The sheet in which staff add or replace a species.

import { STATUS, refusedWith } from "../common/api.js";
import { button } from "../common/controls.js";
import { h, refresh } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { closeSheets, openSheet, toast } from "../common/overlays.js";
import { confirmFirst, hint, labelledSlider } from "./components.js";
import { formatCount } from "./format.js";
import { change, errorText, showError, staffRequest } from "./wall.js";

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

/** Sends the form again as a replacement, if staff agree. @param {FormData} form @param {string} conflict */
function offerToReplace(form, conflict) {
  form.delete("replaces");
  form.delete("count");
  confirmFirst(
    "Replace that species?",
    `${conflict} If you replace it, it keeps its count and its sliders.`,
    "Replace",
    () => change("POST", "/api/species", form),
  );
}

/** @param {string} [replaced] The name of the species to replace. Without it, the sheet adds one. */
export function uploadSheet(replaced) {
  const pickers = {
    species: filePicker("Species file", ".yaml,.yml"),
    picture: filePicker("Picture or model, if it has one", ".png,.jpg,.jpeg,.glb,.gltf"),
  };
  let [count, busy, fault] = [20, false, ""];

  async function upload() {
    [busy, fault] = [true, ""];
    const form = new FormData();
    form.append("replaces", replaced ?? "");
    if (!replaced) form.append("count", String(count));
    try {
      for (const [field, picker] of Object.entries(pickers)) {
        const contents = await picker.read();
        const isModel = /\.(glb|gltf)$/i.test(picker.file()?.name ?? "");
        if (contents) form.append(isModel ? "model" : field, contents);
      }
      const { message } = await (await staffRequest("POST", "/api/species", form)).json();
      closeSheets();
      toast(message);
    } catch (error) {
      if (refusedWith(error, STATUS.conflict)) offerToReplace(form, errorText(error));
      else if (refusedWith(error, STATUS.doneButUnsaved)) {
        closeSheets();
        showError(error);
      } else fault = faultText(error);
    }
    busy = false;
    refresh();
  }

  openSheet(
    replaced ? `Replace ${replaced}` : "Add a species",
    "Close",
    hint(
      replaced
        ? `The new file must say “name: ${replaced}”. With a new name it is added instead.`
        : "It joins the running wall.",
    ),
    h("div", "pairs", pickers.species.element, pickers.picture.element),
    !replaced &&
      labelledSlider({
        label: "How many",
        range: () => [1, 200],
        step: 1,
        value: () => count,
        set: (value) => (count = value),
        text: formatCount,
      }),
    faultNotice(() => fault),
    h(
      "div",
      "actions",
      button(null, replaced ? "Replace" : "Add", upload, {
        class: "button large primary",
        disabled: () => busy || !pickers.species.file(),
      }),
    ),
  );
}
