// Turn the school.

import { request } from "../common/api.js";
import { h } from "../common/dom.js";
import { latest } from "../common/sending.js";
import { shoal } from "../common/shoal.js";
import { instinctSliders } from "./instincts.js";
import { apologise } from "./trouble.js";
import { station, sync, wall } from "./wall.js";
import { say } from "./words.js";

export function schoolScreen() {
  const turning = latest({
    send: (/** @type {number[]} */ offsets) =>
      request("PUT", "/api/visit/school", { body: { station: station()?.name, offsets } }),
    settle: sync,
    failed: apologise,
    gapMs: 80,
  });
  const emerging = () => wall.visit.emerging ?? "scatter";
  const sliders = instinctSliders([-1, 1], () => turning.pending() ?? wall.visit.offsets, turning.set);
  sliders.forEach((one) => one.classList.add("card"));
  return [
    h(
      "div",
      "emerging",
      shoal(emerging, 130),
      h(
        "div",
        { role: "status" },
        h("p", "eyebrow", say("emerging")),
        h("p", "verdict", () => say(`emerging_${emerging()}`)),
        h("p", "muted", () => say(`emerging_${emerging()}_hint`)),
      ),
    ),
    h("div", "instincts", sliders),
  ];
}
