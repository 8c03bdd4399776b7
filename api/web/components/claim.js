// The claim that a screen is about: a card, and the Djinn that the player holds.

import { fill, h } from "../lib/dom.js";
import { inWords, tr, trn } from "../lib/words.js";
import { pickClaimedCard } from "./card-picker.js";
import { button, segmented } from "./controls.js";
import { dock } from "./dock.js";
import { glyph } from "./glyphs.js";
import { cardEntries, cardPicture } from "./pictures.js";

const DJINN = [0, 1, 2, 3].map((count) => [count, String(count)]);

export function djinnChoice(label, value, onchange) {
  return segmented({ label, options: DJINN, value, onchange });
}

/**
 * The verdict for a player who holds `held` Djinn. While nobody has said how many, a miss that Djinn
 * may mend is a question.
 * @param {Record<string, any>} verdict
 * @param {number | null | undefined} held
 * @returns {Record<string, any>}
 */
export function givenDjinn(verdict, held) {
  return { ...verdict, djinn_asked: held == null && Boolean(verdict.djinn_may_mend) };
}

/** @param {(held: number) => unknown} onanswer @returns {HTMLElement} */
export function djinnQuestion(onanswer) {
  const answer = ([count, text]) =>
    button(text, () => onanswer(count), {
      icon: "djinn",
      "aria-label": trn("Holds {count} Djinn", "Holds {count} Djinn", count),
    });
  return dock(tr("How many Djinn does the player hold?"), DJINN.map(answer));
}

/** Whether a card that was made for some carpet can be asked of this one. */
export function fitsCarpet(carpet, card) {
  return cardEntries(card).every((entry) => entry === "?" || Object.hasOwn(carpet.pictures, entry));
}

/**
 * The element has `.value`, which is `{card, djinn}`, `askCard()` and `setDjinn(held)`. `djinn` is
 * null until somebody says. `attempt()` gives the attempt that the claim is about, if there is one.
 */
export function claimPanel({ carpet, card = "", djinn = 0, onchange, attempt }) {
  const slot = h("button.claim-card", { type: "button", onclick: askCard });
  const held = djinnChoice(tr("Djinn held"), djinn, () => onchange(panel.value));
  const panel = h("section.claim.panel", slot, held);

  function draw() {
    slot.setAttribute(
      "aria-label",
      card ? tr("Card: {card}. Change it", { card: inWords(card) }) : tr("Choose a card"),
    );
    fill(
      slot,
      card
        ? cardPicture(carpet, card, { small: true })
        : h("span.claim-blank", glyph("plus"), tr("Card")),
    );
  }

  async function askCard() {
    const picked = await pickClaimedCard({ carpet, value: card, attempt: attempt?.() });
    if (!picked) return;
    card = picked;
    draw();
    await onchange(panel.value);
  }

  function setDjinn(count) {
    held.value = count;
    return onchange(panel.value);
  }

  draw();
  Object.defineProperty(panel, "value", { get: () => ({ card, djinn: held.value ?? null }) });
  return Object.assign(panel, { askCard, setDjinn });
}
