// The visitors' page: which screen is on show, and the frame round it.

import { button } from "../common/controls.js";
import { h, rebuildOnChange } from "../common/dom.js";
import { whenIdle } from "../common/kiosk.js";
import { closeSheets } from "../common/overlays.js";
import { buildScreen } from "./build.js";
import { forgetFish, forgetFishIfSent } from "./design.js";
import { homeScreen, lockedScreen, unknownStationScreen } from "./home.js";
import { schoolScreen } from "./school.js";
import { languageChooser, openStationPage } from "./station-page.js";
import { isLocked, isStationUnknown, wall } from "./wall.js";
import { language, say, setLanguage } from "./words.js";

/** The page starts afresh after this long without a touch, which leaves time to stand back and watch. */
const IDLE_MS = 90_000;

const SCREENS = {
  home: () => homeScreen((screen) => (chosen = screen)),
  school: schoolScreen,
  build: buildScreen,
  locked: lockedScreen,
  unknown: unknownStationScreen,
};

/** @type {keyof typeof SCREENS} */
let chosen = "home";

function screen() {
  if (isStationUnknown()) return "unknown";
  if (isLocked()) return "locked";
  return chosen === "school" && wall.visit.emerging === null ? "home" : chosen;
}

/** A fish that has been set free is finished with, so that the next visitor does not change it. */
function goHome() {
  chosen = "home";
  forgetFishIfSent();
}

function frame() {
  const title = { home: "", locked: "", unknown: "", school: say("school_title"), build: say("build_title") }[
    screen()
  ];
  const back = title && [button("home", say("home"), goHome), h("h1", "", title)];
  return [h("header", "", back, languageChooser()), h("main", screen(), SCREENS[screen()]())];
}

openStationPage(() => {
  whenIdle(IDLE_MS, () => {
    chosen = "home";
    setLanguage();
    forgetFish();
  });
  return rebuildOnChange(
    h("div", "page"),
    () => [screen(), language(), wall.choicesVersion, wall.visit.unlocked],
    () => {
      closeSheets();
      document.documentElement.lang = language();
      document.title = say("welcome");
      return frame();
    },
  );
});
