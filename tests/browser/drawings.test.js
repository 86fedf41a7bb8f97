// Coloured sheets, from a station's page to the wall's pixels. The sheets are printed by the wall and coloured here.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { rig } from "./rig.js";
import { launch, open, tap } from "./touchscreen.js";
import { until } from "./wall.js";

/** In a page: a JPEG of a sheet that lies askew on a table, with crayon of this colour, if any, over its animal. */
async function photograph([sheet, crayon]) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(sheet), (it) => it.charCodeAt(0))]));
  const pen = new OffscreenCanvas(1280, 960).getContext("2d");
  pen.fillStyle = "#7a5b3c";
  pen.fillRect(0, 0, 1280, 960);
  pen.translate(640, 480);
  pen.rotate(Math.PI + 0.08);
  pen.drawImage(image, -540, -382, 1080, 764);
  if (crayon) {
    Object.assign(pen, { fillStyle: crayon, globalCompositeOperation: "multiply" });
    pen.ellipse(0, 0, 300, 110, 0, 0, 2 * Math.PI);
    pen.fill();
  }
  const jpeg = await pen.canvas.convertToBlob({ type: "image/jpeg", quality: 0.9 });
  return btoa(Array.from(new Uint8Array(await jpeg.arrayBuffer()), (it) => String.fromCharCode(it)).join(""));
}

/** In a page: where across a JPEG its magenta pixels are, each from 0 to 1. */
async function magentaPixels(jpeg) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(jpeg), (it) => it.charCodeAt(0))]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const [{ data }, found] = [pen.getImageData(0, 0, image.width, image.height), []];
  for (let n = 0; n < data.length; n += 4) {
    if (data[n] > 170 && data[n + 1] < 90 && data[n + 2] > 130)
      found.push(((n / 4) % image.width) / image.width);
  }
  return found;
}

/** The flags that the kiosk's own script gives Chromium for a page with a camera. */
function kioskFlags(page) {
  const script = readFileSync(new URL("../../systemd/kiosk", import.meta.url), "utf8");
  const [choice] = script.match(/^set --\ncase \$page in.*?^esac$/ms);
  const flags = execFileSync("sh", ["-c", `page=$1\n${choice}\nprintf '%s\\n' "$@"`, "sh", page]);
  return String(flags).trim().split("\n");
}

describe("drawings", () => {
  const { wall, screen, staffScreen } = rig({ display: "offscreen", sardines: 20, excuse: /status of 400/ });
  const folder = dirname(wall.exhibit);

  async function sheet(page, crayon) {
    const printed = readFileSync(join(folder, "sardine.png"), "base64");
    return Buffer.from(await page.evaluate(photograph, [printed, crayon]), "base64");
  }
  const drawings = async () => (await wall.get("/api/drawings")).drawings;

  test("a sheet under a kiosk's camera enters once, and its colours reach the panel beside the station", async (context) => {
    execFileSync(process.env.FISHTANK, ["sheets", wall.exhibit, "--out", folder], { stdio: "ignore" });
    const helper = await screen("/draw");
    const magenta = async () => {
      const jpeg = Buffer.from(await (await wall.send("GET", "/api/wall.jpg")).arrayBuffer());
      return helper.evaluate(magentaPixels, jpeg.toString("base64"));
    };
    assert.deepEqual(await magenta(), []);
    const film = join(folder, "camera.mjpeg");
    writeFileSync(film, await sheet(helper, "#f010c8"));

    // As on a real wall, the page's origin is not one that a browser trusts with a camera.
    const origin = wall.origin.replace("127.0.0.1", "coordinator");
    const browser = await launch([
      ...kioskFlags(`${origin}/draw?station=red&camera`),
      "--no-proxy-server",
      "--host-resolver-rules=MAP coordinator 127.0.0.1",
      "--use-fake-device-for-media-stream",
      `--use-file-for-fake-video-capture=${film}`,
    ]);
    context.after(() => browser.close());
    const { page, faults } = await open(browser, { origin }, "/draw?station=red&camera");
    await page.getByRole("heading", { name: "Look at the wall!" }).waitFor();
    const again = page.waitForResponse(/api\/visit\/drawing/);
    const isBeside = (found) => found.length > 1000 && found.every((across) => across < 0.3);
    await until("the crayon on the left panel", magenta, isBeside);
    assert.equal((await (await again).json()).new, false);
    assert.equal((await drawings()).length, 1);
    assert.equal(await page.getByRole("button", { name: "Take or choose a photo" }).count(), 0);
    assert.deepEqual(faults, []);

    const staff = await staffScreen();
    await tap(staff, "Drawings");
    await tap(staff, "Remove this sardine");
    await page.getByRole("heading", { name: "This one is not swimming" }).waitFor();
    await until("the crayon to leave the wall", magenta, (found) => found.length === 0);
    assert.deepEqual(await drawings(), []);
  });

  test("a photograph that gives no drawing has kind words, and one that does can wait for staff", async () => {
    const [page, staff] = [await screen("/draw?station=blue&language=es"), await staffScreen()];
    async function choose(buffer, heading) {
      const chooser = page.waitForEvent("filechooser");
      await tap(page, "Hacer o elegir una foto");
      await (await chooser).setFiles({ name: "photo.jpg", mimeType: "image/jpeg", buffer });
      await page.getByRole("heading", { name: heading }).waitFor();
    }
    await page.getByText("lo borramos después de 7 días").waitFor();
    await choose(await sheet(page), "A este animal le falta color");
    await choose(Buffer.from("not a picture"), "No pudimos abrir esa foto");

    await tap(staff, "Drawings");
    await staff.getByRole("button", { name: "Approve each first" }).tap();
    await wall.shows("the setting", "/api/drawings", ({ approve }) => approve);
    await choose(await sheet(page, "#30c040"), "¡Ya tenemos tu dibujo!");
    const picture = staff.getByRole("img", { name: "A drawn sardine" });
    await until("its picture", () => picture.evaluate((image) => image.naturalWidth));
    assert.equal((await wall.get("/api/status")).drawings, 0);
    await tap(staff, "Approve");
    await wall.shows("it to swim", "/api/status", (status) => status.drawings === 1);
  });

  test("a station whose camera is missing says so", async () => {
    const page = await screen("/draw?camera");
    await page.getByRole("heading", { name: "The camera is not working" }).waitFor();
  });
});
