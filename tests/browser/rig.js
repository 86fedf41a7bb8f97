// A wall for each suite of tests, and one browser for them all.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { launch, open, unlock } from "./touchscreen.js";
import { Wall } from "./wall.js";

const browser = await launch();
after(() => browser.close());

/** After each test its pages are closed, and any fault in them fails it unless `excuse` matches that. */
export function rig({ excuse, ...options } = {}) {
  const [wall, opened] = [new Wall(options), []];
  before(() => wall.start());
  afterEach(async () => {
    const pages = opened.splice(0);
    const faults = pages.flatMap(({ faults }) => faults).filter((fault) => !excuse?.test(fault));
    await Promise.all(pages.map(({ page }) => page.context().close()));
    await wall.send("POST", "/api/normal");
    assert.deepEqual(faults, []);
  });
  after(() => wall.stop());

  async function screen(path, more) {
    opened.push(await open(browser, wall, path, more));
    return opened.at(-1).page;
  }

  async function staffScreen(more) {
    const page = await screen("/", more);
    await unlock(page, wall);
    return page;
  }

  return { wall, screen, staffScreen };
}
