// A deck's report: what it asks for, which cards overlap, and people's times beside the score.

import { button } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { cardPicture, entryPicture, facePicture } from "../components/pictures.js";
import { api, download } from "../lib/api.js";
import { h, percent, useStyles } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { decimal, tr, trn } from "../lib/words.js";

/** @type {Record<string, string>} */
const LABELS = { easy: tr("Easy"), medium: tr("Medium"), hard: tr("Hard"), tuck: tr("Tuck") };

/**
 * Resolves to the cards with rewards from their times, if those are asked for.
 * @param {any} carpet
 * @param {{text: string, name?: string}} deck
 * @returns {Promise<object[] | undefined>}
 */
export async function showReport(carpet, deck) {
  const asked = { carpet: carpet.name, deck: deck.text };
  const [report] = await Promise.all([
    api.post("/v1/cards/report", asked),
    useStyles(import.meta.url, "deck-report.css"),
  ]);
  const print = () =>
    download("/v1/print", {
      body: { ...asked, what: "report", title: deck.name, paper: usualPaper() },
    });
  /** @param {Record<string, number>} counts @returns {[unknown, number][]} */
  const named = (counts) => Object.entries(counts).map(([key, n]) => [LABELS[key] ?? key, n]);
  /** @param {Record<string, number>} counts @param {string} spelled @returns {[unknown, number][]} */
  const pictured = (counts, spelled) =>
    Object.entries(counts).map(([name, count]) => {
      const entry = spelled.replace("*", () => name);
      return [entryPicture(carpet, Object.hasOwn(carpet.pictures, entry) ? entry : name), count];
    });
  return sheet(tr("Report"), (/** @type {(cards: object[]) => void} */ close) => [
    carpet.colors.length > 0 && chart(tr("Colors asked"), pictured(report.colors, "* ?")),
    chart(tr("Symbols asked"), [
      ...pictured(report.symbols, "? *"),
      [entryPicture(carpet, "?"), report.wild],
    ]),
    h(
      "div.report-charts",
      chart(tr("Entries on a card"), named(report.sizes)),
      chart(tr("Fewest folds"), named(report.folds)),
      chart(tr("Difficulty"), named(report.scores)),
      chart(tr("Levels"), named(report.levels)),
    ),
    h("h3", tr("Difficulty and people's times")),
    h("p.muted", report.remark),
    report.timings.length > 0 && timeTable(carpet, report.timings),
    report.rewarded &&
      button(tr("Take the rewards from these times"), () => close(report.rewarded.cards), {
        icon: "cloud",
      }),
    h("h3", tr("Overlapping cards")),
    h(
      "p.muted",
      report.overlap_count
        ? tr("Pairs of cards that one face meets: {count}.", { count: report.overlap_count })
        : tr("No face meets two cards."),
    ),
    report.overlaps.map((/** @type {any} */ { cards, face }) =>
      h(
        "div.report-overlap",
        cards.map((/** @type {any} */ { card }) => cardPicture(carpet, card, { small: true })),
        h("div.stack.tight", h("span.muted.small", tr("Meets both")), facePicture(carpet, face)),
      ),
    ),
    button(tr("Print the report"), print, { icon: "print" }),
  ]);
}

/** @param {string} title @param {[unknown, number][]} bars */
function chart(title, bars) {
  const tallest = Math.max(1, ...bars.map(([, count]) => count));
  const bar = (/** @type {[unknown, number]} */ [label, count]) =>
    h(
      "li",
      h("span.report-label", label),
      h("span.report-bar", h("b", { style: { height: percent(count / tallest) } }, h("i", count))),
    );
  return h("section", h("h3", title), h("ul.report-chart", bars.map(bar)));
}

/** @param {any} carpet @param {any[]} timings */
function timeTable(carpet, timings) {
  const longest = Math.max(...timings.map(({ seconds }) => seconds));
  const row = (/** @type {any} */ { card, difficulty, seconds, times }) =>
    h(
      "li",
      cardPicture(carpet, card, { small: true }),
      h(
        "div.grow.stack.tight",
        h("strong", tr("Difficulty {score}", { score: decimal(difficulty) })),
        h("progress", { value: seconds / longest, "aria-hidden": true }),
        h(
          "span.muted.small",
          trn("{seconds} s, from {count} time", "{seconds} s, the median of {count} times", times, {
            seconds: decimal(seconds),
          }),
        ),
      ),
    );
  return h("ul.list", timings.map(row));
}
