// Practice: solo against the clock, with hints. The server deals and scores; the page keeps the
// turns and the clock, so that a reload goes on with the same card.

import { photoButton } from "../components/camera.js";
import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { countdown } from "../components/countdown.js";
import { button, notice, whileBusy } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { judgeFold } from "../components/judging.js";
import { lessonPlayer, resumeLesson, showLesson } from "../components/lesson.js";
import { cardPicture } from "../components/pictures.js";
import { api } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { carpetDraft, carpetKey } from "../lib/drafts.js";
import { play } from "../lib/sound.js";
import { recall, remember } from "../lib/store.js";
import { tr, trn } from "../lib/words.js";

const pointsText = (points) => trn("{count} point", "{count} points", points);
const bestText = (best) => trn("Your best: {count} point", "Your best: {count} points", best);

export async function render(root, route) {
  route.setTitle(tr("Practice"));
  const carpet = await loadCarpet();
  const bestKey = carpetKey("practice", carpet);
  const kept = carpetDraft("practice-run", carpet);
  const run = { carpet, root, signal: route.signal, bestKey, kept };
  keepAwake(route.signal);
  const stored = run.kept.load();
  if (!stored) return welcome(run);
  Object.assign(run, stored);
  const { turn } = run;
  if (turn.scored) showOutcome(run, turn);
  else if (turn.seconds != null) check(run, turn);
  else if (secondsLeft(run, turn) > 0) fold(run, turn);
  else await conclude(run, turn, "time_up");
}

function keep(run) {
  const { seed, turns, standing, turn } = run;
  run.kept.save({ seed, turns, standing, turn });
}

const secondsSpent = (turn) => Math.max(0, (Date.now() - turn.began) / 1000);

function secondsLeft({ standing: { rules } }, turn) {
  return rules.seconds - secondsSpent(turn) - rules.hint_seconds * turn.hints;
}

function standingAfter({ carpet, seed, signal }, turns) {
  return api.post("/v1/practice", { carpet: carpet.name, seed, turns }, { signal });
}

