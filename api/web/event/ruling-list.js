// Rulings as a list, newest first.

import { empty } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { outcome, verdictTitle } from "../components/verdict.js";
import { fill, h } from "../lib/dom.js";
import { tr, trc } from "../lib/words.js";
import { foldActions } from "./folds.js";
import { showPages } from "./history.js";
import { connectionNotice, signer, timeOfDay } from "./parts.js";

const GLYPHS = { match: "check", no_match: "cross", retake: "retake" };

export function renderRulings(root, route, feed) {
  route.setTitle(tr("Rulings"), { back: `${feed.address}/more` });
  const list = h("div.stack");
  const anywhere =
    feed.mayJudge(null) &&
    h("section.panel.stack", h("h2", tr("Judge a fold at no table")), foldActions(feed, {}));
  fill(root, connectionNotice(feed, route.signal), list, anywhere);
  return showPages(list, route, feed, {
    path: `${feed.path}/rulings`,
    key: (ruling) => ruling.id,
    draw: (rulings) =>
      rulings.length
        ? h("div.panel.flush", rulingList(feed, rulings, { where: true }))
        : empty(tr("No ruling yet"), tr("Open a table to judge a fold there.")),
  });
}

export function wordTitle(word) {
  const verdict = { ...word.details, ...word };
  return outcome(verdict) === "retake" ? tr("No verdict") : verdictTitle(verdict);
}

export function whereOf(feed, { round, table }) {
  const label = feed.table(round, table)?.label ?? tr("Table {table}", { table });
  return table
    ? `${feed.event.rounds[round - 1]?.name ?? trc("event", "Round {number}", { number: round })}, ${label.toLowerCase()}`
    : null;
}

export function rulingList(feed, rulings, { where = false } = {}) {
  function row(ruling) {
    const word = ruling.words.at(-1);
    const facts = [
      where && whereOf(feed, ruling),
      ruling.player && feed.name(ruling.player),
      signer(word.judge),
      timeOfDay(word.time),
    ];
    const changed = ruling.words.some(({ why }) => why) && [
      " ",
      h("span.badge.warn", word.by === "eye" ? tr("Overruled") : tr("Corrected")),
    ];
    return h(
      "li",
      h(
        "a.link-row",
        { href: `${feed.address}/ruling/${ruling.id}`, dataset: { outcome: word.verdict } },
        glyph(GLYPHS[word.verdict]),
        h(
          "span.grow",
          h("strong", wordTitle(word), changed),
          h("span.muted.small", facts.filter(Boolean).join(" · ")),
        ),
        glyph("next"),
      ),
    );
  }
  return h("ul.link-list", rulings.map(row));
}
