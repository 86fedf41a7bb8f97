// The builder's steps for how a fish thinks.

import { button, iconButton } from "../common/controls.js";
import { h, redrawn } from "../common/dom.js";
import { closeSheets, sheet } from "../common/overlays.js";
import { fish, isUnlocked, room } from "./design.js";
import { instinctSliders } from "./instincts.js";
import { sentence, spell } from "./sentence.js";
import { costOf, phrases, termOf } from "./terms.js";
import { say } from "./words.js";

/** @import { Term } from "./terms.js" */

export const friendsStep = () =>
  instinctSliders(
    [0, 1],
    () => fish().weights,
    (weights) => (fish().weights = weights),
  );

/** @param {Term[]} rules */
const ruleCards = (rules) =>
  rules.filter(isUnlocked).map((rule) =>
    h(
      "div",
      "rule",
      h("p", "sentence", sentence(rule)),
      iconButton("bin", say("remove_rule"), () => rules.splice(rules.indexOf(rule), 1)),
    ),
  );

/** A button for each way in which a rule can begin. @param {Term[]} rules */
function starters(rules) {
  const buttons = phrases("rule").map((phrase) => {
    const rule = termOf("rule", phrase);
    const add = () => {
      rules.push(rule);
      closeSheets();
    };
    const disabled = room().rules < 1 || room().terms < costOf([rule]);
    return (
      isUnlocked(rule) &&
      button("plus", say(`${phrase.id}_start`), add, { class: "button starter", disabled })
    );
  });
  return h("div", "starters", buttons);
}

const fullNotice = () => (room().rules < 1 || room().terms < 1) && h("p", "muted", say("mind_full"));

export const rulesStep = () =>
  redrawn(
    h("div", "stack"),
    () => fish().rules,
    () => [
      h("h2", "", say("rules_title")),
      h("p", "muted", say("rules_hint")),
      ruleCards(fish().rules),
      starters(fish().rules),
      fullNotice(),
    ],
  );

/** @param {{when: Term, rules: Term[]}} goal @param {number} place */
function goalCard(goal, place) {
  const { goals } = fish();

  return h(
    "div",
    "goal stack",
    h(
      "div",
      "rule",
      h("p", "sentence", spell(say("goal"), [goal.when], 0)),
      place > 0 &&
        iconButton("up", say("raise_goal"), () => goals.splice(place - 1, 2, goal, goals[place - 1])),
      iconButton("bin", say("remove_goal"), () => goals.splice(place, 1)),
    ),
    ruleCards(goal.rules),
    button("plus", say("add_rule"), () => sheet(say("add_rule"), say("close"), starters(goal.rules)), {
      class: "button starter",
      disabled: room().rules < 1,
    }),
  );
}

export function goalsStep() {
  function adder() {
    const when = termOf(
      "when",
      phrases("when").find(({ id }) => id === "when_sees"),
    );
    return button("plus", say("add_goal"), () => fish().goals.push({ when, rules: [] }), {
      class: "button starter",
      disabled: room().goals < 1 || room().terms < costOf([when]),
    });
  }
  return redrawn(
    h("div", "stack"),
    () => fish().goals,
    () => [
      h("h2", "", say("goals_title")),
      h("p", "muted", say("goals_hint")),
      fish().goals.map(goalCard),
      adder(),
      fullNotice(),
    ],
  );
}
