// One attempt at a fold, and the server's word on it. A photo is sent once: its reading is kept,
// and every later tap is judged from that.

import { api, form } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { inWords, tr } from "../lib/words.js";
import { button, notice } from "./controls.js";
import { toast } from "./dialog.js";

const NOTED = tr("Noted. Name this card once more in play, and it names itself.");
const LEARNED = tr("Learned: this card will name itself from now on.");

/**
 * A verdict as the server gives it.
 * @typedef {Record<string, any>} Verdict
 */
/**
 * `seen` is the first answer on the `photo`, and `retakes` how many were asked before it. A `face`
 * is tapped in, and keeps the `card` that an earlier photo named. `taught` is the card as which the
 * deck was told of the one in the photo.
 * @typedef {{photo?: Blob, seen?: Verdict, taps?: Record<number, string>, retakes?: number,
 *   face?: string, card?: string, verdict?: Verdict, taught?: string}} Attempt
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
  const beside = {
    card_in_photo: seen.card_in_photo,
    card_source: seen.card_source,
    card_corners_xy: seen.card_corners_xy,
    has_picture: Boolean(seen.card_picture),
    asked: Boolean(attempt.taught || (claim.card && !seen.card)),
  };
  return api.post("/v1/verdict", { ...asked, beside }, { signal });
}

/**
 * Tell the deck that the card in the photo is the one that the verdict is on, if the verdict says
 * so. Call it after every verdict: that is also how a slip is taken back.
 * @param {Attempt} attempt
 * @param {Box} box
 */
export async function learnCard(attempt, box) {
  if (attempt.verdict?.teaching === "learn") await teach(attempt, box);
}

/** @param {Attempt} attempt @param {Box} box */
async function teach(attempt, { carpet, deck }) {
  const [picture, card] = [attempt.seen?.card_picture, attempt.verdict?.card];
  if (card === attempt.taught) return;
  attempt.taught = card;
  try {
    const learned = await api.post("/v1/deck/learn", { picture, card, carpet: carpet.name, deck });
    toast(learned.provisional ? NOTED : LEARNED);
  } catch (error) {
    // A guest's word changes no deck, and the verdict stands without it.
    if (/** @type {{status?: number}} */ (error).status !== 403) throw error;
  }
}

/**
 * Where the verdict is on a card that the photo does not bear out.
 * @param {Attempt} attempt
 * @param {Box} box
 * @returns {HTMLElement | null}
 */
export function teachingOffer(attempt, box) {
  const { card_disputed, card_in_photo, teaching } = attempt.verdict ?? {};
  if (attempt.taught || !(card_disputed || teaching === "offer")) return null;
  async function accept() {
    await teach(attempt, box);
    offer.remove();
  }
  const offer = notice(
    card_disputed ? "warn" : "info",
    h(
      "p",
      card_disputed
        ? tr("The card beside the fold looks like another: {card}.", {
            card: inWords(card_in_photo),
          })
        : tr("The card beside the fold is new. Is it the one that you chose?"),
    ),
    teaching && button(card_disputed ? tr("It is mine: relearn it") : tr("Yes, learn it"), accept),
  );
  return offer;
}
