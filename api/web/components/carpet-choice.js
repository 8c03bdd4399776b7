// Which carpet a screen is about, and how to change it.

import { carpetTitle } from "../lib/carpets.js";
import { h } from "../lib/dom.js";
import { notice } from "./controls.js";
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
    h("span.carpet-bar-change", "Change", glyph("next")),
  );
}

/** The page's wording of the notice on every proof, solution and deck for our own carpet. */
export function ownCarpetNotice() {
  return notice(
    "info",
    "This is for magicfold's own carpet, whose layout is not the retail one. ",
    h("a", { href: "#/enroll" }, "Enroll your carpet"),
    " from one photo.",
  );
}
