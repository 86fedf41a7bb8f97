// The visitors' page: which screen is on show, and the frame round it.

import { button, choice } from "../common/controls.js";
import { h, live, redrawn } from "../common/dom.js";
import { stopBrowserGestures, whenIdle } from "../common/kiosk.js";
import { closeSheets, cutOffNotice } from "../common/overlays.js";
import { keepInTouch } from "../common/poll.js";
import { accent } from "./accent.js";
import { buildScreen } from "./build.js";
import { forgetFish } from "./design.js";
import { homeScreen, lockedScreen } from "./home.js";
import { schoolScreen } from "./school.js";
import { isLocked, station, sync, wall } from "./wall.js";
import { language, say, speak } from "./words.js";

/** Long enough to stand back and watch what the fish do. */
const IDLE_MS = 90_000;

const SCREENS = {
  home: () => homeScreen((screen) => (chosen = screen)),
  school: schoolScreen,
  build: buildScreen,
  locked: lockedScreen,
};

/** @type {keyof typeof SCREENS} */
let chosen = "home";
const screen = () => (isLocked() ? "locked" : chosen);

function frame() {
  const languages = choice({
    label: say("choose_language"),
    options: Object.keys(wall.choices.words),
    chosen: language,
    choose: speak,
    show: (code) => h("span", { lang: code }, wall.choices.words[code].text.language),
    look: "segments",
  });
  const title = { home: "", locked: "", school: say("school_title"), build: say("build_title") }[screen()];
  const back = title && [button("home", say("home"), () => (chosen = "home")), h("h1", "", title)];
  return [h("header", "", back, languages), h("main", screen(), SCREENS[screen()]())];
}

function open() {
  const page = redrawn(
    h("div", "page"),
    () => [screen(), language(), wall.edition, wall.visit.unlocked],
    () => {
      closeSheets();
      document.documentElement.lang = language();
      document.title = say("welcome");
      return frame();
    },
  );
  live(page, () =>
    document.documentElement.style.setProperty("--accent", accent(station()?.colour ?? "#62e6d8")),
  );
  document.body.append(
    page,
    cutOffNotice(() => say("reconnecting")),
  );
  whenIdle(IDLE_MS, () => {
    chosen = "home";
    speak();
    forgetFish();
  });
}

stopBrowserGestures();
keepInTouch(async () => {
  await sync();
  if (!document.body.firstElementChild) open();
});
