// A model that swims in place beside an arrow, and that a finger can look at from any side.

import { h } from "../common/dom.js";
import { stopFling } from "../common/kiosk.js";
import { clamp } from "../common/slider.js";

/** @import { ModelPreview } from "../../api.js" */
/** @typedef {number[]} Vector */

const [WIDTH, HEIGHT] = [1000, 440];
const STROKE_MS = 1100;
const RADIANS_PER_PX = 0.012;
/** The triangles of an arrow before the nose, which points the way that the animal will swim. */
const ARROW = [1, 2].map((axis) =>
  [[900], [720, 70], [720, -70]].map(([x, aside = 0]) => [x, axis === 1 ? aside : 0, axis === 2 ? aside : 0]),
);
const ARROW_COLOUR = [255, 214, 90];

/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Vector} a @param {Vector} b */
export const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

/** @param {Vector[]} corners In the view's space. @param {Vector} colour */
function shaded(corners, colour) {
  const [first, second] = [1, 2].map((n) => corners[n].map((value, i) => value - corners[0][i]));
  const normal = cross(first, second);
  const lit = (Math.sign(normal[2]) * dot(normal, [0, 0.6, 0.8])) / (Math.hypot(...normal) || 1);
  return `rgb(${colour.map((channel) => channel * (0.75 + 0.5 * lit)).join(" ")})`;
}

/**
 * @param {ModelPreview} model
 * @param {() => Vector[]} axes The directions in the model that are now its nose, its back and its right side.
 */
export function modelView({ poses, colours }, axes) {
  let [yaw, pitch] = [-0.35, 0.3];
  /** @type {PointerEvent | undefined} */
  let last;
  const canvas = h("canvas", {
    class: "model-view",
    width: WIDTH,
    height: HEIGHT,
    role: "img",
    "aria-label": "The model, and an arrow that shows which way it will swim",
    onpointerdown: (/** @type {PointerEvent} */ event) => canvas.setPointerCapture((last = event).pointerId),
    onpointermove: (/** @type {PointerEvent} */ event) => {
      if (last?.pointerId !== event.pointerId) return;
      yaw += (event.x - last.x) * RADIANS_PER_PX;
      pitch = clamp(pitch + (event.y - last.y) * RADIANS_PER_PX, -1.5, 1.5);
      last = event;
    },
    onlostpointercapture: () => (last = undefined),
    ontouchmove: stopFling,
  });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const reach = poses[0].flat().reduce((most, corner) => Math.max(most, Math.hypot(...corner)), 0);
  const scale = (0.68 * HEIGHT) / Math.max(reach, 560);

  /** @param {number} ms */
  function draw(ms) {
    if (!canvas.isConnected) return;
    const right = [Math.cos(yaw), 0, Math.sin(yaw)];
    const up = [right[2] * Math.sin(pitch), Math.cos(pitch), -right[0] * Math.sin(pitch)];
    const [view, own] = [[right, up, cross(right, up)], axes()];
    const into = (/** @type {Vector[]} */ space) => (/** @type {Vector} */ point) =>
      space.map((axis) => dot(axis, point));
    const pose = poses[Math.floor((ms / STROKE_MS) * poses.length) % poses.length];
    const faces = [
      ...pose.map((corners, n) => ({ corners: corners.map(into(own)).map(into(view)), colour: colours[n] })),
      ...ARROW.map((corners) => ({ corners: corners.map(into(view)), colour: ARROW_COLOUR })),
    ].map((face) => ({ ...face, nearness: face.corners.reduce((sum, [, , z]) => sum + z, 0) }));

    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.lineJoin = "round";
    for (const { corners, colour } of faces.sort((a, b) => a.nearness - b.nearness)) {
      pen.beginPath();
      for (const [x, y] of corners) pen.lineTo(WIDTH / 2 + scale * x, HEIGHT / 2 - scale * y);
      pen.closePath();
      // The outline closes the cracks between triangles.
      pen.fillStyle = pen.strokeStyle = shaded(corners, colour);
      pen.fill();
      pen.stroke();
    }
    setTimeout(() => requestAnimationFrame(draw), STROKE_MS / 32);
  }
  requestAnimationFrame(draw);
  return canvas;
}
