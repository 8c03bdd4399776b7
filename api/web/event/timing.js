// One player's time trial on a judge's phone: show a card, run the clock, let the camera stop it.

import { hasLiveVideo, liveCamera } from "../components/camera.js";
import { button, empty, notice, toggle } from "../components/controls.js";
import { showError, toast } from "../components/dialog.js";
import { cardPicture } from "../components/pictures.js";
import { api } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { fill, h } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";
import { go } from "../lib/router.js";
import { play } from "../lib/sound.js";
import { recall, remember } from "../lib/store.js";
import { tr } from "../lib/words.js";
import { keptNote, send, unsent } from "./outbox.js";
import { connectionNotice } from "./parts.js";
import { clockTime } from "./trial.js";

/** @import {Feed, Route} from "./shapes.js" */
/** @typedef {{takenAt: number, verdict?: {verdict: string, reason: string}}} Sighting */
/** @typedef {(seconds: number | null, photo?: Blob) => Promise<string | null>} Stop */

const TICK_MILLISECONDS = 100;
// The camera judges a fold a moment after it came to rest, so the limit is not called at once.
const CAMERA_GRACE_MILLISECONDS = 2000;

/** @param {HTMLElement} root @param {Route} route @param {Feed} feed @param {number} player */
export async function renderTiming(root, route, feed, player) {
  const back = `${feed.address}/trial`;
  route.setTitle(feed.name(player), { back });
  const { trial } = feed.event;
  if (!trial || !feed.isJudge) return fill(root, empty(tr("Nothing to time")));
  /** @type {[{cards: string[]}, object]} */
  const [{ cards }, carpet] = await Promise.all([
    api.get(`${feed.path}/trial/cards`),
    feed.carpet(trial.carpet),
  ]);
  const path = `${feed.path}/trial/times`;
  // A reload must not give a player who has seen the card a fresh clock.
  /** @type {ReturnType<typeof draft<{card: number, began: number}>>} */
  const running = draft(`timing.${feed.event.id}.${player}`);
  const body = h("div.stack.timing");
  let attempt = new AbortController();
  route.signal.addEventListener("abort", () => attempt.abort());
  keepAwake(route.signal);

  function nextCard() {
    const made = feed.event.trial?.leaderboard.find((line) => line.player === player)?.attempts;
    const kept = unsent().flatMap(
      (/** @type {{path: string, fields: {player: number, card: number}}} */ item) =>
        item.path === path && item.fields.player === player ? [item.fields.card] : [],
    );
    return 1 + cards.findIndex((_, index) => !made?.[index] && !kept.includes(index + 1));
  }

  function ready() {
    const card = nextCard();
    if (!card) return go(back, { replace: true });
    const kept = running.load();
    if (kept?.card === card) return run(card, kept.began);
    const camera = toggle(
      tr("The camera stops the clock"),
      usesCamera(),
      (/** @type {boolean} */ on) => remember("trial-camera", on),
    );
    fill(
      body,
      h("h2", tr("Card {card} of {number}", { card, number: cards.length })),
      h("p.muted", tr("The carpet lies flat, hands off. The card shows when the clock starts.")),
      button(tr("Show the card and start"), () => run(card, Date.now()), {
        kind: "gold",
        big: true,
        icon: "play",
      }),
      hasLiveVideo() && camera,
    );
  }

  /** @param {number} card @param {number} began */
  function run(card, began) {
    running.save({ card, began });
    const { signal } = (attempt = new AbortController());
    /** @type {Stop} */
    async function stop(seconds, photo) {
      const text = tr("card {card} of {name}", { card, name: feed.name(player) });
      const answer = await send({ path, fields: { player, card, seconds }, photo, text });
      if (answer && !answer.entry) return answer.reason;
      attempt.abort();
      running.drop();
      play(seconds ? "match" : "miss");
      if (answer) await feed.refresh();
      if (!route.signal.aborted) ready();
      if (!answer) toast(keptNote());
      else
        feed.offerUndo(
          tr("Card {card}: {time}", {
            card,
            time: seconds ? clockTime(1000 * seconds) : tr("not in time"),
          }),
          answer.entry,
        );
      return null;
    }
    const limit = 1000 * (trial?.limit_seconds ?? 0);
    fill(body, stopwatch(feed, { card: cards[card - 1], carpet, began, limit, signal, stop }));
  }

  fill(root, connectionNotice(feed, route.signal), body);
  // An undo brings a card back.
  feed.watch(route.signal, () => (running.load() && body.hasChildNodes()) || ready());
}

function usesCamera() {
  return hasLiveVideo() && recall("trial-camera", true);
}

/** `stop` resolves to the reason why the clock runs on, or to null.
 * @param {Feed} feed
 * @param {{card: string, carpet: object, began: number, limit: number, signal: AbortSignal,
 *   stop: Stop}} attempt */
function stopwatch(feed, { card, carpet, began, limit, signal, stop }) {
  const clock = h("div.stopwatch.num", { role: "timer" });
  const doubt = h("div");
  const lastMoment = limit + (usesCamera() ? CAMERA_GRACE_MILLISECONDS : 0);
  let stopping = false;

  /** @param {number | null} milliseconds @param {Blob} [photo] */
  async function stopAt(milliseconds, photo) {
    if (stopping || signal.aborted) return "";
    stopping = true;
    try {
      const inTime = milliseconds !== null && milliseconds <= limit;
      return await stop(
        inTime ? Math.max(1, milliseconds) / 1000 : null,
        inTime ? photo : undefined,
      );
    } finally {
      stopping = false;
    }
  }

  /** @param {Blob} photo @param {Sighting} sighting */
  async function onphoto(photo, { takenAt, verdict }) {
    const at = Math.round(Date.now() - (performance.now() - takenAt) - began);
    const reason =
      verdict && verdict.verdict !== "match" ? verdict.reason : await stopAt(at, photo);
    if (reason === null) return true;
    const keep = button(
      tr("It was right: keep {time}", { time: clockTime(at) }),
      () => stopAt(at),
      { kind: "quiet" },
    );
    fill(doubt, reason && notice("warn", `${reason} ${tr("The clock runs on.")}`, h("div", keep)));
    return false;
  }

  function tick() {
    const elapsed = Date.now() - began;
    clock.textContent = clockTime(Math.min(elapsed, limit));
    if (elapsed < lastMoment || stopping) return;
    clearInterval(timer);
    stopAt(null).catch(showError);
  }
  const timer = setInterval(tick, TICK_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();

  const fields = () => ({ card, djinn: 0 });
  return [
    h("div.row.spread", cardPicture(carpet, card), clock),
    h(
      "div.actions",
      button(tr("Match, by eye"), () => stopAt(Date.now() - began), {
        kind: "good",
        big: true,
        icon: "check",
      }),
      button(tr("Gives up"), () => stopAt(null), { big: true }),
    ),
    doubt,
    usesCamera() && liveCamera({ signal, onphoto, path: `${feed.path}/watch`, fields }),
  ];
}
