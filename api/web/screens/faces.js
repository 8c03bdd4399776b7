// Every face that a carpet can show, by shape. One that a card can ask for leads to its lesson.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { spinner } from "../components/controls.js";
import { faceGallery } from "../components/face-gallery.js";
import { api } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { tr, trn } from "../lib/words.js";
import { solveAddress } from "./solve.js";

export async function render(root, route) {
  route.setTitle(tr("Every face"), { back: "#/solve" });
  const carpet = await loadCarpet();
  fill(root, spinner(tr("Trying every fold")));
  const request = { carpet: carpet.name };
  const { faces, notice: own } = await api.post("/v1/faces", request, { signal: route.signal });
  const groups = new Map();
  for (const face of faces) {
    const name = face.folds == null ? tr("With a tuck") : face.shape.join("×");
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(face);
  }
  const chips = [...groups].map(([name, { length }]) =>
    h(
      "button.chip",
      { type: "button", dataset: { name }, onclick: () => choose(name) },
      name,
      h("span.muted.small", length),
    ),
  );
  const gallery = h("div");

  function choose(name) {
    for (const chip of chips) chip.setAttribute("aria-pressed", chip.dataset.name === name);
    fill(gallery, faceGallery(carpet, groups.get(name), solveAddress));
  }

  choose(groups.has("2×2") ? "2×2" : chips[0].dataset.name);
  fill(
    root,
    h(
      "h2",
      trn("This carpet can show {count} face", "This carpet can show {count} faces", faces.length),
    ),
    h("div.row", chips),
    gallery,
    carpetBar(carpet),
    own && ownCarpetNotice(),
  );
}
