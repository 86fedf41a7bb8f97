// The sheets in which staff make a species out of a glTF model, with no species file.

import { STATUS, refusedWith } from "../common/api.js";
import { button, choiceGroup } from "../common/controls.js";
import { h, refresh } from "../common/dom.js";
import { openSheet } from "../common/overlays.js";
import { hint, labelledSlider } from "./components.js";
import { keypad } from "./keypad.js";
import { cross, dot, modelView } from "./model-view.js";
import { addSpecies, countSlider, faultNotice, faultText, filePicker } from "./upload-parts.js";
import { staffRequest, wall } from "./wall.js";

/** @import { ModelPreview } from "../../api.js" */
/** @import { Vector } from "./model-view.js" */

/** Each takes its mind from a built-in species. `motion` bends a model that has no animation of its own. */
const BEHAVIOURS = [
  { label: "Wanders", like: "senorita", motion: "swim", length: 0.25, count: 8 },
  { label: "Schools", like: "sardine", motion: "swim", length: 0.15, count: 40 },
  { label: "Hunts", like: "shark", motion: "swim", length: 0.9, count: 1 },
  { label: "Glides", like: "bat-ray", motion: "flap", length: 0.6, count: 2 },
  { label: "Drifts", like: "jellyfish", motion: "pulse", length: 0.25, count: 6 },
  { label: "Walks", like: "crab", motion: "walk", length: 0.12, count: 4 },
];
/** A model brings its own colours, so it is less of a mirror than a sardine. */
const SHINE = 0.3;

/** @param {string} axis Such as `-z`. */
const toVector = (axis) => [..."xyz"].map((letter) => (letter === axis[1] ? Number(`${axis[0]}1`) : 0));

/** @param {Vector} vector */
const toAxis = (vector) => `${Math.min(...vector) < 0 ? "-" : "+"}${"xyz"[vector.findIndex(Boolean)]}`;

/** A name that no species has yet. @param {string} fileName */
function nameFrom(fileName) {
  const words = fileName
    .normalize()
    .replace(/\.[^.]*$/, "")
    .match(/[\p{L}\p{N}]+/gu) ?? ["animal"];
  const stem = words.join(" ").slice(0, 30).trim();
  const isTaken = (/** @type {string} */ name) =>
    wall.staff.species.some((species) => species.name.toLowerCase() === name.toLowerCase());
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem} ${number}`;
  return name;
}

/** @param {Blob} model @param {object} species @param {Record<string, string>} more */
function speciesForm(model, species, more = {}) {
  const form = new FormData();
  // JSON is YAML too.
  form.append("species", new Blob([JSON.stringify(species)]));
  form.append("model", model);
  for (const [field, value] of Object.entries(more)) form.append(field, value);
  return form;
}

/** @param {Blob} model @param {object} body @returns {Promise<ModelPreview>} */
const previewOf = async (model, body) =>
  (await staffRequest("POST", "/api/model-preview", speciesForm(model, { name: "model", body }))).json();

export function modelSheet() {
  let [busy, fault] = [false, ""];
  const picker = filePicker("Model (a .glb file)", ".glb,.gltf", async () => {
    const mesh = picker.file()?.name;
    [busy, fault] = [true, ""];
    try {
      const model = await picker.read();
      const preview = model && (await previewOf(model, { mesh }));
      if (preview && mesh && picker.element.isConnected) choicesSheet(mesh, model, preview);
    } catch (error) {
      fault = faultText(error);
    }
    busy = false;
    refresh();
  });
  openSheet(
    "Add a model",
    "Close",
    hint(() => (busy ? "Reading the model…" : "You will see it before it joins the wall.")),
    picker.element,
    faultNotice(() => fault),
  );
}

/** @param {string} mesh The file's name. @param {Blob} model @param {ModelPreview} preview */
function choicesSheet(mesh, model, preview) {
  let [name, behaviour, busy, fault] = [nameFrom(mesh), BEHAVIOURS[0], false, ""];
  /** @type {{length?: number, count?: number}} Until staff set them, they follow the behaviour. */
  const chosen = {};
  const [length, count] = [() => chosen.length ?? behaviour.length, () => chosen.count ?? behaviour.count];
  // These are directions in the model's file.
  let [forward, up] = (preview.report.forward_and_up ?? []).map(toVector);
  const withSide = (/** @type {Vector[]} */ [nose, back]) => [nose, back, cross(nose, back)];
  const previewAxes = withSide([forward, up]);
  const turned = () => withSide([forward, up]).map((axis) => previewAxes.map((other) => dot(axis, other)));

  /** @param {string} animation */
  async function play(animation) {
    const [mesh_forward, mesh_up] = previewAxes.map(toAxis);
    try {
      preview = await previewOf(model, { mesh, mesh_forward, mesh_up, mesh_animation: animation });
      fault = "";
    } catch (error) {
      fault = faultText(error);
    }
    if (document.querySelector(".model-view")) show();
  }

  async function add() {
    // A bell swims top first.
    const [mesh_forward, mesh_up] = (behaviour.motion === "pulse" ? [up, forward] : [forward, up]).map(
      toAxis,
    );
    const mesh_animation = preview.report.animation ?? "none";
    const looks = { mesh, mesh_forward, mesh_up, mesh_animation, skin: { shine: SHINE } };
    const body = { length: length(), motion: behaviour.motion, ...looks };
    [busy, fault] = [true, ""];
    try {
      const species = { name, behaves_like: behaviour.like, body };
      await addSpecies(speciesForm(model, species, { replaces: "", count: `${count()}` }));
    } catch (error) {
      fault = faultText(error) + (refusedWith(error, STATUS.conflict) ? " Give this one another name." : "");
    }
    busy = false;
    refresh();
  }

  function rename() {
    const finish = (/** @type {string} */ typed) => {
      name = typed;
      show();
    };
    openSheet("Its name", "Close", keypad({ label: "Name", action: "Done", finish }));
    // Closing this sheet keeps the old name, and all else that was chosen.
    document.querySelector("dialog .spread button")?.addEventListener("click", show);
  }

  function show() {
    const { animation, animations, left_out } = preview.report;
    const next = animations[animations.indexOf(animation ?? "") + 1] ?? "none";
    openSheet(
      "Add a model",
      "Close",
      modelView(preview, turned),
      hint("Turn it until it faces the arrow, with its back up. Drag to look round it."),
      h(
        "div",
        "row",
        button("reset", "Turn", () => (forward = cross(forward, up))),
        button("undo", "Roll", () => (up = cross(forward, up))),
        animations.length > 0 &&
          button("play", `Animation: ${animation?.split("|").at(-1) ?? "none"}`, () => play(next)),
        button("tag", `Name: ${name}`, rename),
      ),
      faultNotice(() => fault),
      choiceGroup({
        label: "How it behaves",
        className: "segments",
        options: BEHAVIOURS,
        chosen: () => behaviour,
        choose: (option) => (behaviour = option),
        show: ({ label }) => label,
      }),
      h(
        "div",
        "row model-numbers",
        labelledSlider({
          label: "Length",
          range: () => [0.05, 2],
          step: 0.01,
          value: length,
          set: (value) => (chosen.length = value),
          text: (metres) => `${Math.round(100 * metres)} cm`,
        }),
        countSlider(count, (value) => (chosen.count = value)),
        button(null, "Add", add, { class: "button large primary", disabled: () => busy }),
      ),
      left_out.length > 0 && hint(`Left out: ${left_out.join(". ")}.`),
    );
  }
  show();
}
