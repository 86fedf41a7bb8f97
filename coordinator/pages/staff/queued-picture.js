// Pictures that need the staff code. They are asked for one after another, since a node may have to draw each,
// and no change should wait behind hundreds of them.

import { showPicture } from "../common/api.js";
import { h } from "../common/dom.js";
import { staffRequest } from "./wall.js";

const RETRY_MS = 2000;

let queue = Promise.resolve();

/** An image that is asked for until it comes. @param {string} path @param {Record<string, unknown>} attributes */
export function queuedPicture(path, attributes) {
  const image = h("img", attributes);
  async function show() {
    if (image.isConnected) await showPicture(image, await staffRequest("GET", path));
  }
  function enqueue() {
    queue = queue.then(show).catch(() => void setTimeout(enqueue, RETRY_MS));
  }
  enqueue();
  return image;
}
