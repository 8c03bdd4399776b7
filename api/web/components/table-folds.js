// The folds of one photo of a table, and correcting them. A correction counts as soon as it is made.

import { api } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tr, trn } from "../lib/words.js";
import { pickClaimedCard } from "./card-picker.js";
import { djinnChoice, givenDjinn } from "./claim.js";
import { button } from "./controls.js";
import { sheet, showError } from "./dialog.js";
import { foldJudge, settle } from "./judging.js";
import { reward } from "./pictures.js";

/** @typedef {import("./attempt.js").Verdict} Verdict */
/** @typedef {import("./attempt.js").Attempt} Attempt */
/** @typedef {{clouds: number, djinn: number}} Reward */
/**
 * All plain data, so that it can be kept. `card` and `djinn` are what people have said, and the
 * first attempt is the table's photo. A race adds whose fold it is, and their token.
 * @typedef {{on_table: Verdict, attempts: Attempt[], card?: string, djinn?: number,
 *   seat?: number, token?: number}} TableFold
 */
/**
 * `clouds` has the counts that people gave, by card. `carpet` is the fingerprint of the one that
 * it was judged with.
 * @typedef {{photo: Blob, folds: TableFold[], rewards: Reward[], clouds: Record<string, number>,
 *   carpet: string, time: number, round?: number}} JudgedTable
 */
/** @typedef {import("./attempt.js").Box} Box */

/** @param {Verdict} seen @param {Blob} photo @returns {TableFold} */
export function newFold(seen, photo) {
  const verdict = givenDjinn(seen, null);
  const attempt = { photo, seen, verdict, taps: {}, retakes: 0 };
  return { on_table: seen, attempts: [attempt] };
}

/**
 * The word that stands on a fold, at the place that it has in the table's photo.
 * @param {JudgedTable} table @param {TableFold} fold @returns {Verdict}
 */
export function standing(table, { on_table, attempts }) {
  const verdict = attempts.filter((attempt) => attempt.verdict).at(-1)?.verdict ?? on_table;
  const counted = [verdict, on_table].find(({ card, clouds }) => clouds && card === verdict.card);
  const clouds = table.clouds[verdict.card] ?? counted?.clouds ?? null;
  return { ...verdict, clouds, on_table, center_xy: on_table.center_xy };
}

/** Whether the card's reward may be earned. @param {Verdict} verdict */
export function mayEarn(verdict) {
  return verdict.verdict === "match" || Boolean(verdict.djinn_asked);
}

/**
 * Ask for a fold's card, and judge it by that. Resolves to whether one was named.
 * @param {TableFold} fold @param {Box} box @param {AbortSignal} signal
 */
export async function changeCard(fold, box, signal) {
  const attempt = fold.attempts.at(-1);
  const card = await pickClaimedCard({ ...box, value: fold.card, attempt });
  if (!card) return false;
  await settle(attempt, { ...box, card, djinn: fold.djinn }, signal);
  fold.card = card;
  return true;
}

/**
 * Show one fold in a sheet, with every way to correct it. Resolves to whether it is nobody's claim.
 * @param {TableFold} fold
 * @param {Box & {title: string, asksDjinn: boolean, onchange: () => unknown}} options
 * @returns {Promise<boolean>}
 */
export async function openFold(fold, { carpet, deck, title, asksDjinn, onchange }) {
  const open = new AbortController();
  const dismissed = await sheet(title, (/** @type {(dismissed?: boolean) => void} */ close) => {
    async function askCard() {
      if (await changeCard(fold, { carpet, deck }, open.signal)) await judge.again();
    }
    /** @param {number} held */
    function ondjinn(held) {
      fold.djinn = held;
      return judge.again();
    }
    /** @param {Attempt} attempt */
    const actions = ({ verdict }) => [
      fold.djinn != null && djinnChoice(tr("Djinn held"), fold.djinn, ondjinn),
      verdict?.verdict !== "retake" &&
        button(tr("Done"), () => close(), { kind: "primary", big: true }),
    ];
    const judge = foldJudge({
      carpet,
      deck,
      attempts: fold.attempts,
      fixed: 1,
      claim: () => ({ card: fold.card, otherwise: fold.on_table.card, djinn: fold.djinn }),
      askCard,
      asksCard: true,
      ondjinn: asksDjinn && ondjinn,
      actions,
      onchange,
      signal: open.signal,
    });
    // Once this sheet is open, so that a question about the card opens over it.
    queueMicrotask(judge.again);
    return [judge, button(tr("This is nobody's claim"), () => close(true), { kind: "quiet" })];
  });
  open.abort();
  return dismissed === true;
}

/** @param {Reward[]} rewards @param {(clouds: number) => unknown} onclouds @returns {HTMLElement} */
export function cloudButtons(rewards, onclouds) {
  /** @param {Reward} earned */
  function choice(earned) {
    const look = { big: true, "aria-label": trn("{count} cloud", "{count} clouds", earned.clouds) };
    const element = button(null, () => onclouds(earned.clouds), look);
    element.append(reward(earned));
    return element;
  }
  return h("div.cloud-choices", rewards.map(choice));
}

/**
 * Take a person's count of a card's clouds, and pass it on to the deck.
 * @param {JudgedTable} table @param {string} card @param {number} clouds @param {Box} box
 */
export function countClouds(table, card, clouds, { carpet, deck }) {
  table.clouds[card] = clouds;
  api.post("/v1/deck/learn", { card, clouds, carpet: carpet.name, deck }).catch(
    // Whoever may not change the deck has still corrected this round.
    (/** @type {{status: number}} */ error) =>
      [401, 403].includes(error.status) || showError(error),
  );
}
