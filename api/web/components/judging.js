// Judging one fold, from the photo through any retakes to the verdict.

import { fill, h, plural } from "../lib/dom.js";
import { shrunk } from "../lib/shrink.js";
import { play } from "../lib/sound.js";
import { judgeAttempt, learnCard, teachingOffer } from "./attempt.js";
import { hasLiveVideo, liveCamera, photoButton } from "./camera.js";
import { pickClaimedCard } from "./card-picker.js";
import { button, notice, spinner } from "./controls.js";
import { sheet, showError } from "./dialog.js";
import { pickFace, pickIcon } from "./face-picker.js";
import { photoView } from "./photo-view.js";
import { verdictTitle, verdictView } from "./verdict.js";

const RULED_MISS = {
  verdict: "no_match",
  djinn_used: 0,
  reason_code: "ruled_miss",
  reason: "Ruled a miss: no legal face showed after two retakes.",
};
const CARD_TROUBLE = ["no_card", "several_cards", "other_layout"];

/**
 * The element has `usePhoto(blob)`, `resume({photo, seen})`, `tapFace()`, `seen()`, and `again()`,
 * which judges afresh after the claim has changed. `claim()` gives `{card, djinn}`; `askCard()` is
 * awaited when the card is needed or corrected; `actions(attempt)` gives the buttons under a verdict;
 * `onphoto` hears of each new photo, and `ondrop` of one that is dropped. With `learns`, the card in
 * the photo is sought although one is claimed. With `asksCard`, a verdict always offers to change it.
 */
export function foldJudge({
  carpet,
  deck,
  claim,
  askCard,
  actions,
  onphoto,
  ondrop,
  learns,
  asksCard,
  signal,
}) {
  const element = h("div.stack");
  const attempts = [];
  let screen = new AbortController();
  signal?.addEventListener("abort", () => screen.abort());

  /** Replace what shows, and stop whatever the last view was waiting for. */
  function show(content) {
    screen.abort();
    screen = new AbortController();
    fill(element, content(screen.signal));
    return screen.signal;
  }

  const tapButton = () => button("Tap what shows", tapFace, { icon: "tap" });
  const liveButton = () => hasLiveVideo() && button("Live camera", watch, { icon: "video" });

  function offer() {
    show(() => [
      photoButton({ onphoto: usePhoto }),
      h("div.actions", liveButton(), tapButton()),
      photoButton({
        label: "Choose a photo",
        kind: "quiet",
        big: false,
        capture: false,
        onphoto: usePhoto,
      }),
    ]);
  }

  function watch() {
    const back = () => (attempts.at(-1)?.verdict ? showVerdict(attempts.at(-1)) : offer());
    function fields() {
      const { card, otherwise, djinn } = claim();
      return { card: card || otherwise || null, djinn, carpet: carpet.name, deck };
    }
    const useFrame = (photo, { verdict, question }) => usePhoto(photo, verdict ?? question);
    show((signal) => [
      liveCamera({ signal, fields, onphoto: useFrame }),
      h("div.actions", button("Stop", back), tapButton()),
    ]);
  }

  /** `seen` is what the live camera's watcher made of the frames up to this one. */
  async function usePhoto(photo, seen) {
    const signal = show(judging);
    if (!seen) photo = await shrunk(photo);
    await onphoto?.(photo);
    if (!signal.aborted) await resume({ photo, seen });
  }

  async function resume({ photo, seen }) {
    attempts.push({ photo, seen, taps: {}, retakes: retakesSoFar() });
    await again();
  }

  function retakesSoFar() {
    return Math.max(0, ...attempts.map(({ verdict }) => verdict?.retakes ?? 0));
  }

  function judging() {
    return [spinner("Judging"), button("Cancel", cancel, { kind: "quiet" })];
  }

  function cancel() {
    const last = attempts.at(-1);
    if (last && !last.verdict) return drop();
    return last ? again() : offer();
  }

  /** Forget the photo that shows, and go back to the attempt before it. */
  function drop() {
    attempts.pop();
    const last = attempts.at(-1);
    if (last?.photo) onphoto?.(last.photo);
    else ondrop?.();
    return last ? again() : offer();
  }

  const dropButton = () => button("Drop this photo", drop, { kind: "quiet", icon: "trash" });

  async function tapFace() {
    const last = attempts.at(-1);
    const face = await pickFace({ carpet, value: last?.face ?? last?.verdict?.face ?? "" });
    if (!face) return;
    attempts.push({ face, card: last?.seen?.card ?? last?.card });
    await again();
  }

  async function tapCell(position, cell) {
    const icon = await pickIcon({ carpet, candidates: cell.candidates });
    if (!icon) return;
    attempts.at(-1).taps[position] = icon;
    await again();
  }

  function ruleMiss() {
    const { photo, verdict } = attempts.at(-1);
    attempts.push({
      photo,
      verdict: { ...RULED_MISS, card: verdict.card, clouds: verdict.clouds },
    });
    showVerdict(attempts.at(-1));
  }

  async function again() {
    const attempt = attempts.at(-1);
    if (!attempt) return;
    if (attempt.verdict?.reason_code === RULED_MISS.reason_code) return showVerdict(attempt);
    const claimed = { ...claim(), carpet, deck, learns };
    if (attempt.face && !(claimed.card || attempt.card || claimed.otherwise))
      return needCard("The fold is in. Now choose its card.");
    const signal = show(judging);
    try {
      attempt.verdict = await judgeAttempt(attempt, claimed, signal);
    } catch (error) {
      if (signal.aborted) return;
      attempt.verdict = null;
      if (CARD_TROUBLE.includes(error.code)) return needCard(error.message);
      const worthRepeating = !error.status || error.retryAfter;
      show(() => [
        notice("bad", error.message),
        worthRepeating && button("Send it again", again),
        retakeButtons(attempt),
      ]);
      return;
    }
    if (signal.aborted) return;
    const { verdict } = attempt;
    if (!verdict.card && verdict.reading.shape_certain) {
      attempt.wasAsked = true;
      const isTrouble = CARD_TROUBLE.includes(verdict.reason_code);
      return needCard(isTrouble ? verdict.reason : "The fold is in. Now choose its card.", attempt);
    }
    if (attempt.wasAsked) learnCard(attempt, { carpet, deck }).catch(showError);
    if (verdict.verdict !== "retake") play(verdict.verdict === "match" ? "match" : "miss");
    showVerdict(attempt);
  }

  function needCard(why, attempt) {
    const { reading, card_corners_xy: card } = attempt?.verdict ?? {};
    const seen = attempt && photoView({ carpet, photo: attempt.photo, grid: reading.grid, card });
    show(() => [
      seen && h("div.verdict-card", seen),
      notice("info", why),
      button("Choose the card", askCard, { kind: "primary", big: true, icon: "cards" }),
      attempts.at(-1).photo && h("div.actions", retakeButton(), dropButton()),
    ]);
    return askCard();
  }

  function retakeButton() {
    return photoButton({ label: "Retake", kind: null, big: false, onphoto: usePhoto });
  }

  function retakeButtons({ verdict, photo }) {
    return [
      photoButton({ label: "Retake the photo", onphoto: usePhoto }),
      h("p.muted.small.center", "Leave the fold untouched for a retake."),
      h(
        "div.actions",
        liveButton(),
        tapButton(),
        verdict?.may_rule_miss &&
          button("Rule a miss", ruleMiss, { kind: "danger", icon: "cross" }),
      ),
      photo && dropButton(),
    ];
  }

  function showVerdict(attempt) {
    const { verdict, photo } = attempt;
    const oncard = verdict.card_source || asksCard ? askCard : null;
    const buttons = [
      !attempt.wasAsked && teachingOffer(attempt, { carpet, deck }),
      actions(attempt),
      verdict.verdict === "retake" && verdict.reason_code !== "unknown_carpet"
        ? retakeButtons(attempt)
        : [h("div.actions", photo && retakeButton(), tapButton()), photo && dropButton()],
    ];
    show(() => [
      verdictView({ carpet, verdict, photo, oncell: tapCell, oncard, actions: buttons }),
      earlierAttempts(),
    ]);
  }

  function earlierAttempts() {
    const earlier = attempts.slice(0, -1).filter(({ verdict }) => verdict);
    const look = ({ verdict, photo }) =>
      sheet("An earlier attempt", () => verdictView({ carpet, verdict, photo }));
    const row = (attempt) =>
      h(
        "li",
        h("span.grow", h("strong", verdictTitle(attempt.verdict)), ". ", attempt.verdict.reason),
        button("Show", () => look(attempt)),
      );
    return (
      earlier.length > 0 &&
      h(
        "details",
        h("summary", plural(earlier.length, "earlier attempt")),
        h("ul.list", earlier.map(row)),
      )
    );
  }

  offer();
  return Object.assign(element, {
    usePhoto,
    resume,
    tapFace,
    again,
    seen: () => attempts.at(-1)?.seen,
  });
}

