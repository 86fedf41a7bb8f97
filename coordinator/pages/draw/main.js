// The page at which a coloured sheet is set swimming: laid under a camera, or photographed.

import { button } from "../common/controls.js";
import { h, rebuildOnChange } from "../common/dom.js";
import { icon } from "../common/icons.js";
import { whenIdle } from "../common/kiosk.js";
import { lockedScreen, unknownStationScreen } from "../visit/home.js";
import { drawFish } from "../visit/sketch.js";
import { languageChooser, openStationPage } from "../visit/station-page.js";
import { isLocked, isStationUnknown, wall } from "../visit/wall.js";
import { formatNumber, language, say, setLanguage } from "../visit/words.js";
import { hasCamera, video, watchCamera } from "./camera.js";
import { forgetOutcome, outcome, sendCameraFrame, sendPhotograph } from "./outcome.js";

/** @import { IconName } from "../common/icons.js" */

/** The page starts afresh after this long without a touch. */
const IDLE_MS = 45_000;

/** With a camera, the page has no button that opens the PC's files. */
const usesCamera = new URLSearchParams(location.search).has("camera");

/** @type {Record<string, [IconName, string]>} The icon and the tone of each message that is not a refusal. */
const LOOKS = {
  lay: ["palette", ""],
  photograph: ["palette", ""],
  reading: ["eye", "busy"],
  swimming: ["fish", "good"],
  already: ["fish", "good"],
  waiting: ["clock", "good"],
  pending: ["clock", "good"],
};

const isTaking = () => wall.choices.drawings.enabled && !isLocked() && !isStationUnknown();

/** The key of the message on show, after `draw_`. */
function message() {
  if (usesCamera && hasCamera() === false) return "no_camera";
  return outcome() ?? (usesCamera ? "lay" : "photograph");
}

/** Such as "7 days" or "12 hours". */
function keptFor() {
  const days = wall.choices.drawings.keep_days;
  const [count, unit] = days >= 1 ? [days, "day"] : [days * 24, "hour"];
  return formatNumber(count, { style: "unit", unit, unitDisplay: "long", maximumSignificantDigits: 3 });
}

function photographButton() {
  const input = h("input", {
    type: "file",
    accept: "image/jpeg,image/png",
    hidden: true,
    onchange: () => {
      const [file] = input.files ?? [];
      if (file) sendPhotograph(file);
      input.value = "";
    },
  });
  const more = { class: "button large primary", disabled: () => outcome() === "reading" };
  return [input, button("upload", say("draw_choose"), () => input.click(), more)];
}

function sheetPicture() {
  const colours = /** @type {[string, string, string]} */ (["#ff5d8f", "#ffd23f", "#38b6ff"]);
  return h("div", "paper", drawFish({ shape: "round", fins: "streamers", pattern: "bars", colours }));
}

function drawingScreen() {
  const look = () => LOOKS[message()] ?? ["warning", "warn"];
  const words = rebuildOnChange(
    h("div", { class: () => `message ${look()[1]}`, role: "status" }),
    message,
    () => [
      h("span", "emblem", icon(look()[0])),
      h("h1", "", say(`draw_${message()}`)),
      h("p", "muted", say(`draw_${message()}_hint`)),
    ],
  );
  const privacy = h("p", "muted privacy", say("draw_privacy").replace("{1}", keptFor()));
  // A video stops when it leaves the page, as it does for a change of language.
  if (usesCamera) queueMicrotask(() => video.play().catch(() => {}));
  return [
    h("div", "view", usesCamera ? video : sheetPicture()),
    h("div", "card words", words, !usesCamera && photographButton(), privacy),
  ];
}

function frame() {
  document.documentElement.lang = language();
  document.title = say("draw_title");
  const [name, build] = isStationUnknown()
    ? ["unknown", unknownStationScreen]
    : isTaking()
      ? ["draw", drawingScreen]
      : ["locked", lockedScreen];
  return [h("header", "", h("h2", "", say("draw_title")), languageChooser()), h("main", name, build())];
}

openStationPage(() => {
  if (usesCamera) watchCamera(isTaking, sendCameraFrame);
  whenIdle(IDLE_MS, () => {
    setLanguage();
    if (!usesCamera) forgetOutcome();
  });
  return rebuildOnChange(h("div", "page"), () => [isTaking(), language(), wall.choicesVersion], frame);
});
