// Judging one fold, from the photo through any retakes to the verdict (M7).

import { api, form } from "../lib/api.js";
import { fill, h, plural } from "../lib/dom.js";
import { play } from "../lib/sound.js";
import { hasLiveVideo, liveCamera, photoButton } from "./camera.js";
import { button, notice, spinner } from "./controls.js";
import { sheet } from "./dialog.js";
import { pickFace, pickIcon } from "./face-picker.js";
import { photoView } from "./photo-view.js";
import { verdictTitle, verdictView } from "./verdict.js";

export const RETAKES_BEFORE_A_MISS = 2;
const RULED_MISS = {
  verdict: "no_match",
  djinn_used: 0,
  reason_code: "ruled_miss",
  reason: "Ruled a miss: no legal face showed after two retakes.",
};
// These ask for a card or a carpet. The photo may be fine, so they do not count as retakes.
const NO_FAULT_OF_THE_FOLD = ["no_card", "unknown_carpet"];
const CARD_TROUBLE = ["no_card", "several_cards", "other_layout"];

function isRetake({ verdict }) {
  return verdict?.verdict === "retake" && !NO_FAULT_OF_THE_FOLD.includes(verdict.reason_code);
}

/**
 * The element has `usePhoto(blob)`, `tapFace()` and `again()`, which judges afresh after the claim
 * has changed. `claim()` gives `{card, djinn}`; `askCard()` is awaited when the card is needed;
 * `actions(attempt)` gives the buttons under a verdict; `onphoto` hears of each new photo.
 */
export function foldJudge({ carpet, claim, askCard, actions, onphoto, signal }) {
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
    show((signal) => [
      liveCamera({ carpet, signal, onphoto: usePhoto }),
      h("div.actions", button("Stop", back), tapButton()),
    ]);
  }

  async function usePhoto(photo) {
    await onphoto?.(photo);
    attempts.push({ photo, taps: {} });
    await again();
  }

  async function tapFace() {
    const last = attempts.at(-1);
    const face = await pickFace({ carpet, value: last?.face ?? last?.verdict?.face ?? "" });
    if (!face) return;
    attempts.push({ face });
    await again();
  }

  async function tapCell(position, cell) {
    const icon = await pickIcon({ carpet, candidates: cell.candidates });
    if (!icon) return;
    attempts.at(-1).taps[position] = icon;
    await again();
  }

  function ruleMiss() {
    attempts.push({ photo: attempts.at(-1).photo, verdict: RULED_MISS });
    showVerdict(attempts.at(-1));
  }

  async function again() {
    const attempt = attempts.at(-1);
    if (!attempt || attempt.verdict === RULED_MISS) return;
    if (attempt.face && !claim().card) return needCard("The fold is in. Now choose its card.");
    const signal = show(() => [spinner("Judging"), button("Cancel", offer, { kind: "quiet" })]);
    try {
      attempt.verdict = await send(attempt, signal);
    } catch (error) {
      if (signal.aborted) return;
      attempt.verdict = null;
      if (CARD_TROUBLE.includes(error.code)) return needCard(error.message);
      const worthRepeating = !error.status || error.retryAfter;
      show(() => [
        notice("bad", error.message),
        worthRepeating && button("Send it again", again),
        retakeButtons(),
      ]);
      return;
    }
    if (!attempt.verdict.card && attempt.verdict.reading.shape_certain)
      return needCard("The fold is in. Now choose its card.", attempt);
    if (attempt.verdict.verdict !== "retake")
      play(attempt.verdict.verdict === "match" ? "match" : "miss");
    showVerdict(attempt);
  }

  function send({ photo, face, taps }, signal) {
    const { card, djinn } = claim();
    const common = { card: card || null, djinn, carpet: carpet.name };
    if (face) return api.post("/v1/check", { face, ...common }, { signal });
    return api.post("/v1/judge", form({ photo, taps: JSON.stringify(taps), ...common }), {
      signal,
    });
  }

  function needCard(why, attempt) {
    const seen =
      attempt && photoView({ carpet, photo: attempt.photo, grid: attempt.verdict.reading?.grid });
    show(() => [
      seen && h("div.verdict-card", seen),
      notice("info", why),
      button("Choose the card", askCard, { kind: "primary", big: true, icon: "cards" }),
    ]);
    return askCard();
  }

  function retakeButtons() {
    const mayRule =
      attempts.filter(isRetake).length >= RETAKES_BEFORE_A_MISS && isRetake(attempts.at(-1));
    return [
      photoButton({ label: "Retake the photo", onphoto: usePhoto }),
      h("p.muted.small.center", "Leave the fold untouched for a retake."),
      h(
        "div.actions",
        liveButton(),
        tapButton(),
        mayRule && button("Rule a miss", ruleMiss, { kind: "danger", icon: "cross" }),
      ),
    ];
  }

  function showVerdict(attempt) {
    const { verdict, photo } = attempt;
    const another =
      photo && photoButton({ label: "Retake", kind: null, big: false, onphoto: usePhoto });
    const buttons = [
      actions(attempt),
      isRetake(attempt) ? retakeButtons() : h("div.actions", another, tapButton()),
    ];
    show(() => [
      verdictView({ carpet, verdict, photo, oncell: tapCell, actions: buttons }),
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
  return Object.assign(element, { usePhoto, tapFace, again });
}

/**
 * Judge a known claim in a sheet, starting from `photo` if one is given. Resolves to
 * `{verdict, photo, face}` once a match or a miss is accepted. `more(attempt, close)` adds buttons.
 */
export async function judgeFold({
  carpet,
  card,
  djinn = 0,
  title = "Judge the fold",
  photo,
  more,
}) {
  const open = new AbortController();
  const attempt = await sheet(title, (close) => {
    function actions(attempt) {
      const { verdict } = attempt;
      if (verdict.verdict === "retake") return null;
      const label = verdict.verdict === "match" ? "Accept the match" : "Accept the miss";
      return [
        button(label, () => close(attempt), { kind: "primary", big: true }),
        more?.(attempt, close),
      ];
    }
    const judge = foldJudge({
      carpet,
      claim: () => ({ card, djinn }),
      actions,
      signal: open.signal,
    });
    if (photo) judge.usePhoto(photo);
    return judge;
  });
  open.abort();
  return attempt;
}
