// Judging one fold, from the photo through any retakes to the verdict.

import { fill, h } from "../lib/dom.js";
import { shrunk } from "../lib/shrink.js";
import { play } from "../lib/sound.js";
import { tr, trn } from "../lib/words.js";
import { judgeAttempt, learnCard, teachingOffer } from "./attempt.js";
import { hasLiveVideo, liveCamera, photoButton } from "./camera.js";
import { pickClaimedCard } from "./card-picker.js";
import { djinnQuestion, givenDjinn } from "./claim.js";
import { button, notice, spinner } from "./controls.js";
import { sheet, showError } from "./dialog.js";
import { pickFace, pickIcon } from "./face-picker.js";
import { photoView } from "./photo-view.js";
import { roomLightOffer } from "./room-light.js";
import { outcome, verdictTitle, verdictView } from "./verdict.js";

const RULED_MISS = {
  verdict: "no_match",
  djinn_used: 0,
  reason_code: "ruled_miss",
  reason: tr("Ruled a miss: no legal face showed after two retakes."),
};
const CARD_TROUBLE = ["no_card", "several_cards", "other_layout"];
const SOUNDS = { match: "match", no_match: "miss" };

/** Give an attempt its verdict on this claim, whose `djinn` is null until somebody says. */
export async function settle(attempt, claim, signal) {
  if (attempt.verdict?.reason_code === RULED_MISS.reason_code) return;
  const verdict = await judgeAttempt(attempt, { ...claim, djinn: claim.djinn ?? 0 }, signal);
  attempt.verdict = givenDjinn(verdict, claim.djinn);
  learnCard(attempt, claim).catch(showError);
}

/**
 * The element has `usePhoto(blob)`, `tapFace()`, `attempt()`, and `again()`, which judges afresh
 * after the claim has changed. `claim()` gives `{card, djinn}`; `askCard()` is awaited when the card
 * is needed or corrected, and `ondjinn(held)` hears the answer where the Djinn held decide.
 * `actions(attempt)` gives the buttons under a verdict, and `instead(attempt)` a question that must
 * come before it. `attempts` are those so far, which it adds to; `onchange(attempts)` hears of that.
 * With `learns`, the card in the photo is sought although one is claimed. With `asksCard`, a verdict
 * always offers to change it. The first `fixed` attempts cannot be dropped.
 */
