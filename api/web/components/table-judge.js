// Judging a whole table from one photo. A doubtful fold is asked about alone, and the others stand.

import { api, form } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { LONG_SIDES, shrunk } from "../lib/shrink.js";
import { play } from "../lib/sound.js";
import { inWords, tr, trn } from "../lib/words.js";
import { photoButton } from "./camera.js";
import { button, notice, spinner } from "./controls.js";
import { sheet, toast } from "./dialog.js";
import { failure, latestOnly } from "./latest.js";
import { cardPicture, reward } from "./pictures.js";
import { roomLightOffer } from "./room-light.js";
import {
  changeCard,
  cloudButtons,
  countClouds,
  mayEarn,
  newFold,
  openFold,
  standing,
} from "./table-folds.js";
import { foldRow, foldTitle, lacksCard, tableView } from "./table-view.js";

/** @typedef {import("./attempt.js").Verdict} Verdict */
/** @typedef {import("./table-folds.js").JudgedTable} JudgedTable */
/** @typedef {import("./table-folds.js").TableFold} TableFold */
/**
 * `show` draws a table, or with none the invitation, and `changed` follows a change to it.
 * @typedef {HTMLElement & {usePhoto: (photo: Blob, round?: number) => Promise<void>,
 *   show: (table?: JudgedTable) => void, changed: () => void,
 *   open: (fold: TableFold) => Promise<void>, dismiss: (fold: TableFold) => void}} TableJudge
 */

/**
 * `invitation()` shows until there is a table, and `actions(table)` under it. `onphoto` hears of
 * each new photo, and `onchange` of its verdicts and every correction. `whose(fold)` names a fold's
 * player. Without `asksDjinn`, somebody else knows the Djinn held.
 * @param {import("./attempt.js").Box & {carpet: {fingerprint: string}, signal: AbortSignal,
 *   invitation: () => unknown, actions: (table: JudgedTable) => unknown, asksDjinn?: boolean,
 *   whose?: (fold: TableFold) => string | undefined, onphoto?: (photo: Blob) => unknown,
 *   onchange: (table: JudgedTable) => unknown}} options
 * @returns {TableJudge}
 */
export function tableJudge(options) {
  const { carpet, deck, signal, whose, asksDjinn = true } = options;
  const box = { carpet, deck };
  const element = h("div.stack.whole-table");
  const next = latestOnly(signal);
  /** @type {JudgedTable | undefined} */
  let current;

  /** @param {Blob} whole @param {number} [round] */
  async function usePhoto(whole, round) {
    const asking = next();
    const back = button(tr("Cancel"), () => show(current), { kind: "quiet" });
    /** @param {Blob} photo */
    const onphoto = (photo) => usePhoto(photo, round);
    /** @param {unknown} trouble */
    const refuse = (trouble) =>
      fill(element, trouble, photoButton({ label: tr("Photograph the table"), onphoto }), back);
    fill(element, spinner(tr("Judging the table")), back);
    try {
      const photo = await shrunk(whole, LONG_SIDES.table);
      await options.onphoto?.(photo);
      const fields = form({ photo, carpet: carpet.name, deck });
      /** @type {{folds: Verdict[], reason: string, rewards: JudgedTable["rewards"]}} */
      const { folds, reason, rewards } = await api.post("/v1/table", fields, { signal: asking });
      if (!folds.length) return void refuse(notice("warn", reason));
      if (folds.some((fold) => fold.verdict === "match")) play("match");
      current = {
        photo,
        folds: folds.map((seen) => newFold(seen, photo)),
        rewards,
        clouds: current?.clouds ?? {},
        carpet: carpet.fingerprint,
        time: Date.now(),
        round,
      };
      changed();
      scrollTo(0, 0);
    } catch (error) {
      if (!asking.aborted) refuse(failure(/** @type {Error} */ (error), () => onphoto(whole)));
    }
  }

  function changed() {
    if (current) options.onchange(current);
    show(current);
  }

  /** @param {TableFold} fold */
  async function open(fold) {
    const title = tr("Fold {number}", { number: (current?.folds.indexOf(fold) ?? 0) + 1 });
    if (await openFold(fold, { ...box, title, asksDjinn, onchange: changed })) dismiss(fold);
    else changed();
  }

  /** @param {TableFold} fold */
  async function askCard(fold) {
    if (await changeCard(fold, box, signal)) changed();
  }

  /** @param {TableFold} fold */
  function dismiss(fold) {
    const folds = current?.folds ?? [];
    const index = folds.indexOf(fold);
    folds.splice(index, 1);
    changed();
    function run() {
      folds.splice(index, 0, fold);
      changed();
    }
    toast(tr("That fold is left out."), { action: { label: tr("Undo"), run } });
  }

  /** @param {JudgedTable} table @param {Verdict} verdict @param {number} number */
  function rewardButton(table, { card, clouds }, number) {
    async function ask() {
      /** @param {(clouds: number) => void} close */
      const choices = (close) => cloudButtons(table.rewards, close);
      const counted = await sheet(
        tr("How many clouds are on the card of fold {number}?", { number }),
        choices,
      );
      if (!counted) return;
      countClouds(table, card, counted, box);
      changed();
    }
    const earned = table.rewards.find((one) => one.clouds === clouds);
    const words = earned ? trn("{count} cloud", "{count} clouds", clouds) : tr("Clouds?");
    const look = { kind: earned ? "earns" : "earns gold" };
    const element = button(words, ask, {
      ...look,
      "aria-label": tr("Fold {number}: {words}", { number, words }),
    });
    if (earned) element.prepend(reward(earned));
    return element;
  }

  /** @param {JudgedTable} table @param {TableFold} fold @param {number} index */
  function row(table, fold, index) {
    const [verdict, number] = [standing(table, fold), index + 1];
    const label = tr("The card of fold {number}: {card}. Change it", {
      number,
      card: inWords(verdict.card ?? ""),
    });
    const card = verdict.card && button(null, () => askCard(fold), { "aria-label": label });
    card?.append(cardPicture(carpet, verdict.card, { small: true }));
    const beside = [
      card ??
        button(tr("No card"), () => dismiss(fold), {
          "aria-label": tr("Fold {number}: No card", { number }),
        }),
      mayEarn(verdict) && rewardButton(table, verdict, number),
    ];
    const onclick = () => (lacksCard(verdict) ? askCard(fold) : open(fold));
    const closer = lacksCard(verdict) && {
      icon: "eye",
      "aria-label": tr("Look at fold {number}", { number }),
    };
    if (closer) beside.push(button(null, () => open(fold), closer));
    return h("li", foldRow({ fold: verdict, index, onclick, note: whose?.(fold), beside }));
  }

  /** @param {JudgedTable} [table] */
  function show(table) {
    next();
    current = table;
    if (!table) return void fill(element, options.invitation());
    const { photo, folds } = table;
    const verdicts = folds.map((fold) => standing(table, fold));
    const scene = tableView({
      photo,
      folds: verdicts,
      label: (verdict, index) => whose?.(folds[index]) ?? foldTitle(verdict),
      onfold: (verdict, index) => (lacksCard(verdict) ? askCard : open)(folds[index]),
    });
    const rows = folds.map((fold, index) => row(table, fold, index));
    fill(
      element,
      scene,
      h("ul.fold-rows", { "aria-label": tr("Folds") }, rows),
      roomLightOffer(/** @type {any} */ (carpet), photo, verdicts),
      options.actions(table),
    );
  }

  return Object.assign(element, { usePhoto, show, changed, open, dismiss });
}
