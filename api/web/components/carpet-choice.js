// Which carpet a screen is about, and how to change it.

import { carpetTitle, chooseCarpet } from "../lib/carpets.js";
import { h } from "../lib/dom.js";
import { refresh } from "../lib/router.js";
import { tr, trNodes } from "../lib/words.js";
import { button, notice } from "./controls.js";
import { glyph } from "./glyphs.js";
import { facePicture } from "./pictures.js";

/** The carpet's name and picture. A tap leads to the list of carpets, and from there back here. */
export function carpetBar(carpet) {
  const href = `#/carpets?${new URLSearchParams({ then: location.hash || "#/" })}`;
  return h(
    "a.carpet-bar",
    { href },
    h("span", { "aria-hidden": true }, facePicture(carpet, carpet.front)),
    h("span.grow", carpetTitle(carpet)),
    h("span.carpet-bar-change", tr("Change"), glyph("next")),
  );
}

/**
 * Where a photo is of another carpet: take that one if it is saved, else enroll it and come back.
 * @param {Record<string, any>[]} verdicts
 */
export function strangeCarpetOffer(verdicts) {
  const other = verdicts.find((verdict) => verdict.other_carpet)?.other_carpet;
  if (other) {
    const change = () => (chooseCarpet(other), refresh());
    const look = { kind: "primary", big: true, icon: "carpet" };
    return button(tr("Judge it with that carpet"), change, look);
  }
  const href = `#/enroll?${new URLSearchParams({ then: location.hash })}`;
  return (
    verdicts.some((verdict) => verdict.reason_code === "unknown_carpet") && [
      notice("info", tr("This photo is kept, and is judged after you enroll.")),
      h("a.button.primary.big", { href }, glyph("carpet"), tr("Enroll this carpet")),
    ]
  );
}

/** The page's wording of the notice on every proof, solution and deck for our own carpet. */
export function ownCarpetNotice() {
  return notice(
    "info",
    trNodes(
      "This is for magicfold's own carpet, whose layout is not the retail one. {enroll} from one photo.",
      { enroll: h("a", { href: "#/enroll" }, tr("Enroll your carpet")) },
    ),
  );
}