export function foldJudge({
  carpet,
  deck,
  claim,
  askCard,
  actions,
  instead,
  ondjinn,
  attempts = [],
  fixed = 0,
  onchange,
  learns,
  asksCard,
  signal,
}) {
  const element = h("div.stack");
  let screen = new AbortController();
  signal?.addEventListener("abort", () => screen.abort());

  /** Replace what shows, and stop whatever the last view was waiting for. */
  function show(content) {
    screen.abort();
    screen = new AbortController();
    fill(element, content(screen.signal));
    return screen.signal;
  }

  const tapButton = () => button(tr("Tap what shows"), tapFace, { icon: "tap" });
  const liveButton = () => hasLiveVideo() && button(tr("Live camera"), watch, { icon: "video" });

  function offer() {
    show(() => [
      photoButton({ onphoto: usePhoto }),
      h("div.actions", liveButton(), tapButton()),
      photoButton({
        label: tr("Choose a photo"),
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
      return { card: card || otherwise || null, djinn: djinn ?? 0, carpet: carpet.name, deck };
    }
    const useFrame = (photo, { verdict, question }) => usePhoto(photo, verdict ?? question);
    show((signal) => [
      liveCamera({ signal, fields, onphoto: useFrame }),
      h("div.actions", button(tr("Stop"), back), tapButton()),
    ]);
  }

  /** `seen` is what the live camera's watcher made of the frames up to this one. */
  async function usePhoto(photo, seen) {
    const signal = show(judging);
    if (!seen) photo = await shrunk(photo);
    if (signal.aborted) return;
    attempts.push({ photo, seen, taps: {}, retakes: retakesSoFar() });
    await onchange?.(attempts);
    if (!signal.aborted) await again();
  }

  function retakesSoFar() {
    return Math.max(0, ...attempts.map(({ verdict }) => verdict?.retakes ?? 0));
  }

  function judging() {
    return [spinner(tr("Judging")), button(tr("Cancel"), cancel, { kind: "quiet" })];
  }

  function cancel() {
    const last = attempts.at(-1);
    if (attempts.length > fixed && !last.verdict) return drop();
    return last ? again() : offer();
  }

  /** Forget the photo that shows, and go back to the attempt before it. */
  function drop() {
    attempts.pop();
    onchange?.(attempts);
    return attempts.length ? again() : offer();
  }

  const dropButton = () =>
    attempts.length > fixed &&
    button(tr("Drop this photo"), drop, { kind: "quiet", icon: "trash" });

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
    const claimed = { ...claim(), carpet, deck, learns };
    if (attempt.face && !(claimed.card || attempt.card || claimed.otherwise))
      return needCard(tr("The fold is in. Now choose its card."));
    const signal = show(judging);
    try {
      await settle(attempt, claimed, signal);
    } catch (error) {
      if (signal.aborted) return;
      attempt.verdict = null;
      if (CARD_TROUBLE.includes(error.code)) return needCard(error.message);
      const worthRepeating = !error.status || error.retryAfter;
      show(() => [
        notice("bad", error.message),
        worthRepeating && button(tr("Send it again"), again),
        retakeButtons(attempt),
      ]);
      return;
    }
    if (signal.aborted) return;
    const { verdict } = attempt;
    if (!verdict.card && verdict.reading?.shape_certain) {
      onchange?.(attempts);
      const isTrouble = CARD_TROUBLE.includes(verdict.reason_code);
      return needCard(
        isTrouble ? verdict.reason : tr("The fold is in. Now choose its card."),
        attempt,
      );
    }
    const question = instead?.(attempt, retakeButton);
    if (question) return show(() => question);
    if (SOUNDS[outcome(verdict)]) play(SOUNDS[outcome(verdict)]);
    showVerdict(attempt);
  }

  function needCard(why, attempt) {
    const { reading, card_corners_xy: card } = attempt?.verdict ?? {};
    const seen = attempt && photoView({ carpet, photo: attempt.photo, grid: reading.grid, card });
    show(() => [
      seen && h("div.verdict-card", seen),
      notice("info", why),
      button(tr("Choose the card"), askCard, { kind: "primary", big: true, icon: "cards" }),
      attempts.at(-1).photo && h("div.actions", retakeButton(), dropButton()),
    ]);
    return askCard();
  }

  function retakeButton() {
    return photoButton({ label: tr("Retake"), kind: null, big: false, onphoto: usePhoto });
  }

  function retakeButtons({ verdict, photo }) {
    return [
      photoButton({ label: tr("Retake the photo"), onphoto: usePhoto }),
      h("p.muted.small.center", tr("Leave the fold untouched for a retake.")),
      h(
        "div.actions",
        liveButton(),
        tapButton(),
        verdict?.may_rule_miss &&
          button(tr("Rule a miss"), ruleMiss, { kind: "danger", icon: "cross" }),
      ),
      photo && dropButton(),
    ];
  }

  function showVerdict(attempt) {
    const { verdict, photo } = attempt;
    const oncard = verdict.card_source || asksCard ? askCard : null;
    const buttons = [
      teachingOffer(attempt, { carpet, deck }),
      roomLightOffer(carpet, photo, [verdict]),
      verdict.djinn_asked && ondjinn ? djinnQuestion(ondjinn) : actions(attempt),
      verdict.verdict === "retake" && verdict.reason_code !== "unknown_carpet"
        ? retakeButtons(attempt)
        : [h("div.actions", photo && retakeButton(), tapButton()), photo && dropButton()],
    ];
    show(() => [
      verdictView({ carpet, verdict, photo, oncell: tapCell, oncard, actions: buttons }),
      earlierAttempts(),
    ]);
    onchange?.(attempts);
  }

  function earlierAttempts() {
    const earlier = attempts.slice(0, -1).filter(({ verdict }) => verdict);
    const look = ({ verdict, photo }) =>
      sheet(tr("An earlier attempt"), () => verdictView({ carpet, verdict, photo }));
    const row = (attempt) =>
      h(
        "li",
        h("span.grow", h("strong", verdictTitle(attempt.verdict)), ". ", attempt.verdict.reason),
        button(tr("Show"), () => look(attempt)),
      );
    return (
      earlier.length > 0 &&
      h(
        "details",
        h("summary", trn("{count} earlier attempt", "{count} earlier attempts", earlier.length)),
        h("ul.list", earlier.map(row)),
      )
    );
  }

  offer();
  return Object.assign(element, { usePhoto, tapFace, again, attempt: () => attempts.at(-1) });
}

/**
 * Judge a claim in a sheet, starting from `photo` if one is given. With no `card`, it is the one in
 * the photo. Where the photo shows another card than the claimed one, `objection(verdict)` words
 * the question that comes first, as `{title, text, yes}`. Resolves to `{verdict, photo, face}` once a
 * match or a miss is accepted. `more(attempt, close)` adds buttons under such a verdict.
 * `commit(result)` is awaited before the sheet closes: if it fails, the sheet keeps its photo.
 */
export async function judgeFold({
  carpet,
  deck,
  card,
  djinn = 0,
  title = tr("Judge the fold"),
  photo,
  objection,
  more,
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
      const label = verdict.verdict === "match" ? tr("Accept the match") : tr("Accept the miss");
      return [
        button(label, () => close(attempt), { kind: "primary", big: true }),
        more?.(attempt, close),
      ];
    }
    async function askCard() {
      const picked = await pickClaimedCard({ carpet, deck, value: card, attempt: judge.attempt() });
      if (!picked) return;
      card = picked;
      await judge.again();
    }
    function instead(attempt, retakeButton) {
      const { verdict, photo, isMeant } = attempt;
      const asked = verdict.card_disputed && !isMeant && objection?.(verdict);
      if (!asked) return null;
      const insist = () => ((attempt.isMeant = true), judge.again());
      const seen = { carpet, photo, grid: verdict.reading?.grid, card: verdict.card_corners_xy };
      return [
        h("h2", asked.title),
        photo && h("div.verdict-card", photoView(seen)),
        notice("warn", asked.text),
        h("div.actions", retakeButton(), button(asked.yes, insist)),
      ];
    }
    const judge = foldJudge({
      carpet,
      deck,
      claim: () => ({ card, djinn }),
      askCard,
      asksCard: !card,
      learns: Boolean(objection),
      actions,
      instead,
      signal: open.signal,
    });
    // Once this sheet is open, so that a question about the card opens over it.
    if (photo) queueMicrotask(() => judge.usePhoto(photo));
    return judge;
  });
  open.abort();
  return attempt;
}
