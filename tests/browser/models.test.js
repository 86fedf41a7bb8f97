import { describe, test } from "node:test";
import { rig } from "./rig.js";
import { SMALL, tap, taps } from "./touchscreen.js";
import { until } from "./wall.js";

/** A kite that faces +z, whose front half is red and whose back half is green. */
function kite() {
  const [nose, tail, top, bottom, red, green] = [
    [0, 0, 2],
    [0, 0, -2],
    [0, 1, 0],
    [0, -1, 0],
    [1, 0, 0],
    [0, 1, 0],
  ];
  const numbers = [nose, top, bottom, tail, top, bottom, red, red, red, green, green, green].flat();
  const data = Buffer.from(Float32Array.from(numbers).buffer);
  const accessor = (byteOffset) => ({
    bufferView: 0,
    byteOffset,
    componentType: 5126,
    count: 6,
    type: "VEC3",
  });
  return JSON.stringify({
    asset: { version: "2.0" },
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, COLOR_0: 1 } }] }],
    accessors: [accessor(0), accessor(72)],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    buffers: [
      { byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` },
    ],
  });
}

/** In the page: which of red and green is on the right of the preview, beside the arrow. */
function frontColour(canvas) {
  const [red, green] = canvas
    .getContext("2d")
    .getImageData(canvas.width / 2 + 40, canvas.height / 2, 1, 1).data;
  return red === green ? "none" : red > green ? "red" : "green";
}

describe("a museum's own model", () => {
  const { wall, staffScreen } = rig({ excuse: /status of 40[09]/ });

  test("staff turn it, name it and add it, with no species file", async () => {
    const page = await staffScreen();
    await page.setViewportSize(SMALL);
    await taps(page, "Species", "Add a model");
    const offer = (text) =>
      page
        .locator("input[type=file]")
        .setInputFiles({ name: "Sardine.gltf", mimeType: "", buffer: Buffer.from(text) });
    await offer("solid kite");
    await page.locator(".fault", { hasText: "not a glTF or GLB file" }).waitFor();
    await offer(kite());
    const shows = (colour) =>
      until(
        `a ${colour} front`,
        async () => (await page.locator("canvas.model-view").evaluate(frontColour)) === colour,
      );
    await shows("red");
    for (let turns = 0; turns < 2; turns++) await tap(page, "Turn");
    await shows("green");

    await taps(page, "Name: Sardine 2", "k", "i", "t", "e", "Done");
    await shows("green");
    await taps(page, "Schools", "Add");
    await page.getByText("40 in the tank, added by staff").waitFor();
    await wall.shows("a schooling mind", "/api/weights", ({ kite }) => kite?.cohesion > 0);
  });
});
