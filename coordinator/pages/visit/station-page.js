// What the pages at a station share: the choice of language, the station's colour, and following the wall.

import { choiceGroup } from "../common/controls.js";
import { h, onRefresh } from "../common/dom.js";
import { guardAgainstDoubleTaps, stopBrowserGestures } from "../common/kiosk.js";
import { disconnectedNotice } from "../common/overlays.js";
import { pollForever } from "../common/poll.js";
import { accentColour } from "./accent.js";
import { reportTouches } from "./touches.js";
import { readWall, station, wall } from "./wall.js";
import { language, say, setLanguage } from "./words.js";

export const languageChooser = () =>
  choiceGroup({
    label: say("choose_language"),
    options: Object.keys(wall.choices.words),
    chosen: language,
    choose: setLanguage,
    show: (code) => h("span", { lang: code }, wall.choices.words[code].text.language),
    className: "segments",
  });

/** Shows the page that `build` gives, once the wall has answered. @param {() => Element} build */
export function openStationPage(build) {
  function open() {
    const page = onRefresh(build(), () =>
      document.documentElement.style.setProperty("--accent", accentColour(station()?.colour ?? "#62e6d8")),
    );
    document.body.append(
      page,
      disconnectedNotice(() => say("reconnecting")),
    );
    reportTouches();
  }
  stopBrowserGestures();
  guardAgainstDoubleTaps();
  pollForever(async () => {
    await readWall();
    if (!document.body.firstElementChild) open();
  });
}
