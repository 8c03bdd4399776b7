// The time trial: opening it, its live leaderboard, and choosing whom to time.

import { button, empty, field, select, stepper, toggle } from "../components/controls.js";
import { ask, sheet } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { tr, trn } from "../lib/words.js";
import { deckChoices } from "./deal.js";
import { byDivision, connectionNotice, findable, medal, named } from "./parts.js";

/** @import {Close, Feed, Player, Route, Trial, TrialLine} from "./shapes.js" */

const USUAL = { cards: 3, seconds: 120 };

/** As on a stopwatch: "1:07.3". @param {number} milliseconds */
export function clockTime(milliseconds) {
  const tenths = Math.floor(milliseconds / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}

/** Each card's time; "–" was not folded in time. @param {TrialLine} line */
export function splits({ attempts }) {
  const made = attempts.flatMap((one) =>
    one ? [one.milliseconds ? clockTime(one.milliseconds) : "–"] : [],
  );
  const left = attempts.length - made.length;
  return [...made, ...(left ? [tr("{left} to go", { left })] : [])].join(" · ");
}

/** @param {HTMLElement} root @param {Route} route @param {Feed} feed */
export async function renderTrial(root, route, feed) {
  route.setTitle(tr("Time trial"), { back: feed.address });
  const opening = feed.isOrganizer
    ? await openingForm(feed)
    : empty(tr("No time trial"), tr("The organizer has not opened one."));
  const [top, bottom] = [h("div.stack"), h("div.stack")];
  const waiting = findable({
    label: tr("Find a player to time"),
    words: (/** @type {Player} */ player) => player.label,
    draw: (/** @type {Player[]} */ players) =>
      h(
        "div.row",
        players.map(({ id, label }) =>
          h("a.button.chip", { href: `${feed.address}/timing/${id}` }, named(label)),
        ),
      ),
  });
  const timing = h("section.panel.stack", h("h2", tr("Whom do you time?")), waiting);
  feed.watch(route.signal, () => {
    const { trial, players } = feed.event;
    const done = new Set(
      trial?.leaderboard.filter((line) => line.attempts.every(Boolean)).map((line) => line.player),
    );
    const open = players.filter(({ id, playing }) => playing && !done.has(id));
    waiting.show(open.sort((one, other) => one.label.localeCompare(other.label)));
    timing.hidden = !trial || trial.closed || !feed.isJudge || !open.length;
    if (!trial) return (fill(bottom), opening.parentNode || fill(top, opening));
    const terms = [
      trn("{count} card, no Djinn.", "{count} cards, no Djinn.", trial.card_count),
      trn(
        "A card that is not folded within {count} second costs that long.",
        "A card that is not folded within {count} seconds costs that long.",
        trial.limit_seconds,
      ),
      trial.seeds_round_1 ? tr("It seeds round 1.") : "",
    ].join(" ");
    fill(top, h("p.muted", terms));
    fill(bottom, leaderboard(feed, trial), feed.isOrganizer && endings(feed, trial));
  });
  fill(root, connectionNotice(feed, route.signal), top, timing, bottom);
}

/** @param {Feed} feed */
async function openingForm(feed) {
  const count = stepper({
    label: tr("Cards for each player"),
    min: 1,
    max: 12,
    value: USUAL.cards,
  });
  const limit = stepper({
    label: tr("Seconds for a card"),
    min: 1,
    max: 3600,
    value: USUAL.seconds,
  });
  const seeds = toggle(tr("It seeds round 1"), !feed.event.rounds.length);
  const choices = await deckChoices(feed);
  const deck = select(choices, choices[0][0]);
  function open() {
    const terms = { count: count.value, limit_seconds: limit.value, seeds_round_1: seeds.value };
    return feed.change(
      "/trial",
      { ...terms, ...deck.value },
      { done: tr("The time trial is open") },
    );
  }
  return h(
    "section.panel.stack",
    h(
      "p.muted",
      tr(
        "Everybody folds the same cards against the clock, one player to a judge's phone. " +
          "Its camera stops the clock on a match.",
      ),
    ),
    count,
    limit,
    choices.length > 1 && field(tr("Draw from"), deck),
    !feed.event.rounds.length && seeds,
    button(tr("Open the time trial"), open, { kind: "primary", big: true, icon: "clock" }),
  );
}

/** @param {Feed} feed @param {Trial} trial */
export function leaderboard(feed, trial) {
  if (!trial.leaderboard.length)
    return empty(tr("No time yet"), tr("The leaderboard follows live."));
  /** @param {TrialLine} line */
  const row = (line) =>
    h(
      "li",
      medal(line.rank),
      h("div.grow", h("strong", named(feed.name(line.player))), h("div.muted.small", splits(line))),
      h("strong.num", clockTime(line.milliseconds)),
      feed.isJudge &&
        button(null, () => showAttempts(feed, line), {
          kind: "quiet",
          icon: "more",
          "aria-label": tr("Times of {name}", { name: feed.name(line.player) }),
        }),
    );
  return byDivision(feed, trial.leaderboard).map(
    (/** @type {[string, TrialLine[]]} */ [title, lines]) =>
      h(
        "section.panel.stack.tight",
        h("h2", title || tr("Leaderboard")),
        h("ol.list.leaderboard", lines.map(row)),
      ),
  );
}

/** @param {Feed} feed @param {TrialLine} line */
async function showAttempts(feed, { player, attempts }) {
  const entry = await sheet(feed.name(player), (/** @type {Close<number>} */ close) =>
    h(
      "ul.list",
      attempts.map(
        (made, index) =>
          made &&
          h(
            "li",
            h(
              "span.grow",
              tr("Card {card}: {time}", {
                card: index + 1,
                time: made.milliseconds ? clockTime(made.milliseconds) : tr("not in time"),
              }),
            ),
            made.photo &&
              h(
                "a.button.quiet",
                { href: `${feed.path}/trial/times/${player}/${index + 1}/photo`, target: "_blank" },
                glyph("camera"),
                tr("Photo"),
              ),
            button(tr("Undo"), () => close(made.entry), { kind: "quiet" }),
          ),
      ),
    ),
  );
  if (entry) await feed.undo(entry);
}

/** @param {Feed} feed @param {Trial} trial */
function endings(feed, trial) {
  const { stage } = feed.event;
  const close = () => feed.change("/trial/close", {}, { done: tr("The time trial is closed") });
  async function finish() {
    const text = tr("No round is played, and the fastest wins. You can undo this.");
    if (!(await ask(tr("End the event?"), text, { yes: tr("End it") }))) return;
    await feed.change("/finish", {}, { done: tr("The event is over") });
    go(feed.address);
  }
  return h(
    "div.actions",
    !trial.closed && button(tr("Close the trial"), close, { icon: "clock" }),
    stage === "registration" &&
      trial.leaderboard.length > 0 &&
      button(tr("End the event"), finish, { icon: "flag" }),
  );
}
