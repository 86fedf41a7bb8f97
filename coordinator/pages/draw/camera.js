// A document camera. It takes a picture whenever what lies under it has changed and then kept still.

import { h, refresh } from "../common/dom.js";
import { sleep } from "../common/poll.js";

const LOOK_EVERY_MS = 150;
/** The hand that laid the sheet has gone once nothing has moved for this long. */
const STILL_MS = 750;
/** An unchanged view is sent again this often: the focus may have settled, or the wall come back. */
const AGAIN_MS = 5000;
const RETRY_MS = 3000;
/** More pixels than this would only slow the wall's reading. */
const WIDEST_PIXELS = 1920;
/** The view is compared at this size. It has changed if this share of its values differ by this much. */
const GLANCE = { width: 64, height: 48 };
const CHANGED = { share: 0.006, by: 28 };

export const video = Object.assign(h("video", { autoplay: true, playsinline: true }), { muted: true });

/** @type {boolean | undefined} */
let isWorking;

/** Whether the camera works; or nothing, until that is known. */
export const hasCamera = () => isWorking;

/** @param {{width: number, height: number}} size */
function snapshot({ width, height }) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot copy the camera's picture");
  // Each pixel is then the mean of many, and the sensor's noise is not taken for movement.
  context.imageSmoothingQuality = "medium";
  context.drawImage(video, 0, 0, width, height);
  return context;
}

function photograph() {
  const scale = Math.min(1, WIDEST_PIXELS / Math.max(video.videoWidth, video.videoHeight));
  const size = { width: Math.round(video.videoWidth * scale), height: Math.round(video.videoHeight * scale) };
  return snapshot(size).canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
}

/** @param {Uint8ClampedArray} view @param {Uint8ClampedArray} [earlier] */
function differs(view, earlier) {
  if (!earlier) return true;
  const changed = view.filter((value, index) => Math.abs(value - earlier[index]) > CHANGED.by);
  return changed.length > CHANGED.share * view.length;
}

/** Returns when the camera is unplugged. @param {MediaStream} stream @param {() => boolean} isWanted @param {(frame: Blob) => Promise<void>} send */
async function watch(stream, isWanted, send) {
  /** @type {Uint8ClampedArray | undefined} */
  let still;
  let [stillSince, sendAt] = [0, 0];
  for (; stream.active; await sleep(LOOK_EVERY_MS)) {
    if (!isWanted() || video.paused || video.readyState < video.HAVE_CURRENT_DATA) continue;
    const view = snapshot(GLANCE).getImageData(0, 0, GLANCE.width, GLANCE.height).data;
    if (differs(view, still)) [still, stillSince, sendAt] = [view, performance.now(), 0];
    if (performance.now() >= Math.max(stillSince + STILL_MS, sendAt)) {
      await send(await photograph());
      sendAt = performance.now() + AGAIN_MS;
    }
  }
}

/**
 * Never ends. A camera that is missing, refused or unplugged is tried again.
 * @param {() => boolean} isWanted @param {(frame: Blob) => Promise<void>} send
 */
export async function watchCamera(isWanted, send) {
  for (; ; await sleep(RETRY_MS)) {
    /** @type {MediaStream | undefined} */
    let stream;
    try {
      const wanted = { width: { ideal: WIDEST_PIXELS }, height: { ideal: 1440 }, facingMode: "environment" };
      video.srcObject = stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
      isWorking = true;
      refresh();
      await watch(stream, isWanted, send);
    } catch (error) {
      console.warn(`the camera does not work: ${error}`);
    }
    stream?.getTracks().forEach((track) => track.stop());
    isWorking = false;
    refresh();
  }
}
