// Every face that a carpet can show, by shape. One that a card can ask for leads to its lesson.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, spinner } from "../components/controls.js";
import { effort } from "../components/lesson.js";
import { facePicture, faceRows } from "../components/pictures.js";
import { api } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h, plural } from "../lib/dom.js";
import { solveAddress } from "./solve.js";

const PAGE = 48;
const CARD_SHAPES = ["1×1", "1×2", "1×3", "2×2"];

export async function render(root, route) {
  route.setTitle("Every face", { back: "#/solve" });
  const carpet = await loadCarpet();
  fill(root, spinner("Trying every fold"));
  const request = { carpet: carpet.name };
  const { faces, notice: own } = await api.post("/v1/faces", request, { signal: route.signal });
  const groups = new Map();
  for (const face of faces) {
    const name = face.folds == null ? "With a tuck" : face.shape.join("×");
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
  const gallery = h("div.face-gallery");
  const more = button("Show more", () => extend());
  let chosen;

  function choose(name) {
    chosen = groups.get(name);
    for (const chip of chips) chip.setAttribute("aria-pressed", chip.dataset.name === name);
    fill(gallery);
    extend();
  }

  function extend() {
    const shown = gallery.children.length;
    gallery.append(...chosen.slice(shown, shown + PAGE).map(choice));
    more.hidden = gallery.children.length === chosen.length;
  }

  function choice({ face, shape, folds }) {
    const parts = [facePicture(carpet, face), effort({ folds })];
    if (!CARD_SHAPES.includes(shape.join("×"))) return h("div.button.no-card", parts);
    return h("a.button", { href: solveAddress(faceRows(face).flat().join(", ")) }, parts);
  }

  choose(groups.has("2×2") ? "2×2" : chips[0].dataset.name);
  fill(
    root,
    h("h2", `This carpet can show ${plural(faces.length, "face")}`),
    h("div.row", chips),
    gallery,
    more,
    carpetBar(carpet),
    own && ownCarpetNotice(),
  );
}
