// Practice: solo against the clock, with hints. Each card folded in time brings a harder one.
// A run is kept after every change, so that a reload goes on with the same card and clock.

import { photoButton } from "../components/camera.js";
import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { countdown } from "../components/countdown.js";
import { button, notice } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { judgeFold } from "../components/judging.js";
import { lessonPlayer, showLesson } from "../components/lesson.js";
import { cardPicture } from "../components/pictures.js";
import { api } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h, plural } from "../lib/dom.js";
import { carpetDraft, carpetKey } from "../lib/drafts.js";
import { play } from "../lib/sound.js";
import { recall, remember } from "../lib/store.js";

const LEVELS = 10;
const SECONDS = 60;
const HINT_SECONDS = 5;
const POINTS_A_LEVEL = 10;

export async function render(root, route) {
  route.setTitle("Practice");
  const carpet = await loadCarpet();
  const bestKey = carpetKey("practice", carpet);
  const kept = carpetDraft("practice", carpet);
  const run = { carpet, root, signal: route.signal, bestKey, kept };
  keepAwake(route.signal);
  const stored = run.kept.load();
  if (!stored) return welcome(run);
  Object.assign(run, stored);
  const { turn } = run;
  if (turn.outcome) showOutcome(run, turn);
  else if (turn.left != null) check(run, turn);
  else if (secondsLeft(turn) > 0) fold(run, turn);
  else conclude(run, turn, false, "Time is up.");
}

function keep(run) {
  const { piles, level, played, points, folded, turn } = run;
  run.kept.save({ piles, level, played, points, folded, turn });
}

function secondsLeft(turn) {
  return SECONDS - (Date.now() - turn.began) / 1000 - HINT_SECONDS * turn.hints;
}

