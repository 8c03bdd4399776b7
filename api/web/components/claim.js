// The claim that a screen is about: a card, and the Djinn that the player holds.

import { fill, h } from "../lib/dom.js";
import { pickClaimedCard } from "./card-picker.js";
import { segmented } from "./controls.js";
import { glyph } from "./glyphs.js";
import { cardEntries, cardPicture } from "./pictures.js";

const DJINN = [0, 1, 2, 3].map((count) => [count, String(count)]);

export function djinnChoice(label, value, onchange) {
  return segmented({ label, options: DJINN, value, onchange });
}

/** Whether a card that was made for some carpet can be asked of this one. */
export function fitsCarpet(carpet, card) {
  return cardEntries(card).every((entry) => entry === "?" || Object.hasOwn(carpet.pictures, entry));
}

/**
 * The element has `.value`, which is `{card, djinn}`, and `askCard()`. `seen()` gives the server's
 * answer on the photo that the claim is about, if there is one.
 */
export function claimPanel({ carpet, card = "", djinn = 0, onchange, seen }) {
  const slot = h("button.claim-card", { type: "button", onclick: askCard });
  const held = djinnChoice("Djinn held", djinn, () => onchange(panel.value));
  const panel = h("section.claim.panel", slot, held);

  function draw() {
    slot.setAttribute("aria-label", card ? `Card: ${card}. Change it` : "Choose a card");
    fill(
      slot,
      card
        ? cardPicture(carpet, card, { small: true })
        : h("span.claim-blank", glyph("plus"), "Card"),
    );
  }

  async function askCard() {
    const picked = await pickClaimedCard({ carpet, value: card, seen: seen?.() });
    if (!picked) return;
    card = picked;
    draw();
    await onchange(panel.value);
  }

  draw();
  Object.defineProperty(panel, "value", { get: () => ({ card, djinn: held.value }) });
  return Object.assign(panel, { askCard });
}