async function welcome(run) {
  const { carpet, root } = run;
  const best = recall(run.bestKey);
  run.kept.drop();
  await shuffle(run);
  const { length, rules } = run.standing;
  const panel = (title, text, ...rest) =>
    h("section.panel.stack", h("h2", title), h("p", text), rest);
  fill(
    root,
    panel(
      trn("{count} card to fold", "{count} cards, each harder than the last", length),
      tr(
        "You have {seconds} seconds for each. A card scores {points_a_level} points for each level, and one for each second left. A hint costs {hint_seconds} seconds.",
        rules,
      ),
      best != null && h("p", h("span.badge.gold", bestText(best))),
      button(tr("Start"), () => deal(run), { kind: "primary", big: true, icon: "play" }),
    ),
    panel(
      tr("Card of the day"),
      tr("The same for everybody with this carpet, with a time to beat."),
      h("a.button.big", { href: "#/daily" }, glyph("trophy"), tr("Today's card")),
    ),
    panel(
      tr("New to folding?"),
      tr("The course begins with one fold, and brings one new idea at a time. It has no clock."),
      h("a.button.big", { href: "#/course" }, glyph("bulb"), tr("Learn to fold")),
    ),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
}

async function shuffle(run) {
  Object.assign(run, { seed: Math.floor(Math.random() * 2 ** 48), turns: [] });
  run.standing = await standingAfter(run, []);
}

function deal(run) {
  const { card, lesson, level } = run.standing;
  run.turn = { card, lesson, level, hints: 0, began: Date.now() };
  keep(run);
  fold(run, run.turn);
}

function fold(run, turn) {
  const { carpet, root, signal } = run;
  const clock = countdown({
    total: run.standing.rules.seconds,
    left: () => secondsLeft(run, turn),
    signal,
    ontime: () => whileBusy(table, () => conclude(run, turn, "time_up")),
  });
  const table = h("div.practice-table", cardPicture(carpet, turn.card), clock);
  const heading = progress(run, turn);
  const hint = button(tr("Hint"), showHints, { icon: "bulb" });
  const actions = h(
    "div.actions",
    button(tr("Skip"), giveUp),
    hint,
    button(tr("Done!"), done, { kind: "good", big: true }),
  );

  /** The card, the clock and the buttons draw together, and stay at the top. */
  function showHints() {
    const player = lessonPlayer({ carpet, lesson: turn.lesson, hints: true, onhint });
    heading.remove();
    hint.remove();
    table.classList.add("compact");
    table.append(actions);
    root.append(h("div.practice-hints", player));
    // A frame later, since after a reload the shell first returns to the old place.
    requestAnimationFrame(player.reveal);
  }

  function onhint(count) {
    turn.hints = Math.max(turn.hints, count);
    keep(run);
  }

  function done() {
    turn.seconds = secondsSpent(turn);
    clock.stop();
    keep(run);
    check(run, turn);
  }

  function giveUp() {
    clock.stop();
    return conclude(run, turn, "skipped");
  }

  fill(root, heading, table, actions);
  if (turn.hints) showHints();
}

function progress({ standing: { length, points }, turns }, { level }) {
  const label = tr("Cards played: {played} of {length}", { played: turns.length, length });
  return h(
    "div.stack.tight",
    h(
      "div.row.spread",
      h("h2", tr("Level {level}", { level })),
      h("span.badge.gold", pointsText(points)),
    ),
    h("progress", { value: turns.length / length, "aria-label": label }),
  );
}

function check(run, turn) {
  const { carpet, root } = run;
  async function judge(photo) {
    const { verdict } = (await judgeFold({ carpet, card: turn.card, photo })) ?? {};
    if (verdict)
      await conclude(run, turn, verdict.verdict === "match" ? "folded" : "missed", verdict.reason);
  }
  fill(
    root,
    progress(run, turn),
    h("div.practice-table", cardPicture(carpet, turn.card)),
    h("h3.center", tr("Does your fold show this?")),
    h(
      "div.actions",
      button(tr("It does"), () => conclude(run, turn, "folded"), {
        kind: "good",
        big: true,
        icon: "check",
      }),
      button(tr("It does not"), () => conclude(run, turn, "missed"), { big: true, icon: "cross" }),
    ),
    photoButton({ label: tr("Let the camera judge"), kind: null, big: false, onphoto: judge }),
  );
}

async function conclude(run, turn, ending, why) {
  const { card, hints, seconds = secondsSpent(turn) } = turn;
  const turns = [...run.turns, { card, ending, seconds, hints }];
  const standing = await standingAfter(run, turns);
  if (turn.scored) return;
  Object.assign(run, { turns, standing });
  Object.assign(turn, { scored: standing.turns[turns.length - 1], ending, why });
  if (turn.scored.folded) play("match");
  keep(run);
  showOutcome(run, turn);
}

function outcome({ scored, ending, why }) {
  if (scored.folded) {
    const said = trn(
      "Folded with {count} second left: {points}.",
      "Folded with {count} seconds left: {points}.",
      scored.seconds_left,
      { points: pointsText(scored.points) },
    );
    return notice("good", said);
  }
  const reasons = { missed: why ?? tr("Not this time."), skipped: tr("Skipped.") };
  return notice("warn", reasons[ending] ?? tr("Time is up."));
}

function showOutcome(run, turn) {
  const { carpet, root } = run;
  const over = !run.standing.card;
  const lesson = { carpet, lesson: turn.lesson };
  fill(
    root,
    progress(run, turn),
    h("div.practice-table", cardPicture(carpet, turn.card)),
    outcome(turn),
    button(over ? tr("See the score") : tr("Next card"), () => (over ? finish : deal)(run), {
      kind: "primary",
      big: true,
    }),
    button(tr("Show me how"), () => showLesson(lesson), { icon: "fold" }),
    !over && button(tr("End this run"), () => finish(run), { kind: "quiet" }),
  );
  resumeLesson(lesson);
}

function finish(run) {
  run.kept.drop();
  const { points, turns } = run.standing;
  const best = recall(run.bestKey, 0);
  if (points > best) remember(run.bestKey, points);
  const folded = turns.filter((turn) => turn.folded).length;
  async function again() {
    await shuffle(run);
    deal(run);
  }
  fill(
    run.root,
    h(
      "section.panel.stack.center",
      h("h2.score", pointsText(points)),
      h(
        "p",
        trn(
          "You folded {folded} of {count} card.",
          "You folded {folded} of {count} cards.",
          turns.length,
          { folded },
        ),
      ),
      h("p", h("span.badge.gold", points > best ? tr("A new best") : bestText(best))),
      button(tr("Go again"), again, { kind: "primary", big: true }),
      button(tr("Back to Practice"), () => welcome(run), { kind: "quiet" }),
    ),
  );
}