function welcome(run) {
  const { carpet, root } = run;
  const best = recall(run.bestKey);
  run.kept.drop();
  fill(
    root,
    h(
      "section.panel.stack",
      h("h2", "Ten cards, each harder than the last"),
      h(
        "p",
        `You have ${SECONDS} seconds for each. A card scores ${POINTS_A_LEVEL} points for each level, and one for each second left. A hint costs ${HINT_SECONDS} seconds.`,
      ),
      best != null && h("p", h("span.badge.gold", `Your best: ${plural(best, "point")}`)),
      button("Start", () => start(run), { kind: "primary", big: true, icon: "play" }),
    ),
    h(
      "section.panel.stack",
      h("h2", "New to folding?"),
      h(
        "p",
        "The course begins with one fold, and brings one new idea at a time. It has no clock.",
      ),
      h("a.button.big", { href: "#/course" }, glyph("bulb"), "Learn to fold"),
    ),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
}

/** A new deck, cut by difficulty into as many piles as there are levels. */
async function start(run) {
  const seed = Math.floor(Math.random() * 1e6);
  const { cards } = await api.post(
    "/v1/cards",
    { carpet: run.carpet.name, seed },
    { signal: run.signal },
  );
  cards.sort((one, other) => one.difficulty - other.difficulty);
  const count = Math.min(LEVELS, cards.length);
  const cut = (level) => Math.floor((level * cards.length) / count);
  const piles = Array.from({ length: count }, (_, level) =>
    cards.slice(cut(level), cut(level + 1)),
  );
  await deal(Object.assign(run, { piles, level: 0, played: 0, points: 0, folded: 0 }));
}

async function deal(run) {
  const { carpet, piles, signal } = run;
  // A card that was missed is followed by another of its level, so the pile goes round.
  const card = piles[run.level].shift();
  piles[run.level].push(card);
  const lesson = await api.post("/v1/solve", { card: card.card, carpet: carpet.name }, { signal });
  run.turn = { card, lesson, hints: 0, began: Date.now() };
  keep(run);
  fold(run, run.turn);
}

function fold(run, turn) {
  const { carpet, root, signal } = run;
  const { card, lesson } = turn;
  const left = () => secondsLeft(turn);
  const clock = countdown({
    total: SECONDS,
    left,
    signal,
    ontime: () => conclude(run, turn, false, "Time is up."),
  });
  const table = h("div.practice-table", cardPicture(carpet, card.card), clock);
  const player = h("div.practice-hints");
  const hint = button("Hint", showHints, { icon: "bulb" });

  function showHints() {
    hint.disabled = true;
    table.classList.add("compact");
    fill(player, lessonPlayer({ carpet, lesson, hints: true, onhint }));
    // A frame later, since after a reload the shell first returns to the old place.
    requestAnimationFrame(() => player.firstChild.reveal());
  }

  function onhint(count) {
    turn.hints = Math.max(turn.hints, count);
    keep(run);
  }

  function done() {
    turn.left = Math.max(0, Math.floor(left()));
    clock.stop();
    keep(run);
    check(run, turn);
  }

  function giveUp() {
    clock.stop();
    conclude(run, turn, false, "Skipped.");
  }

  fill(
    root,
    progress(run),
    table,
    h(
      "div.actions",
      button("Skip", giveUp),
      hint,
      button("Done!", done, { kind: "good", big: true }),
    ),
    player,
  );
  if (turn.hints) showHints();
}

function progress({ level, piles, played, points }) {
  const done = played / piles.length;
  return h(
    "div.stack.tight",
    h(
      "div.row.spread",
      h("h2", `Level ${level + 1}`),
      h("span.badge.gold", plural(points, "point")),
    ),
    h("progress", { value: done, "aria-label": `${played} of ${piles.length} cards played` }),
  );
}

function check(run, turn) {
  const { carpet, root } = run;
  async function judge(photo) {
    const attempt = await judgeFold({ carpet, card: turn.card.card, photo });
    if (attempt) conclude(run, turn, attempt.verdict.verdict === "match", attempt.verdict.reason);
  }
  fill(
    root,
    progress(run),
    h("div.practice-table", cardPicture(carpet, turn.card.card)),
    h("h3.center", "Does your fold show this?"),
    h(
      "div.actions",
      button("It does", () => conclude(run, turn, true), {
        kind: "good",
        big: true,
        icon: "check",
      }),
      button("It does not", () => conclude(run, turn, false, "Not this time."), {
        big: true,
        icon: "cross",
      }),
    ),
    photoButton({ label: "Let the camera judge", kind: null, big: false, onphoto: judge }),
  );
}

function conclude(run, turn, matched, why) {
  if (turn.outcome) return;
  const gained = matched ? POINTS_A_LEVEL * (run.level + 1) + turn.left : 0;
  run.points += gained;
  run.played++;
  turn.outcome = { matched, why, gained, level: run.level };
  if (matched) {
    run.folded++;
    run.level = Math.min(run.level + 1, run.piles.length - 1);
    play("match");
  }
  keep(run);
  showOutcome(run, turn);
}

function showOutcome(run, turn) {
  const { carpet, root, piles } = run;
  const { matched, why, gained, level } = turn.outcome;
  const over = run.played === piles.length;
  const teach = () => showLesson({ carpet, lesson: turn.lesson });
  fill(
    root,
    progress({ ...run, level }),
    h("div.practice-table", cardPicture(carpet, turn.card.card)),
    matched
      ? notice(
          "good",
          `Folded with ${plural(turn.left, "second")} left: ${plural(gained, "point")}.`,
        )
      : notice("warn", why),
    button(over ? "See the score" : "Next card", () => (over ? finish(run) : deal(run)), {
      kind: "primary",
      big: true,
    }),
    button("Show me how", teach, { icon: "fold" }),
    !over && button("End this run", () => finish(run), { kind: "quiet" }),
  );
}

function finish(run) {
  run.kept.drop();
  const best = recall(run.bestKey, 0);
  if (run.points > best) remember(run.bestKey, run.points);
  fill(
    run.root,
    h(
      "section.panel.stack.center",
      h("h2.score", plural(run.points, "point")),
      h("p", `You folded ${run.folded} of ${plural(run.played, "card")}.`),
      h(
        "p",
        h(
          "span.badge.gold",
          run.points > best ? "A new best" : `Your best: ${plural(best, "point")}`,
        ),
      ),
      button("Go again", () => start(run), { kind: "primary", big: true }),
      button("Back to Practice", () => welcome(run), { kind: "quiet" }),
    ),
  );
}
