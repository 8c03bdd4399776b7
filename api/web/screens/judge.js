// Quick judge: a fold, a card and the Djinn held, in any order, and then the verdict.

import { photoButton } from "../components/camera.js";
import { carpetBar, strangeCarpetOffer } from "../components/carpet-choice.js";
import { claimPanel, fitsCarpet } from "../components/claim.js";
import { button } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { foldJudge } from "../components/judging.js";
import { outcome } from "../components/verdict.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { dropPhoto, keepFold, keepPhoto, keptFold, keptTable } from "../lib/kept-photo.js";
import { go } from "../lib/router.js";
import { tr } from "../lib/words.js";

export async function render(root, route) {
  route.setTitle(tr("Quick judge"));
  const isTapped = route.parts[0] === "tap";
  // "Tap what shows" on the first screen is about a new fold.
  if (isTapped) await dropPhoto();
  const [carpet, waiting] = await Promise.all([loadCarpet(), keptFold()]);
  const attempts = waiting.carpet === carpet.fingerprint ? waiting.attempts : [];
  const claim = claimPanel({
    carpet,
    card: fitsCarpet(carpet, waiting.claim.card) ? waiting.claim.card : "",
    djinn: waiting.claim.djinn,
    onchange,
    attempt: () => judge.attempt(),
  });
  const judge = foldJudge({
    carpet,
    attempts,
    claim: () => claim.value,
    askCard: claim.askCard,
    ondjinn: claim.setDjinn,
    onchange: keep,
    learns: true,
    signal: route.signal,
    actions,
  });

  function keep() {
    return keepFold({ attempts, claim: claim.value, carpet: carpet.fingerprint });
  }

  function onchange() {
    keep();
    return judge.again();
  }

  async function startAfresh(photo) {
    attempts.length = 0;
    await keepPhoto(photo);
    go("#/judge");
  }

  function actions({ verdict, photo }) {
    if (verdict.verdict === "retake") return mend(verdict, photo);
    return [
      photoButton({ label: tr("Photograph the next fold"), onphoto: startAfresh }),
      button(tr("Judge the next fold"), () => startAfresh(null), { kind: "quiet" }),
    ];
  }

  // A verdict outlasts a reload, but neither it nor its claim waits for the next visit.
  route.signal.addEventListener("abort", () => {
    const verdict = attempts.at(-1)?.verdict;
    if (verdict && outcome(verdict) !== "retake") dropPhoto();
  });

  const afresh = button(tr("Start afresh"), () => startAfresh(null), { kind: "quiet afresh" });
  const table = h("a.button", { href: "#/table" }, glyph("people"), tr("Judge the whole table"));
  fill(root, claim, judge, table, afresh, carpetBar(carpet));
  if (isTapped) {
    history.replaceState(history.state, "", "#/judge");
    judge.tapFace();
  } else if (attempts.length) judge.again();
  else if (waiting.photo) judge.usePhoto(waiting.photo);
}

/** What else a retake's photo may be good for. */
function mend(verdict, photo) {
  if (verdict.reason_code !== "several_carpets") return strangeCarpetOffer([verdict]);
  async function judgeAll() {
    await Promise.all([keptTable.save(photo), dropPhoto()]);
    go("#/table");
  }
  return button(tr("Judge all the folds in it"), judgeAll, {
    kind: "primary",
    big: true,
    icon: "people",
  });
}
