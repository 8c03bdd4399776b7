// One attempt at a fold, and the server's word on it. A photo is sent once: its reading is kept,
// and every later tap is judged from that.

import { api, form } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { button, notice } from "./controls.js";
import { toast } from "./dialog.js";
import { cardEntries } from "./pictures.js";

/**
 * A verdict as the server gives it.
 * @typedef {Record<string, any>} Verdict
 */
/**
 * `seen` is the first answer on the `photo`, and `retakes` how many were asked before it. A `face`
 * is tapped in, and keeps the `card` that an earlier photo named. `taught` is the card as which the
 * deck has learned the one in the photo, and `wasAsked` says that the photo could not name it.
 * @typedef {{photo?: Blob, seen?: Verdict, taps?: Record<number, string>, retakes?: number,
 *   face?: string, card?: string, verdict?: Verdict, taught?: string, wasAsked?: boolean}} Attempt
 */
/** @typedef {{carpet: {name: string}, deck?: string}} Box */

/**
 * The card is the claimed one, else the one in the photo, else `otherwise`.
 * @param {Attempt} attempt
 * @param {Box & {card?: string, otherwise?: string, djinn: number, learns?: boolean}} claim
 * @param {AbortSignal} signal
 * @returns {Promise<Verdict>}
 */
export async function judgeAttempt(attempt, claim, signal) {
  const { carpet, deck, otherwise, djinn, learns } = claim;
  const { photo, face, taps, retakes } = attempt;
  const common = { djinn, carpet: carpet.name };
  if (face)
    return api.post(
      "/v1/check",
      { face, card: claim.card || attempt.card || otherwise, ...common },
      { signal },
    );
  let { seen } = attempt;
  if (!seen) {
    const fields = { photo, card: claim.card || null, find_card: learns, deck, retakes, ...common };
    seen = /** @type {Verdict} */ (await api.post("/v1/judge", form(fields), { signal }));
    attempt.seen = seen;
    if (seen.card || !otherwise) return seen;
  }
  const card = claim.card || seen.card || otherwise;
  if (!card || !seen.reading.shape_certain) return { ...seen, card: card || null };
  const asked = { reading: seen.reading, card, taps, deck, retakes, ...common };
  const { card_in_photo, card_corners_xy, card_source } = seen;
  return {
    ...(await api.post("/v1/verdict", asked, { signal })),
    card_in_photo,
    card_corners_xy,
    card_source: sameCard(card, card_in_photo) ? card_source : null,
  };
}

/**
 * The order of a card's entries makes no other card.
 * @param {string | undefined} first
 * @param {string | undefined} second
 */
export function sameCard(first, second) {
  return String(cardEntries(first).sort()) === String(cardEntries(second).sort());
}

/**
 * Teach the deck that the card in the photo is the one that the verdict is on.
 * @param {Attempt} attempt
 * @param {Box} box
 */
export async function learnCard(attempt, { carpet, deck }) {
  const [picture, card] = [attempt.seen?.card_picture, attempt.verdict?.card];
  if (!picture || card === attempt.taught) return;
  await api.post("/v1/deck/learn", { picture, card, carpet: carpet.name, deck });
  attempt.taught = card;
  toast("Learned: this card will name itself from now on.");
}

/**
 * Where the verdict is on a card that the photo does not bear out. It may be that a wrong card lies
 * there, so nothing is learned unasked.
 * @param {Attempt} attempt
 * @param {Box} box
 * @returns {HTMLElement | null}
 */
export function teachingOffer(attempt, box) {
  const { seen, verdict, taught } = attempt;
  if (!seen?.card_corners_xy || !verdict?.card || verdict.card === taught) return null;
  const known = seen.card_in_photo;
  if (known ? sameCard(known, verdict.card) : !seen.card_picture) return null;
  async function teach() {
    await learnCard(attempt, box);
    offer.remove();
  }
  const offer = notice(
    known ? "warn" : "info",
    h(
      "p",
      known
        ? `The card beside the fold looks like another: ${known}.`
        : "The card beside the fold is new. Is it the one that you chose?",
    ),
    seen.card_picture && button(known ? "It is mine: relearn it" : "Yes, learn it", teach),
  );
  return offer;
}
