// Lining a sensor up from the staff page, with python-tuio as the sensor.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import { rig } from "./rig.js";
import { tap } from "./touchscreen.js";
import { until } from "./wall.js";

const SCRIPT = fileURLToPath(new URL("../sensor.py", import.meta.url));

describe("a sensor on the staff page", () => {
  const { wall, staffScreen } = rig({
    excuse: /net::ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET)/,
    sensors: [{ name: "frame", listen: "127.0.0.1:0", from: ["127.0.0.1"], silent_after: 2 }],
  });
  let sensor;
  after(() => sensor?.kill());

  test("it is silent and then heard, is lined up ring by ring, stays so after a restart, and is reset", async () => {
    const page = await staffScreen();
    await tap(page, "Health");
    await page.getByText("Silent", { exact: true }).waitFor();
    const { listening } = (await wall.get("/api/status")).sensors[0];
    sensor = spawn("python3", [SCRIPT, listening], { stdio: ["pipe", "inherit", "inherit"] });
    sensor.stdin.write("\n");
    await page.getByText("People in view: 0").waitFor();

    await tap(page, "Screens");
    await page.getByText("Not lined up yet.").waitFor();
    await tap(page, "Line up frame");
    // This frame is mounted upside down.
    for (const [n, touch] of ["0.9 0.9", "0.1 0.9", "0.1 0.1", "0.9 0.1", "0.62 0.46"].entries()) {
      await page.getByText(`Ring ${n + 1} of 5.`).waitFor();
      sensor.stdin.write(`cursor ${n} ${touch}\n`);
    }
    await page.getByText("Lined up. Try it").waitFor();
    const rings = async () => (await wall.get("/api/settings")).sensors.frame;
    const [upperLeft] = await rings();
    assert.ok(upperLeft.ring[0] < 0 && upperLeft.sensed[0] > 0.8, JSON.stringify(upperLeft));

    await wall.send("POST", "/api/normal");
    await wall.kill();
    await wall.start();
    await page.getByText(/\. Lined up\.$/).waitFor();
    assert.deepEqual((await rings())[0], upperLeft);
    await tap(page, "Reset frame");
    await until("the rings to be forgotten", rings, (kept) => !kept);
  });
});
