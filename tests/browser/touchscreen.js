// Chromium, as a museum's touchscreen.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { DOUBLE_TAP } from "../../coordinator/pages/common/kiosk.js";
import { PATIENCE_MS, until } from "./wall.js";

export const LANDSCAPE = { width: 1280, height: 800 };
export const SMALL = { width: 1024, height: 600 };
export const PORTRAIT = { width: 800, height: 1280 };

/** Chromium draws its address bar as pages of its own, which cost more than those under test. */
const OWN_PAGES =
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI";

export function launch(flags = []) {
  const folders = process.env.PATH.split(delimiter);
  const places = ["chromium", "chromium-browser"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = places.find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", `--disable-features=${OWN_PAGES}`, ...flags],
    // A kiosk shows its scroll bars, and they take room.
    ignoreDefaultArgs: ["--hide-scrollbars"],
  });
}

/** `faults` gathers console errors, exceptions and requests to any other origin. */
export async function open(browser, wall, path, { clock = false } = {}) {
  const context = await browser.newContext({ viewport: LANDSCAPE, hasTouch: true, reducedMotion: "reduce" });
  context.setDefaultTimeout(PATIENCE_MS);
  const [page, faults] = [await context.newPage(), []];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "request",
    (request) => new URL(request.url()).origin !== wall.origin && faults.push(request.url()),
  );
  await page.addInitScript(() => addEventListener("pointerup", (event) => (window.lastTouch = event), true));
  if (clock) await page.clock.install();
  await page.goto(wall.origin + path);
  return { page, faults };
}

/** An element has no box at the moment when the page draws it anew. */
export const boxOf = (element) => until("an element's box", () => element.boundingBox());

export async function centreOf(element) {
  const { x, y, width, height } = await boxOf(element);
  return { x: x + width / 2, y: y + height / 2 };
}

/** In the page: whether a touch at this place, just now, could be taken for half of a double tap. */
function mightBeDoubleTap([{ x, y }, { ms, px }]) {
  const last = window.lastTouch;
  return (
    Boolean(last) && performance.now() - last.timeStamp <= ms && Math.hypot(x - last.x, y - last.y) <= px + 1
  );
}

/** Taps a button by its name, as a separate tap. A dialog hides the rest of the page from fingers, but not from locators. */
export async function tap(page, name) {
  const button = page
    .locator("dialog, body:not(:has(dialog))")
    .getByRole("button", { name, exact: true })
    .first();
  await button.tap({ trial: true });
  const place = await centreOf(button);
  await until("a pause", async () => !(await page.evaluate(mightBeDoubleTap, [place, DOUBLE_TAP])));
  await button.tap();
}

export async function taps(page, ...names) {
  for (const name of names) await tap(page, name);
}

/**
 * Taps a place, and gives a function that makes the second half of a double tap. The two are stamped 150 ms
 * apart, however slow the machine is.
 */
export async function tapAt(page, place) {
  const [input, began] = [await page.context().newCDPSession(page), Date.now() / 1000];
  async function tapStamped(timestamp) {
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [place], timestamp });
    await input.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: timestamp + 0.05,
    });
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await tapStamped(began);
  return () => tapStamped(began + 0.15);
}

/** Whether the whole of an element can be seen without scrolling. */
export const isInSight = (element) =>
  element.evaluate(
    (target) =>
      new Promise((resolve) =>
        new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio > 0.99)).observe(target),
      ),
  );

export const big = (page, title) => page.locator(".big", { hasText: title });
export const slider = (page, name) => page.getByRole("slider", { name, exact: true });
export const valueOf = async (slider) => Number(await slider.getAttribute("aria-valuenow"));

export async function unlock(page, wall) {
  await page.getByLabel("Staff code").fill(wall.code);
  await page.keyboard.press("Enter");
  await page.getByRole("navigation").waitFor();
}

/** Puts a finger on an element. It stays down until it is lifted. */
export async function touch(element) {
  await element.scrollIntoViewIfNeeded();
  const box = await boxOf(element);
  const input = await element.page().context().newCDPSession(element.page());
  const send = (type, ...touchPoints) => input.send("Input.dispatchTouchEvent", { type, touchPoints });
  let [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await send("touchStart", { x, y });
  return {
    async move(across, down = 0, steps = 6) {
      for (let step = 0; step < steps; step += 1) {
        await send("touchMove", { x: (x += across / steps), y: (y += down / steps) });
      }
    },
    lift: () => send("touchEnd"),
  };
}

/** Takes a slider by its thumb to a share of its length, and keeps hold. */
export async function hold(slider, share) {
  await slider.scrollIntoViewIfNeeded();
  const [rail, thumb] = await Promise.all([".rail", ".thumb"].map((part) => boxOf(slider.locator(part))));
  const finger = await touch(slider.locator(".thumb"));
  await finger.move(rail.x + share * rail.width - thumb.x - thumb.width / 2);
  return finger;
}

export const drag = async (slider, share) => (await hold(slider, share)).lift();
