// The card of the day. It stays hidden until the clock starts, and the day's time is kept.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, notice, spinner } from "../components/controls.js";
import { effort, resumeLesson, showLesson } from "../components/lesson.js";
import { cardPicture } from "../components/pictures.js";
import { api } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { carpetDraft } from "../lib/drafts.js";
import { play } from "../lib/sound.js";
import { decimal, language, tr, trn } from "../lib/words.js";

const REDRAW_MILLISECONDS = 100;

/** `seconds` is null once the player has given up.
 * @typedef {{date: string, began?: number, seconds?: number | null, beaten?: boolean}} Attempt */

/** @param {HTMLElement} root @param {any} route */
export async function render(root, route) {
  route.setTitle(tr("Card of the day"), { back: "#/practice" });
  const { signal } = route;
  const carpet = await loadCarpet();
  const now = new Date();
  const date = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
  /** @param {number} [seconds] */
  const ask = (seconds) =>
    api.post("/v1/cards/daily", { carpet: carpet.name, date, seconds }, { signal });
  fill(root, spinner());
  const daily = await ask();
  /** @type {ReturnType<typeof carpetDraft<Attempt>>} */
  const kept = carpetDraft("daily", carpet);
  const stored = kept.load();
  let attempt = stored?.date === date ? stored : { date };
  const lesson = { carpet, lesson: daily };
  const goal = trn("Time to beat: {count} second", "Time to beat: {count} seconds", daily.seconds);
  const watch = h("strong.score", { role: "timer" });
  const spent = () => Math.max(0, Date.now() - (attempt.began ?? 0)) / 1000;
  const tick = () => (watch.textContent = decimal(spent()));
  const timer = setInterval(tick, REDRAW_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
  keepAwake(signal);

  /** @param {Partial<Attempt>} next */
  function show(next) {
    attempt = { ...next, date };
    kept.save(attempt);
    tick();
    const stage = attempt.began == null ? before : attempt.seconds === undefined ? during : after;
    const day = now.toLocaleDateString(language, { day: "numeric", month: "long" });
    fill(root, h("div.row.spread", h("h2", day), h("span.badge.gold", goal)), stage());
  }

  async function done() {
    const seconds = spent();
    const { beaten } = await ask(seconds);
    if (beaten) play("match");
    show({ ...attempt, seconds, beaten });
  }

  const start = () => show({ began: Date.now() });
  const before = () => [
    h(
      "section.panel.stack",
      h("p", tr("Lay the carpet flat. The card shows when the clock starts.")),
      button(tr("Start"), start, { kind: "primary", big: true, icon: "play" }),
    ),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  ];
  const during = () => [
    h("div.practice-table", cardPicture(carpet, daily.card), watch),
    h(
      "div.actions",
      button(tr("Give up"), () => show({ ...attempt, seconds: null })),
      button(tr("Done!"), done, { kind: "good", big: true }),
    ),
  ];
  function after() {
    const time = { seconds: decimal(attempt.seconds ?? 0) };
    return [
      h("div.practice-table", cardPicture(carpet, daily.card), h("span.badge", effort(daily))),
      attempt.beaten
        ? notice("good", tr("{seconds} seconds. You beat it!", time))
        : attempt.seconds != null && notice("warn", tr("{seconds} seconds. Not quite.", time)),
      button(tr("Show me how"), () => showLesson(lesson), { kind: "primary", icon: "fold" }),
      button(tr("Go again"), start),
    ];
  }

  show(attempt);
  resumeLesson(lesson);
}
