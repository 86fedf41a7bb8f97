// Sends photographs to the wall, and keeps what came of the last one.

import { Refusal, STATUS, refusedWith, request } from "../common/api.js";
import { refresh } from "../common/dom.js";
import { station, wall } from "../visit/wall.js";

/** @import { DrawingReply } from "../../api.js" */

/** A large photograph from a phone may have a slow way to come. */
const TIMEOUT_MS = 70_000;
/** Good news stays on show for this long, even if the sheet is snatched away. */
const GOOD_NEWS_MS = 8000;

/** @type {string | undefined} */
let shown;
/** @type {number | undefined} The drawing that the last sheet gave. */
let lastNumber;
let shownUntil = 0;

/** The key of the message for the last photograph, after `draw_`; or nothing, if there is none to give. */
export const outcome = () => shown;

export function forgetOutcome() {
  shown = undefined;
}

/** @param {Blob} photograph @returns {Promise<{key: string, reply?: DrawingReply}>} */
async function send(photograph) {
  if (photograph.size > wall.choices.drawings.most_bytes) return { key: "too_large" };
  const path = `/api/visit/drawing?station=${encodeURIComponent(station()?.name ?? "")}`;
  /** @type {DrawingReply} */
  let reply;
  try {
    reply = await (await request("POST", path, { body: photograph, timeoutMs: TIMEOUT_MS })).json();
  } catch (error) {
    if (!(error instanceof Refusal)) return { key: "no_answer" };
    if (!refusedWith(error, STATUS.doneButUnsaved)) return { key: error.reply.refusal ?? "busy" };
    reply = error.reply;
  }
  return { key: !reply.new && reply.state === "swimming" ? "already" : reply.state, reply };
}

/** @param {Blob} photograph */
export async function sendPhotograph(photograph) {
  shown = "reading";
  shown = (await send(photograph)).key;
  refresh();
}

/** A camera sends the same sheet again and again, and often an empty table. @param {Blob} frame */
export async function sendCameraFrame(frame) {
  const { key, reply } = await send(frame);
  if (reply?.new) shownUntil = performance.now() + GOOD_NEWS_MS;
  else if (performance.now() < shownUntil) return;
  const hasStayed = key === "already" && reply?.number === lastNumber;
  shown = key === "no_sheet" ? undefined : hasStayed ? "swimming" : key;
  lastNumber = reply?.number;
  refresh();
}
