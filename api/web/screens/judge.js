// Quick judge: a fold, a card and the Djinn held, in any order, and then the verdict.

import { carpetBar } from "../components/carpet-choice.js";
import { claimPanel, fitsCarpet } from "../components/claim.js";
import { button, notice } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { foldJudge } from "../components/judging.js";
import { cardPicture } from "../components/pictures.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { dropPhoto, keepPhoto, keptPhoto } from "../lib/kept-photo.js";
import { go } from "../lib/router.js";
import { recall, remember } from "../lib/store.js";

// A card left from an earlier fold must never judge a later one unasked.
const CARD_LASTS_MILLISECONDS = 15 * 60 * 1000;

export async function render(root, route) {
  route.setTitle("Quick judge");
  const [carpet, photo] = await Promise.all([loadCarpet(), keptPhoto()]);
  const waiting = recall("claim", {});
  const fresh =
    Date.now() - waiting.time < CARD_LASTS_MILLISECONDS && fitsCarpet(carpet, waiting.card);
  const claim = claimPanel({
    carpet,
    card: fresh ? waiting.card : "",
    djinn: waiting.djinn ?? 0,
    onchange,
  });
  const judge = foldJudge({
    carpet,
    claim: () => claim.value,
    askCard: claim.askCard,
    onphoto: keepPhoto,
    signal: route.signal,
    actions,
  });

  function onchange(value) {
    remember("claim", { ...value, time: Date.now() });
    return judge.again();
  }

  function actions({ verdict }) {
    if (verdict.verdict === "retake")
      return verdict.reason_code === "unknown_carpet" && enrollFirst();
    settle(claim.value.djinn);
    return [
      !claim.value.card &&
        verdict.card &&
        h(
          "p.row.centered.muted",
          cardPicture(carpet, verdict.card, { small: true }),
          "Read from the card's QR code",
        ),
      button("Judge the next fold", () => go("#/judge"), { kind: "primary", big: true }),
    ];
  }

  async function startAfresh() {
    await settle(0);
    go("#/judge");
  }

  const afresh = button("Start afresh", startAfresh, { kind: "quiet afresh" });
  fill(root, claim, judge, afresh, carpetBar(carpet));
  if (route.parts[0] === "tap") {
    history.replaceState(null, "", "#/judge");
    judge.tapFace();
  } else if (photo) judge.usePhoto(photo);
}

/** Once a fold has its verdict, neither its photo nor its card waits for the next visit. */
function settle(djinn) {
  remember("claim", { djinn });
  return dropPhoto();
}

function enrollFirst() {
  return [
    notice("info", "This photo is kept, and is judged after you enroll."),
    h(
      "a.button.primary.big",
      { href: "#/enroll?then=%23/judge" },
      glyph("carpet"),
      "Enroll this carpet",
    ),
  ];
}
