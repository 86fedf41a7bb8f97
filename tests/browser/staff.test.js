import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { rig } from "./rig.js";
import { big, boxOf, drag, hold, slider, tap, taps, touch, valueOf } from "./touchscreen.js";
import { until } from "./wall.js";

const speakers = [{ node: "node-1", device: "null", at: [0, 1, 0] }];

describe("the staff page", () => {
  // A museum may choose any text for its code.
  const { wall, screen, staffScreen } = rig({ code: "7aé", excuse: /status of 40[01]/, speakers });

  const settings = (what, holds) => wall.shows(what, "/api/settings", holds);
  const overview = (what, holds) => wall.shows(what, "/api/staff", holds);

  test("the code is typed on the screen, and the page locks when it is left", async () => {
    const page = await screen("/", { clock: true });
    await taps(page, "1", "Unlock");
    await page.getByText("That is not the staff code.").waitFor();
    await taps(page, "7", "8", "Delete", "abc", "a", "#é", "é", "Unlock");
    await page.getByRole("navigation").waitFor();
    assert.equal(
      await page.evaluate(() => localStorage.length + sessionStorage.length + document.cookie.length),
      0,
    );

    await page.clock.fastForward("01:30");
    await big(page, "Restart the wall").tap();
    await page.clock.fastForward("01:30");
    assert.equal(await page.locator("dialog").count(), 1, "a touch puts off the lock");
    await page.clock.fastForward("01:00");
    await page.getByText("Staff only").waitFor();
    assert.equal(await page.locator("dialog, nav").count(), 0);
  });

  test("the large buttons change the wall, and Back to normal undoes them", async () => {
    const page = await staffScreen();
    await big(page, "No hunting").tap();
    await big(page, "Lock visitor controls").tap();
    await big(page, "Turn off a station").tap();
    await page.getByRole("switch", { name: "Green" }).tap();
    await tap(page, "Close");
    await big(page, "Stay open until").tap();
    const suggested = (await page.locator(".time").textContent()).trim();
    await taps(page, "15 minutes later", "Stay open");
    const { hunting, settings: set } = await overview(
      "the hour",
      (all) => all.stay_open_until === suggested.replace(":00", ":15"),
    );
    assert.deepEqual([hunting, set.visitors_locked, set.stations_off], [false, true, { green: true }]);

    await big(page, "Back to normal").tap();
    await page.getByText("Every station is on.").waitFor();
    assert.equal((await wall.get("/api/settings")).visitors_locked, false);
  });

  test("the volume, Mute and the quiet hour", async () => {
    const page = await staffScreen();
    await big(page, "Sound").tap();
    await slider(page, "Volume").press("End");
    await settings("the volume", ({ volume }) => volume === 1);
    await taps(page, "Mute", "Close");
    await page.getByText("Muted.").waitFor();

    await big(page, "Quiet hour").tap();
    const { sound } = await overview("the quiet hour", (all) => all.sound.quiet_until !== null);
    await page.getByText(`On: soft and calm until ${sound.quiet_until}.`).waitFor();
    await tap(page, "Undo: Quiet hour");
    await settings("its end", ({ quiet_until: until, muted }) => until === null && muted);
  });

  test("two screens agree, and a slider never moves under a finger", async () => {
    const pages = [await staffScreen(), await staffScreen()];
    for (const page of pages) await tap(page, "Behaviour");
    const [held, other] = pages.map((page) => slider(page, "Cohesion"));
    const reaches = (control, wanted) =>
      until(
        wanted,
        () => valueOf(control),
        (value) => Math.abs(value - wanted) < 0.05,
      );

    const finger = await hold(held, 0.75);
    await reaches(other, 3);
    await other.press("Home");
    await pages[0].locator(".dial", { has: held }).getByText("0.00").waitFor();
    assert.ok(Math.abs((await valueOf(held)) - 3) < 0.05);
    await finger.lift();
    await reaches(other, 3);

    await tap(pages[1], "Reset Cohesion");
    await reaches(held, 0.6);
    assert.deepEqual((await wall.get("/api/settings")).dials, {});

    const before = await valueOf(slider(pages[0], "Wander"));
    const scrolling = await touch(slider(pages[0], "Wander"));
    await scrolling.move(-50, -200);
    await scrolling.lift();
    await until("the list scroll", () =>
      pages[0].locator(".dials .scroll").evaluate((list) => list.scrollTop),
    );
    assert.equal(await valueOf(slider(pages[0], "Wander")), before, "scrolling changes nothing");
  });

  test("presets are saved, used, undone and removed, and the plot follows", async () => {
    const page = await staffScreen();
    await taps(page, "Behaviour", "Swarm", "Save a preset", "ABC", "Z", "Save");
    await overview("the preset", ({ presets }) => presets.includes("Z"));
    await tap(page, "School");
    await settings("a school", ({ dials }) => !dials.sardine);
    await tap(page, "Z");
    await settings("a swarm", ({ dials }) => dials.sardine?.alignment === 0);
    await tap(page, "Undo: preset Z");
    await settings("the undo", ({ dials }) => !dials.sardine);
    await taps(page, "Remove Z", "Remove");
    await overview("it go", ({ presets }) => presets.length === 0);
    await until("a line", () => page.locator("polyline.rotation").evaluate((line) => line.points.length > 1));
  });

  test("the tank's water and population are set, and fish are sent by the map", async () => {
    const page = await staffScreen();
    await tap(page, "Tank");
    await drag(slider(page, "Light"), -0.05);
    await slider(page, "Current").press("End");
    await slider(page, "Crab").press("ArrowRight");
    await settings(
      "all three",
      ({ water, population }) => water.light === 0 && water.current?.[0] === 0.3 && population.crab === 5,
    );

    const [map, { tank }] = [await boxOf(page.locator(".map svg")), await wall.get("/api/staff")];
    const [sent] = await Promise.all([
      page.waitForResponse("**/api/send"),
      page.touchscreen.tap(map.x + map.width / 4, map.y + map.height * 0.4),
    ]);
    const { species, count, at } = sent.request().postDataJSON();
    assert.deepEqual([sent.status(), species, count], [200, "sardine", 200]);
    assert.ok(at[0] < tank.min[0] / 3 && at[1] > tank.max[1] / 2, `${at} is not at the upper left`);
    await until(
      "four slabs",
      () => page.locator(".slab").count(),
      (slabs) => slabs === 4,
    );

    await tap(page, "Pause");
    await wall.shows("the pause", "/api/status", ({ state }) => state === "paused");
    await taps(page, "Today", "End the pause");
    await wall.shows("it end", "/api/status", ({ state }) => state === "running");
  });

  test("the fish are fed, and the x-ray, the quality and what visitors may build are chosen", async () => {
    const page = await staffScreen();
    const flakes = ({ species }) => species.find(({ name }) => name === "flake").born;
    const before = flakes(await wall.get("/api/status"));
    await taps(page, "Tank", "Feed");
    await wall.shows("more flakes", "/api/status", (status) => flakes(status) > before);

    await taps(page, "Screens", "X-ray");
    await page.getByRole("button", { name: "X-ray", pressed: true }).waitFor();
    await tap(page, "Medium");
    await wall.shows("both", "/api/view", ({ xray, quality }) => xray === 0 && quality === "medium");

    await tap(page, "Visitors");
    await page.getByText("Whole language").tap();
    await settings("the level", ({ unlocked }) => unlocked === "language");
  });

  test("a panel is lined up by touch", async () => {
    const page = await staffScreen();
    await taps(page, "Screens", "Grid", "r1c2");
    await wall.shows("the pattern", "/api/view", ({ pattern }) => pattern === "grid");
    const finger = await touch(page.getByRole("button", { name: "Lower right corner" }));
    await finger.move(-20, -20);
    await finger.lift();
    await taps(page, "Upper left corner", "10 px", "Nudge right");
    await slider(page, "Blue").press("Home");
    const { screens } = await settings(
      "the trim",
      ({ screens }) => screens.r1c2?.white && screens.r1c2.corners?.[0][0] > 0,
    );
    const { corners, white } = screens.r1c2;
    assert.equal(Math.round(corners[0][0] * 1080), 10);
    assert.ok(corners[2].every((share) => share < 0.95));
    assert.deepEqual(white, [1, 1, 0.25]);
    await tap(page, "Reset this screen");
    await settings("it reset", ({ screens }) => !screens.r1c2);
  });

  test("species are added, replaced, removed and put back, and plays are downloaded", async () => {
    const page = await staffScreen();
    await taps(page, "Species", "Add a species");
    const offer = (text) =>
      page
        .locator("input[type=file]")
        .first()
        .setInputFiles({ name: "eel.yaml", mimeType: "text/yaml", buffer: Buffer.from(text) });
    await offer("<b>: eel");
    await tap(page, "Add");
    await page.locator(".fault", { hasText: "<b>" }).waitFor();
    const sardine = readFileSync(new URL("../../models/species/sardine.yaml", import.meta.url), "utf8");
    const eel = sardine.replace("name: sardine", "name: eel");
    await offer(eel);
    await tap(page, "Add");
    await page.getByText("20 in the tank, added by staff").waitFor();
    await tap(page, "Replace eel");
    await offer(eel.replace(/(name: cohesion.*weight:) [\d.]+/, "$1 2.5"));
    await tap(page, "Replace");
    await wall.shows("the new mind", "/api/weights", ({ eel }) => eel.cohesion === 2.5);

    await taps(page, "Remove crab", "Remove");
    await settings("the crab go", ({ removed }) => removed.includes("crab"));
    await tap(page, "Put back crab");
    await settings("it return", ({ removed }) => removed.length === 0);

    const look = { shape: "slim", fins: "neat", pattern: "plain", colours: Array(3).fill("#ffffff") };
    const design = { language: "en", name: [0, 0], look, weights: [0, 0, 0] };
    await wall.send("POST", "/api/visit/fish", { station: "pink", token: "0123456789abcdef", design });
    await tap(page, "Visitors");
    await until("its picture", () => page.locator(".gallery img").evaluate((image) => image.naturalWidth));
    await taps(page, "Remove Captain Bubble", "Remove");
    await overview("it go", ({ designs }) => designs.length === 0);
    const [download] = await Promise.all([page.waitForEvent("download"), tap(page, "Download all as CSV")]);
    assert.match(readFileSync(await download.path(), "utf8"), /^day,station.*\n[\d-]+,pink,0,0,1\n$/);
  });
});
