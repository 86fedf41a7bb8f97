// The three big sliders, for separation, alignment and cohesion.

import { h } from "../common/dom.js";
import { fewFish } from "../common/shoal.js";
import { slider } from "../common/slider.js";
import { number, say } from "./words.js";

/** @import { Pose } from "../common/shoal.js" */

/** @param {number} radius @param {number} turn From facing outward. @returns {Pose[]} */
const star = (radius, turn) =>
  [20, 92, 164, 236, 308].map((degrees) => {
    const angle = (degrees * Math.PI) / 180;
    return [1.2 * radius * Math.cos(angle), radius * Math.sin(angle), degrees + turn];
  });

/** @returns {{title: string, less: string, more: string, pictures: Pose[][]}[]} */
const instincts = () => [
  {
    title: say("separation"),
    less: say("separation_less"),
    more: say("separation_more"),
    pictures: [
      [
        [-3, -4.5, 0],
        [4, -1.5, 0],
        [-4, 1.5, 0],
        [3, 4.5, 0],
      ],
      [
        [-13, -11, 0],
        [14, -8, 0],
        [-14, 8, 0],
        [13, 11, 0],
      ],
    ],
  },
  {
    title: say("alignment"),
    less: say("alignment_less"),
    more: say("alignment_more"),
    pictures: [
      [
        [-9, -7, 200],
        [9, -7, -50],
        [-8, 7, 70],
        [9, 7, 160],
      ],
      [
        [-7, -7, -15],
        [10, -7, -15],
        [-10, 7, -15],
        [7, 7, -15],
      ],
    ],
  },
  {
    title: say("cohesion"),
    less: say("cohesion_less"),
    more: say("cohesion_more"),
    pictures: [star(10.5, 0), star(7.5, 180)],
  },
];

/**
 * @param {[number, number]} range
 * @param {() => number[]} values @param {(values: number[]) => void} set
 */
export function instinctSliders(range, values, set) {
  const [least, most] = range;
  return instincts().map(({ title, less, more, pictures }, place) => {
    const control = slider({
      label: title,
      range: () => range,
      step: 0.01,
      normal: (least + most) / 2,
      value: () => values()[place],
      set: (value) => set(values().with(place, value)),
      text: (value) => number((value - least) / (most - least), { style: "percent" }),
    });
    return h(
      "div",
      "instinct",
      h("p", "end", fewFish(pictures[0]), less),
      h("div", "", h("h2", "", title), control),
      h("p", "end", fewFish(pictures[1]), more),
    );
  });
}
