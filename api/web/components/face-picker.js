// Tapping in what a folded carpet shows, whole or one cell of it.

import { fill, h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { button, segmented } from "./controls.js";
import { sheet } from "./dialog.js";
import { entryPicture, faceRows } from "./pictures.js";
import { palette, tray } from "./tray.js";

const SHAPES = [
  ["square", tr("Square, 2×2")],
  ["strip", tr("Strip, 1×4")],
];

/** The palette and its tray. `.value` is the face's notation, or "" while it is empty. */
function facePicker({ carpet, value = "", onchange }) {
  const rows = faceRows(value);
  // Four cells of a larger face would be one tap from a match that the fold never made.
  let icons = rows.flat().length > 4 ? [] : rows.flat();
  const element = h("div.picker");
  const shape = segmented({
    options: SHAPES,
    value: rows.length !== 2 && icons.length === 4 ? "strip" : "square",
    onchange: () => changed(icons),
  });
  shape.setAttribute("aria-label", tr("Shape"));

  function settle() {
    const square = icons.length === 4 && shape.value === "square";
    const lines = square ? [icons.slice(0, 2), icons.slice(2)] : [icons];
    element.value = lines.map((line) => line.join(", ")).join(" / ");
    element.classList.toggle("square", square);
    shape.disabled = icons.length < 4;
  }

  function changed(entries) {
    icons = entries;
    settle();
    onchange?.(element.value);
  }

  settle();
  const hint = tr("Tap the icons that show, row by row");
  return fill(element, tray(carpet, { entries: icons, hint, onchange: changed }), shape);
}

/** Ask what shows. Resolves to the face's notation. */
export function pickFace({ carpet, value = "", title = tr("Tap what shows") }) {
  return sheet(title, (close) => {
    const picker = facePicker({ carpet, value, onchange: (face) => (use.disabled = !face) });
    const use = button(tr("That is what shows"), () => close(picker.value), {
      kind: "primary",
      big: true,
    });
    use.disabled = !picker.value;
    return [
      picker,
      use,
      h("p.muted.small.center", tr("A fold that shows more than four icons is a miss.")),
    ];
  });
}

/** Ask for one icon, offering the reader's `candidates` first. Resolves to the icon's name. */
export function pickIcon({ carpet, candidates = [], title = tr("Which icon is it?") }) {
  return sheet(title, (close) => {
    const likely = candidates.length > 1 && candidates.length <= 4 ? candidates : [];
    const key = (icon) =>
      h("button.key", { type: "button", onclick: () => close(icon) }, entryPicture(carpet, icon));
    return [
      likely.length > 0 && [
        h("p.muted", tr("It looks like one of these:")),
        h("div.tray", h("div.tray-slots", likely.map(key))),
        h("p.muted", tr("Or any other:")),
      ],
      palette(carpet, close),
    ];
  });
}
