// The sheet in which staff add or replace a species.

import { STATUS, refusedWith } from "../common/api.js";
import { button } from "../common/controls.js";
import { h, refresh } from "../common/dom.js";
import { openSheet } from "../common/overlays.js";
import { confirmFirst, hint } from "./components.js";
import { addSpecies, countSlider, faultNotice, faultText, filePicker } from "./upload-parts.js";
import { change, errorText } from "./wall.js";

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
      await addSpecies(form);
    } catch (error) {
      if (refusedWith(error, STATUS.conflict)) offerToReplace(form, errorText(error));
      else fault = faultText(error);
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
      countSlider(
        () => count,
        (value) => (count = value),
      ),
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
