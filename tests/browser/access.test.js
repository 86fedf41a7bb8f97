// Every screen, in both orientations and on a small screen.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import axe from "axe-core";
import { rig } from "./rig.js";
import { LANDSCAPE, PORTRAIT, SMALL, big, tap, unlock } from "./touchscreen.js";

describe("access", () => {
  const { wall, screen } = rig();

  /** In the page. */
  async function audit() {
    // Axe cannot judge text on a picture. Behind this one is its lightest colour.
    document.body.style.backgroundImage = "none";
    const scope = document.querySelector("dialog") ?? document.body;
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await window.axe.run(scope, {
      runOnly,
      resultTypes: ["violations"],
      preload: false,
    });
    const targets = [...scope.querySelectorAll("button, input, a, [role=slider]")].filter((one) =>
      one.checkVisibility(),
    );
    const measured = targets.map((one) => [
      one.ariaLabel ?? one.textContent,
      one.getBoundingClientRect(),
      one,
    ]);
    return [
      ...violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      ),
      ...measured
        .filter(([, box]) => Math.min(box.width, box.height) < 48)
        .map(([name]) => `too small: ${name}`),
      ...measured
        .filter(
          ([, box, one]) =>
            box.left < 0 ||
            box.right > innerWidth ||
            (box.bottom > innerHeight && !one.closest(".scroll, dialog")),
        )
        .map(([name]) => `off the screen: ${name}`),
      ...(targets.length === 0 ? ["nothing to touch"] : []),
    ];
  }

  /** Gives a function that audits what the page now shows, and the list to which it adds. */
  async function auditor(page) {
    await page.evaluate(axe.source);
    const [findings, sizes] = [[], [LANDSCAPE, SMALL, PORTRAIT]];
    async function check(name) {
      for (const size of sizes) {
        await page.setViewportSize(size);
        findings.push(
          ...(await page.evaluate(audit)).map((finding) => `${name} at ${size.width}: ${finding}`),
        );
      }
      sizes.reverse();
    }
    return [check, findings];
  }

  test("the visitors' screens meet WCAG AA, with targets of 48 px", async () => {
    await wall.send("PATCH", "/api/settings", { unlocked: "language" });
    // Spanish is the longer, and this station's colour is the darkest.
    const page = await screen("/visit?station=red&language=es");
    const [check, findings] = await auditor(page);
    await page.locator(".activities").waitFor();
    await check("home");
    await page.locator(".activity").first().tap();
    await check("school");
    await tap(page, "Inicio");
    await page.locator(".activity").last().tap();
    const tours = [
      [],
      ["Colores"],
      ["Nombre"],
      ["Amigos", "¡Suéltalo!"],
      ["Reglas", "Cuando veo…"],
      ["un tiburón"],
      ["Cerrar", "Metas", "Añadir una meta", "veo"],
      ["se cumple todo esto", "Añadir una regla"],
      ["Cuando…, busco…"],
    ];
    for (const taps of tours) {
      for (const name of taps) await tap(page, name);
      await check(taps.at(-1) ?? "body");
    }
    await wall.send("PATCH", "/api/settings", { visitors_locked: true });
    await page.locator("main.locked").waitFor();
    await check("locked");
    assert.deepEqual(findings, []);
  });

  test("the page for drawings meets WCAG AA, with targets of 48 px", async () => {
    const page = await screen("/draw?station=red&language=es");
    const [check, findings] = await auditor(page);
    await page.locator("main.draw").waitFor();
    await check("draw");
    assert.deepEqual(findings, []);
  });

  test("the staff's screens meet WCAG AA, with targets of 48 px", async () => {
    await wall.send("PUT", "/api/presets/Quiet");
    await wall.send("PATCH", "/api/settings", {
      hunting: false,
      removed: ["crab"],
      dials: { sardine: { cohesion: 2 } },
    });
    const page = await screen("/");
    const [check, findings] = await auditor(page);
    await check("lock");
    await unlock(page, wall);
    await check("Today");
    for (const title of ["Turn off a station", "Stay open until", "Restart the wall"]) {
      await big(page, title).tap();
      await check(title);
      await tap(page, "Close");
    }
    const tours = [
      ["Behaviour", "Tuna"],
      ["Save a preset"],
      ["Close", "Tank"],
      ["Species"],
      ["Add a species"],
      ["Close", "Visitors"],
      ["Drawings"],
      ["Screens"],
    ];
    for (const taps of tours) {
      for (const name of taps) await tap(page, name);
      await check(taps.at(-1));
    }

    const status = await wall.get("/api/status");
    Object.assign(status.nodes[1], { state: "down" });
    Object.assign(status.nodes[2], { display_fault: "no OpenGL" });
    Object.assign(status.stations[0], { state: "unplugged", pad: { pc: "node-1", port: "1-2" } });
    status.notices = [true, false].map((serious) => ({
      what: "Something is wrong.",
      advice: "Do this.",
      serious,
    }));
    await page.route("**/api/status", (route) => route.fulfill({ json: status }));
    for (const [name, advice] of [
      ["Health", "Plug it back into node-1, socket 1-2."],
      ["Health", "Cannot draw: no OpenGL"],
      ["Today", "Do this."],
    ]) {
      await tap(page, name);
      await page.getByText(advice).first().waitFor();
      await check(`${name} in trouble`);
    }
    assert.deepEqual(findings, []);
  });
});
