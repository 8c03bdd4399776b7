// Quick judge: a fold, a card and the Djinn held, in any order, and then the verdict.

import { photoButton } from "../components/camera.js";
import { carpetBar } from "../components/carpet-choice.js";
import { claimPanel, fitsCarpet } from "../components/claim.js";
import { button, notice } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { foldJudge } from "../components/judging.js";
import { chooseCarpet, loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { dropPhoto, keepPhoto, keptClaim, keptPhoto, keptTable } from "../lib/kept-photo.js";
import { go, refresh } from "../lib/router.js";

export async function render(root, route) {
  route.setTitle("Quick judge");
  const [carpet, photo, waiting] = await Promise.all([loadCarpet(), keptPhoto(), keptClaim()]);
  const claim = claimPanel({
    carpet,
    card: fitsCarpet(carpet, waiting.card) ? waiting.card : "",
    djinn: waiting.djinn,
    onchange,
    seen: () => judge.seen(),
  });
  let inView = photo;
  const judge = foldJudge({
    carpet,
    claim: () => claim.value,
    askCard: claim.askCard,
    onphoto: keep,
    ondrop: () => keep(null),
    learns: true,
    signal: route.signal,
    actions,
  });

  function keep(photo) {
    inView = photo;
    return keepPhoto(photo, claim.value);
  }

  function onchange() {
    keep(inView);
    return judge.again();
  }

  function actions({ verdict, photo }) {
    if (verdict.verdict === "retake") return mend(verdict, photo);
    // Once a fold has its verdict, neither its photo nor its claim waits for the next visit.
    dropPhoto();
    return [
      photoButton({ label: "Photograph the next fold", onphoto: startAfresh }),
      button("Judge the next fold", () => startAfresh(null), { kind: "quiet" }),
    ];
  }

  const afresh = button("Start afresh", () => startAfresh(null), { kind: "quiet afresh" });
  const table = h("a.button", { href: "#/table" }, glyph("people"), "Judge the whole table");
  fill(root, claim, judge, table, afresh, carpetBar(carpet));
  if (route.parts[0] === "tap") {
    history.replaceState(history.state, "", "#/judge");
    judge.tapFace();
  } else if (photo) judge.usePhoto(photo);
}

async function startAfresh(photo) {
  await keepPhoto(photo);
  go("#/judge");
}

/** What else a retake's photo may be good for. */
function mend({ reason_code: code, other_carpet: other }, photo) {
  const big = { kind: "primary", big: true };
  if (other) {
    const change = () => (chooseCarpet(other), refresh());
    return button("Judge it with that carpet", change, { ...big, icon: "carpet" });
  }
  if (code !== "several_carpets") return code === "unknown_carpet" && enrollFirst();
  async function judgeAll() {
    await Promise.all([keptTable.save(photo), dropPhoto()]);
    go("#/table");
  }
  return button("Judge all the folds in it", judgeAll, { ...big, icon: "people" });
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
