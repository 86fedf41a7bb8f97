// The staff page: the lock, and the frame round its screens.

import { button } from "../common/controls.js";
import { h, rebuildOnChange } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { ONCE_A_DOUBLE_TAP, guardAgainstDoubleTaps, stopBrowserGestures, whenIdle } from "../common/kiosk.js";
import { disconnectedNotice } from "../common/overlays.js";
import { isDisconnected, pollForever } from "../common/poll.js";
import { behaviourScreen } from "./behaviour.js";
import { drawingsScreen } from "./drawings.js";
import { healthScreen } from "./health.js";
import { lockScreen } from "./lock-screen.js";
import { screensScreen } from "./screens.js";
import { isLiningUp } from "./sensors.js";
import { lessonStep, showsScreen } from "./shows.js";
import { speciesScreen } from "./species.js";
import { tankScreen } from "./tank.js";
import { todayScreen } from "./today.js";
import { delayNote, wallSummary } from "./summary.js";
import { visitorsScreen } from "./visitors.js";
import { change, isUnlocked, lock, readWall, wall } from "./wall.js";

const IDLE_MS = 120_000;
/** A guide may talk for this long at one step of a lesson. */
const IDLE_IN_A_LESSON_MS = 600_000;

const SCREENS = /** @type {const} */ ([
  { name: "Today", icon: "home", build: todayScreen, changesTank: false },
  { name: "Shows", icon: "play", build: showsScreen, changesTank: true },
  { name: "Behaviour", icon: "sliders", build: behaviourScreen, changesTank: true },
  { name: "Tank", icon: "waves", build: tankScreen, changesTank: true },
  { name: "Species", icon: "fish", build: speciesScreen, changesTank: true },
  { name: "Visitors", icon: "people", build: visitorsScreen, changesTank: true },
  { name: "Drawings", icon: "palette", build: drawingsScreen, changesTank: false },
  { name: "Health", icon: "pulse", build: healthScreen, changesTank: false },
  { name: "Screens", icon: "screen", build: screensScreen, changesTank: false },
]);

/** Undo names the action that it would take back. The wall refuses if there has been another since. */
function undoButton() {
  const last = () => wall.staff.last_action;
  return button(
    "undo",
    () => (last() ? `Undo: ${last()?.name}` : "Undo"),
    () => change("POST", `/api/undo/${last()?.number}`),
    { class: "button undo", disabled: () => !last(), ...ONCE_A_DOUBLE_TAP },
  );
}

function frame() {
  let shown = 0;
  const tabs = SCREENS.map((screen, index) =>
    h(
      "button",
      { "aria-current": () => (shown === index ? "page" : null), onclick: () => (shown = index) },
      icon(screen.icon),
      screen.name,
    ),
  );
  const header = h(
    "header",
    "",
    h("h1", "", () => SCREENS[shown].name),
    h("p", { class: "delay-note", hidden: () => !SCREENS[shown].changesTank || isDisconnected() }, delayNote),
    h(
      "p",
      { class: () => `badge ${wallSummary().tone}`, hidden: () => shown === 0 },
      () => wallSummary().headline,
    ),
    undoButton(),
    button("lock", "Lock", lock),
  );
  return h(
    "div",
    "frame",
    h("nav", "", tabs),
    header,
    rebuildOnChange(
      h("main"),
      () => shown,
      () => SCREENS[shown].build(),
    ),
  );
}

/** How often the page has been left idle. Each time rebuilds the keypad, which clears a half-typed code. */
let idleCount = 0;

function lockForIdleness() {
  lock();
  idleCount += 1;
}

stopBrowserGestures();
guardAgainstDoubleTaps();
document.body.append(
  rebuildOnChange(
    h("div", "page"),
    () => [isUnlocked(), idleCount],
    () => (isUnlocked() ? frame() : lockScreen()),
  ),
  disconnectedNotice(() => "Reconnecting to the wall. This page will carry on by itself."),
);
whenIdle(IDLE_MS, () => lessonStep() || isLiningUp() || lockForIdleness());
whenIdle(IDLE_IN_A_LESSON_MS, lockForIdleness);
pollForever(readWall);
