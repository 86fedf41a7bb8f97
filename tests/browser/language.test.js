// The words file and the page's grammar, against each other and against the wall.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { describe, test } from "node:test";
import { grammar } from "../../coordinator/pages/visit/grammar.js";
import { rig } from "./rig.js";
import { until } from "./wall.js";

describe("words and grammar", () => {
  const { wall, screen } = rig();

  const PAGES = new URL("../../coordinator/pages/", import.meta.url);
  const files = readdirSync(PAGES, { recursive: true }).filter((file) =>
    statSync(new URL(file, PAGES)).isFile(),
  );
  const source = (file) => readFileSync(new URL(file, PAGES), "utf8");
  /** The keys of the words that the wall itself shows. */
  const ON_THE_WALL = /^(title|label|fact|invite|remark|changed|emerged|pad|show|line_up)(_|$)/;
  const slotsIn = (text) => (text.match(/\{\d\}/g) ?? []).sort();

  test("the binary serves every file of the pages as it is now", async () => {
    for (const file of files)
      assert.ok((await (await wall.send("GET", `/${file}`)).text()) === source(file), `${file} differs`);
  });

  test("each language has every word that the page uses, and no other", async () => {
    const choices = await wall.get("/api/visit/choices");
    const phrases = Object.values(grammar(choices))
      .flat()
      .filter(({ amount }) => !amount);
    const code = files
      .filter((file) => /^(visit|draw)\//.test(file))
      .map(source)
      .join("");
    const each = (prefix, names, suffixes = [""]) =>
      names.flatMap((name) => suffixes.map((suffix) => prefix + name + suffix));
    const drawingMessages = [
      ...["lay", "photograph", "reading", "no_camera", "no_answer", "busy"],
      ...["swimming", "already", "waiting", "pending", "erased"],
      ...["no_sheet", "blank", "blurred", "unknown_animal", "broken", "unfinished", "too_large"],
    ];
    const used = new Set([
      "language",
      ...[...code.matchAll(/\bsay\("(\w+)"/g)].map(([, key]) => key),
      ...phrases.flatMap(({ id, list }) => [id, list ?? id, id.startsWith("rule_") ? `${id}_start` : id]),
      ...each("draw_", drawingMessages, ["", "_hint"]),
      ...each("shape_", choices.shapes),
      ...each("fins_", choices.fins),
      ...each("pattern_", choices.patterns),
      ...each("step_", ["body", "colours", "name", "friends", "rules", "goals"]),
      ...each("emerging_", ["school", "mill", "swarm", "scatter"], ["", "_hint"]),
      ...each("", ["separation", "alignment", "cohesion"], ["", "_less", "_more"]),
    ]);
    const { en, es } = choices.words;
    assert.deepEqual(Object.keys(es.text), Object.keys(en.text));
    assert.deepEqual(
      [...used].filter((key) => !en.text[key] || !es.text[key]),
      [],
    );
    assert.deepEqual(
      Object.keys(en.text).filter(
        (key) => !used.has(key) && !/^(species|tag|sheet)_/.test(key) && !ON_THE_WALL.test(key),
      ),
      [],
    );
    for (const { id, slots = [], list } of phrases) {
      const wanted = list ? [] : slots.map((_, place) => `{${place + 1}}`);
      assert.deepEqual([slotsIn(en.text[id]), slotsIn(es.text[id])], [wanted, wanted], id);
    }
  });

  /** In the page: for each phrase, the simplest rule that uses it, with what the page thinks that it costs. */
  async function everyRule() {
    const { costOf, jsonOf, phrases, termOf } = await import("/visit/terms.js");
    const [rules, seen] = [[], new Set()];
    function explore(kind, inRule) {
      if (seen.has(kind)) return;
      seen.add(kind);
      for (const phrase of phrases(kind)) {
        const term = termOf(kind, phrase);
        rules.push(inRule(term));
        phrase.slots?.forEach((slot, place) =>
          explore(slot, (part) => inRule({ ...term, parts: term.parts.with(place, part) })),
        );
      }
    }
    explore("rule", (rule) => rule);
    return rules.map((rule) => ({ json: jsonOf(rule), cost: costOf([rule]) }));
  }

  test("the wall accepts every phrase, and counts its cost as the page does", async () => {
    const page = await screen("/visit");
    await page.locator(".activities").waitFor();
    const [rules, { limits }] = [await page.evaluate(everyRule), await wall.get("/api/visit/choices")];
    assert.ok(rules.length > 150);

    let number;
    async function offer(batch, spare) {
      // Each point of a path costs one, which fills the design to its limit.
      const points = limits.terms + spare - batch.reduce((sum, { cost }) => sum + cost, 0);
      const filler = { name: "", steer: { follow_path: Array(points).fill([0.5, 0.5, 0.5]) } };
      const look = { shape: "slim", fins: "neat", pattern: "plain", colours: Array(3).fill("#ffffff") };
      const design = {
        language: "en",
        name: [0, 0],
        look,
        weights: [0, 0, 0],
        rules: [...batch.map(({ json }) => json), filler],
      };
      const body = JSON.stringify({ token: "0123456789abcdef", number, design });
      const post = () => fetch(`${wall.origin}/api/visit/fish`, { method: "POST", body });
      const answer = await (await until("a turn", post, ({ status }) => status !== 429)).json();
      number ??= answer.number;
      return answer.error;
    }

    while (rules.length > 0) {
      const batch = rules.splice(0, limits.rules - 1);
      assert.equal(await offer(batch, 0), undefined);
      assert.match(await offer(batch, 1), /predicates and conditions/);
    }
  });
});
