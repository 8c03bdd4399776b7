// Set up my box: the carpet, the cards and a first fold, in turn. The step follows from what the
// laptop has saved, so it goes on after a reload, or on another device.

import { photoButton } from "../components/camera.js";
import { empty } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { goodPhoto } from "../components/good-photo.js";
import { chooseCarpet, listCarpets, loadCarpet } from "../lib/carpets.js";
import { knowsCards } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { keepPhoto } from "../lib/kept-photo.js";
import { go } from "../lib/router.js";
import { isOrganizer } from "../lib/session.js";
import { tr } from "../lib/words.js";
import * as decks from "./decks.js";
import * as enroll from "./enroll.js";

const TITLE = tr("Set up my box");
const STEPS = [tr("Carpet"), tr("Cards"), tr("First fold")];

/** @param {HTMLElement} root @param {any} route */
export async function render(root, route) {
  route.setTitle(TITLE, { back: "#/" });
  if (!(await isOrganizer())) {
    const join = h("a.button.primary", { href: "#/join" }, tr("How to sign in"));
    return fill(
      root,
      empty(tr("The owner sets up the box"), tr("Open the owner's link first."), join),
    );
  }
  route.noTabs();
  const carpet = await ownersCarpet();
  const step = !carpet ? 0 : route.parts[0] === "fold" || (await knowsCards(carpet)) ? 2 : 1;
  const body = h("div.stack");
  fill(root, steps(step), body);
  // These screens come back here when they are done.
  const query = new URLSearchParams({ then: "#/setup" });
  const within = { ...route, query, guided: true, setTitle() {} };
  if (step === 0) await enroll.render(body, within);
  else if (step === 1) {
    await decks.render(body, { ...within, parts: ["scan"] });
    const skip = tr("Skip, and name each card in play");
    root.append(h("a.button.quiet.setup-skip", { href: "#/setup/fold" }, skip));
  } else fill(body, firstFold());
}

/** The carpet that this device plays with, unless that is ours; then any that is saved. */
async function ownersCarpet() {
  const chosen = await loadCarpet();
  if (!chosen.is_own) return chosen;
  const saved = (await listCarpets()).carpets.find((/** @type {any} */ one) => !one.is_own);
  if (saved) chooseCarpet(saved.name);
  return saved;
}

/** @param {number} current */
function steps(current) {
  const items = STEPS.map((name, index) =>
    h(
      "li",
      { "aria-current": index === current ? "step" : null },
      h("span.setup-mark", index < current ? glyph("check") : String(index + 1)),
      name,
    ),
  );
  return h("ol.setup-steps", { "aria-label": tr("Steps") }, items);
}

function firstFold() {
  /** @param {File} photo */
  async function onphoto(photo) {
    await keepPhoto(photo);
    go("#/judge");
  }
  return [
    h("h2", tr("Judge a first fold")),
    goodPhoto("fold"),
    h("p", tr("Fold the carpet for any card. Lay that card beside it, and lift your hands.")),
    photoButton({ label: tr("Photograph the fold"), onphoto }),
    photoButton({
      label: tr("Choose a photo"),
      kind: "quiet",
      big: false,
      capture: false,
      onphoto,
    }),
  ];
}
