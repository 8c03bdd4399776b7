// A verdict: one big word over the photo, then why.

import { h } from "../lib/dom.js";
import { inWords, tr, trc, trn } from "../lib/words.js";
import { ownCarpetNotice } from "./carpet-choice.js";
import { button, notice } from "./controls.js";
import { glyph } from "./glyphs.js";
import { showLesson } from "./lesson.js";
import { photoView } from "./photo-view.js";
import { cardPicture, entryName, entryPicture, facePicture } from "./pictures.js";

const LOOKS = {
  match: [trc("verdict", "Match"), "check"],
  no_match: [trc("verdict", "No match"), "cross"],
  retake: [trc("verdict", "Retake"), "retake"],
  djinn: [tr("May need Djinn"), "djinn"],
};
const CARD_SOURCES = {
  code: tr("Read from the card's QR code"),
  learned: tr("Known from your deck"),
  reading: tr("Read from the photo"),
};
const PAIRINGS = {
  met: ["check", trc("entry", "met")],
  wild: ["check", trc("entry", "met")],
  djinn: ["djinn", tr("Djinn")],
  missing: ["cross", trc("entry", "missing")],
};

/** How a fold stands: "match", "no_match", "retake", or "djinn" while those held are asked. */
export function outcome(verdict) {
  return verdict.djinn_asked || verdict.reason_code === "djinn_not_said"
    ? "djinn"
    : verdict.verdict;
}

/** "Match", "Match, at most 2 Djinn", "Needs 1 Djinn", "No match" or "Retake". */
export function verdictTitle(verdict) {
  const { djinn_used: used, djinn_open: open, djinn_needed: needed, face } = verdict;
  const [word] = LOOKS[outcome(verdict)];
  if (outcome(verdict) === "djinn" && needed)
    return face
      ? trn("Needs {count} Djinn", "Needs {count} Djinn", needed)
      : trn("Needs at most {count} Djinn", "Needs at most {count} Djinn", needed);
  if (verdict.verdict !== "match" || !used) return word;
  return open
    ? trn("Match, at most {count} Djinn", "Match, at most {count} Djinn", used)
    : trn("Match, {count} Djinn", "Match, {count} Djinn", used);
}

/**
 * `verdict` is the server's JSON, and `photo` a Blob or an address, if there is one. With
 * `oncell(position, cell)` the photo's cells take taps, and with `oncard()` its card can be
 * corrected. `actions` go under the reason.
 */
export function verdictView({ carpet, verdict, photo, oncell, oncard, actions = [] }) {
  const { reading, pairings = [], proof } = verdict;
  const marks = [];
  for (const { position, how } of pairings) marks[position] = how;
  // A tap names an icon; it cannot mend a grid that is not the whole face.
  const tappable = oncell && reading?.shape_certain ? oncell : null;
  const unsure = reading?.grid.flat().some((cell) => !cell.sure);
  const banner = h(
    "h2.verdict-word",
    { class: (verdict.djinn_open || outcome(verdict) === "djinn") && "long" },
    glyph(LOOKS[outcome(verdict)][1]),
    verdictTitle(verdict),
  );
  const scene = photo
    ? photoView({
        carpet,
        photo,
        grid: reading?.grid,
        marks,
        oncell: tappable,
        card: verdict.card_corners_xy,
      })
    : verdict.face && h("div.verdict-face", facePicture(carpet, verdict.face));
  const teach = () =>
    showLesson({ carpet, lesson: proof, note: verdict.proof_note?.replace(/\s?:$/, ".") });
  return h(
    "section.verdict.stack",
    { dataset: { verdict: outcome(verdict) } },
    h(
      "div.verdict-card",
      h("div", { role: "alert" }, banner),
      scene,
      h(
        "div.verdict-why.stack",
        h("p.lead", verdict.reason),
        verdict.card && (verdict.card_source || oncard) && cardLine(carpet, verdict, oncard),
        photo && tappable && cellAdvice(unsure, reading),
        pairings.length > 0 &&
          h(
            "ul.pairings",
            pairings.map((pairing) => pairingView(carpet, pairing)),
          ),
        proof && button(tr("Show me how"), teach, { kind: "quiet", icon: "fold" }),
      ),
    ),
    verdict.reachable === false &&
      notice(
        "warn",
        tr(
          "This carpet cannot be folded to show that face. Check the icons, and the choice of " +
            "carpet.",
        ),
      ),
    actions,
    !proof &&
      verdict.proof_note &&
      verdict.reachable !== false &&
      notice("info", verdict.proof_note),
    verdict.notice && verdict.verdict !== "retake" && ownCarpetNotice(),
  );
}

function cardLine(carpet, { card, clouds, card_source: source }, oncard) {
  return h(
    "div.row.card-line",
    cardPicture(carpet, card, { small: true, clouds }),
    h("span.grow.muted.small", CARD_SOURCES[source] ?? tr("The card")),
    oncard && button(tr("Not this card"), oncard),
  );
}

function cellAdvice(unsure, reading) {
  if (unsure) return h("p.cell-advice", tr("Tap the cell marked ? to say which icon it is."));
  const tapped = reading.grid.flat().filter((cell) => cell.tapped).length;
  return h(
    "p.muted.small",
    tapped > 0 && [
      trn("{count} cell named by a person.", "{count} cells named by a person.", tapped),
      " ",
    ],
    tr("Tap a cell to correct it."),
  );
}

function pairingView(carpet, { entry, icon, how }) {
  const [drawing, word] = PAIRINGS[how];
  const label = tr("{entry}: {outcome}; the {icon} shows", {
    entry: entryName(carpet, entry),
    outcome: word,
    icon: inWords(icon),
  });
  return h(
    "li",
    { class: how, "aria-label": label },
    entryPicture(carpet, entry),
    h("span", glyph(drawing), word),
  );
}
