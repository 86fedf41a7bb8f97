// The only wall in these tests that draws, since that is most of the cost.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { rig } from "./rig.js";
import { tap } from "./touchscreen.js";
import { until } from "./wall.js";

describe("a built fish", () => {
  const { wall, screen } = rig({ display: "offscreen", ticks: 20, sardines: 20 });

  /** The browser decodes the wall's picture. */
  async function magentaPixels(page) {
    const jpeg = Buffer.from(await (await wall.send("GET", "/api/wall.jpg")).arrayBuffer());
    return page.evaluate(async (base64) => {
      const picture = await createImageBitmap(
        new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
      );
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      canvas.drawImage(picture, 0, 0);
      const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
      const count = { lit: 0, magenta: 0 };
      for (let at = 0; at < data.length; at += 4) {
        count.lit += (data[at + 2] > 30) / (data.length / 4);
        count.magenta += Math.min(data[at], data[at + 2]) > data[at + 1] + 40;
      }
      return count;
    }, jpeg.toString("base64"));
  }

  /** From 0 at the sand to 1 at the surface. */
  async function heights(species) {
    const map = await wall.get("/api/map");
    return (
      map.species.find(({ name }) => name === species)?.dots.map(([, y]) => y / map.slabs[0].max[1]) ?? []
    );
  }

  test("a built fish appears on the wall, and obeys its blocks as they are changed", async () => {
    await wall.send("PATCH", "/api/settings", { hunting: false });
    // Its marks are in the station's colour, which must not pass for the fish.
    const page = await screen("/visit?station=green");
    const before = await until(
      "every panel lit",
      () => magentaPixels(page),
      ({ lit }) => lit > 0.9,
    );
    assert.equal(before.magenta, 0);

    await page.getByRole("button", { name: "Build a fish" }).tap();
    for (const choice of ["Round", "Plain", "Colours"]) await tap(page, choice);
    for (const part of ["body", "fins"])
      await page
        .getByRole("group", { name: `Paint the ${part}` })
        .getByLabel("pink")
        .tap();
    for (const choice of ["Name", "Cosmic", "Pickle", "Rules", "Always…", "Set it free!"])
      await tap(page, choice);
    await page.getByText("Look up!").waitFor();
    const preview = page.getByRole("img", { name: "Your fish" });
    await until("the preview", () => preview.evaluate((image) => image.naturalWidth));

    const [design] = (await wall.get("/api/staff")).designs;
    assert.deepEqual([design.name, design.station], ["Cosmic Pickle", "green"]);
    await until(
      "it in a panel",
      () => magentaPixels(page),
      ({ magenta }) => magenta >= 20,
    );

    const species = `visitor-${design.number}`;
    const allAre = (where, holds) =>
      until(
        `them ${where}`,
        () => heights(species),
        (all) => all.length === 12 && all.every(holds),
      );
    await allAre("near the sand", (height) => height < 0.3);
    await tap(page, "stay near the sand");
    await tap(page, "stay near the surface");
    await allAre("near the surface", (height) => height > 0.68);
    assert.equal((await wall.get("/api/staff")).designs.length, 1);
  });
});
