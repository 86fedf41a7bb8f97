// The staff page: the lock, and the frame round its screens.

import { button } from "../common/controls.js";
import { h, redrawn } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { stopBrowserGestures, whenIdle } from "../common/kiosk.js";
import { cutOffNotice } from "../common/overlays.js";
import { keepInTouch } from "../common/poll.js";
import { behaviourScreen } from "./behaviour.js";
import { healthScreen } from "./health.js";
import { lockScreen } from "./lock-screen.js";
import { screensScreen } from "./screens.js";
import { speciesScreen } from "./species.js";
import { tankScreen } from "./tank.js";
import { todayScreen } from "./today.js";
import { verdict } from "./verdict.js";
import { visitorsScreen } from "./visitors.js";
import { change, isUnlocked, lock, sync, wall } from "./wall.js";

const IDLE_MS = 120_000;

const SCREENS = /** @type {const} */ ([
  { name: "Today", icon: "home", build: todayScreen },
  { name: "Behaviour", icon: "sliders", build: behaviourScreen },
  { name: "Tank", icon: "waves", build: tankScreen },
  { name: "Species", icon: "fish", build: speciesScreen },
  { name: "Visitors", icon: "people", build: visitorsScreen },
  { name: "Health", icon: "pulse", build: healthScreen },
  { name: "Screens", icon: "screen", build: screensScreen },
]);

function frame() {
  let shown = 0;
  const tabs = SCREENS.map((screen, place) =>
    h(
      "button",
      { "aria-current": () => (shown === place ? "page" : null), onclick: () => (shown = place) },
      icon(screen.icon),
      screen.name,
    ),
  );
  const header = h(
    "header",
    "",
    h("h1", "", () => SCREENS[shown].name),
    h("p", { class: () => `badge ${verdict().tone}`, hidden: () => shown === 0 }, () => verdict().headline),
    button("undo", "Undo", () => change("POST", "/api/undo", undefined, "Undone."), {
      disabled: () => !wall.staff.can_undo,
    }),
    button("lock", "Lock", lock),
  );
  return h(
    "div",
    "frame",
    h("nav", "", tabs),
    header,
    redrawn(
      h("main"),
      () => shown,
      () => SCREENS[shown].build(),
    ),
  );
}

/** Counts the times that the page has been left, so that half a code is not there for the next person. */
let left = 0;

stopBrowserGestures();
document.body.append(
  redrawn(
    h("div", "page"),
    () => [isUnlocked(), left],
    () => (isUnlocked() ? frame() : lockScreen()),
  ),
  cutOffNotice(() => "Reconnecting to the wall. This page will carry on by itself."),
);
whenIdle(IDLE_MS, () => {
  lock();
  left += 1;
});
keepInTouch(sync);