/**
 * Judge a claim in a sheet, starting from `photo` if one is given, and from the server's answer on it
 * if that is `seen`. With no `card`, it is the one in the photo, else `otherwise`. Resolves to
 * `{verdict, photo, face}` once a match or a miss is accepted; with `atOnce`, as soon as there is one. `more(attempt, close)`
 * adds buttons under such a verdict, and `always(close)` under everything. `commit(result)` is
 * awaited before the sheet closes: if it fails, the sheet stays open with its photo.
 */
export async function judgeFold({
  carpet,
  deck,
  card,
  otherwise,
  djinn = 0,
  title = "Judge the fold",
  photo,
  seen,
  atOnce = false,
  more,
  always,
  commit,
}) {
  const open = new AbortController();
  const attempt = await sheet(title, (closeSheet) => {
    async function close(result) {
      try {
        if (result && (await commit?.(result)) === false) return;
        closeSheet(result);
      } catch (error) {
        showError(error);
      }
    }
    function actions(attempt) {
      const { verdict } = attempt;
      if (verdict.verdict === "retake") return null;
      if (atOnce) close(attempt);
      const label = verdict.verdict === "match" ? "Accept the match" : "Accept the miss";
      return [
        button(label, () => close(attempt), { kind: "primary", big: true }),
        more?.(attempt, close),
      ];
    }
    async function askCard() {
      const picked = await pickClaimedCard({ carpet, value: card, seen: judge.seen() });
      if (!picked) return;
      card = picked;
      await judge.again();
    }
    const claim = () => ({ card, otherwise, djinn });
    const asksCard = !(card || otherwise) || Boolean(seen);
    const judge = foldJudge({
      carpet,
      deck,
      claim,
      askCard,
      asksCard,
      actions,
      signal: open.signal,
    });
    // Once this sheet is open, so that a question about the card opens over it.
    if (photo) queueMicrotask(() => (seen ? judge.resume({ photo, seen }) : judge.usePhoto(photo)));
    return [judge, always?.(close)];
  });
  open.abort();
  return attempt;
}
