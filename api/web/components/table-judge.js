// Judging a whole table from one photo. A doubtful fold is asked about alone, and the others stand.

import { api, form } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { LONG_SIDES, shrunk } from "../lib/shrink.js";
import { play } from "../lib/sound.js";
import { photoButton } from "./camera.js";
import { button, notice, spinner } from "./controls.js";
import { sheet } from "./dialog.js";
import { judgeFold } from "./judging.js";
import { failure, latestOnly } from "./latest.js";
import { foldRow, tableView } from "./table-view.js";

/** @typedef {import("./attempt.js").Verdict} Fold */
/** @typedef {import("./attempt.js").Box} Box */
/** @typedef {{photo: Blob, folds: Fold[]}} Table */

const NO_CLAIM = "no claim";

/**
 * `actions(table)` gives the buttons under the verdicts, and `onphoto` hears of each new photo.
 * @param {Box & {signal: AbortSignal, actions?: (table: Table) => unknown,
 *   onphoto?: (photo: Blob) => unknown}} options
 * @returns {HTMLElement & {usePhoto: (photo: Blob) => Promise<void>}}
 */
export function tableJudge({ carpet, deck, signal, actions, onphoto }) {
  const element = h("div.stack");
  const next = latestOnly(signal);
  /** The photo that decided a fold, where that was a closer one. @type {WeakMap<Fold, Blob>} */
  const closer = new WeakMap();

  /** @param {unknown} [message] */
  function offer(message) {
    next();
    const quiet = { kind: "quiet", big: false, capture: false };
    fill(
      element,
      message ?? h("p.lead", "Everybody lays their card beside their fold, and lifts their hands."),
      photoButton({ label: "Photograph the table", onphoto: usePhoto }),
      photoButton({ label: "Choose a photo", onphoto: usePhoto, ...quiet }),
    );
  }

  /** @param {Blob} whole */
  async function usePhoto(whole) {
    const asking = next();
    const cancel = button("Cancel", () => offer(), { kind: "quiet" });
    fill(element, spinner("Judging the table"), cancel);
    try {
      const photo = await shrunk(whole, LONG_SIDES.table);
      await onphoto?.(photo);
      const fields = form({ photo, carpet: carpet.name, deck });
      const { folds, reason } = await api.post("/v1/table", fields, { signal: asking });
      if (!folds.length) return offer(notice("warn", reason));
      if (folds.some((/** @type {Fold} */ fold) => fold.verdict === "match")) play("match");
      draw({ photo, folds });
    } catch (error) {
      if (!asking.aborted) offer(failure(/** @type {Error} */ (error), () => usePhoto(whole)));
    }
  }

  /** @param {Table} table */
  function draw(table) {
    const { photo, folds } = table;
    if (!folds.length) return offer();
    /** @param {Fold} fold @param {number} index */
    async function onfold(fold, index) {
      const settled = await lookAt(fold, index, photo);
      if (!settled) return;
      const kept = settled === NO_CLAIM ? [] : [settled];
      draw({ photo, folds: folds.flatMap((other) => (other === fold ? kept : [other])) });
    }
    const rows = folds.map((fold, index) =>
      h("li", foldRow({ carpet, fold, index, onclick: () => onfold(fold, index) })),
    );
    fill(
      element,
      tableView({ photo, folds, onfold }),
      h("ul.fold-rows", { "aria-label": "Folds" }, rows),
      actions?.(table),
      photoButton({
        label: "Photograph the table again",
        onphoto: usePhoto,
        kind: null,
        big: false,
      }),
    );
  }

  /**
   * @param {Fold} fold @param {number} index @param {Blob} tablePhoto
   * @returns {Promise<Fold | typeof NO_CLAIM | undefined>}
   */
  async function lookAt(fold, index, tablePhoto) {
    const attempt = await judgeFold({
      carpet,
      deck,
      card: fold.card,
      title: `Fold ${index + 1}`,
      photo: closer.get(fold) ?? tablePhoto,
      // A fold that was tapped in or ruled a miss starts again from what the photo showed.
      seen: fold.reading ? fold : fold.on_table,
      atOnce: fold.verdict === "retake",
      always: (/** @type {(result: string) => void} */ close) =>
        button("This is nobody's claim", () => close(NO_CLAIM), { kind: "quiet" }),
    });
    if (!attempt || attempt === NO_CLAIM) return attempt;
    const { verdict, photo, seen, wasAsked } = attempt;
    const settled = {
      ...verdict,
      card_picture: seen?.card_picture,
      card_in_photo: wasAsked ? verdict.card : verdict.card_in_photo,
      center_xy: fold.center_xy,
      clouds: verdict.clouds ?? (verdict.card === fold.card ? fold.clouds : null),
      on_table: fold.on_table ?? fold,
    };
    if (verdict.reading && photo !== tablePhoto) closer.set(settled, photo);
    return settled;
  }

  offer();
  return Object.assign(element, { usePhoto });
}

/**
 * Judge a table in a sheet. Resolves once every fold is a match or a miss, and that is accepted.
 * `commit(table)` is awaited first: if it fails or gives false, the sheet stays open.
 * @param {Box & {photo?: Blob, title?: string, commit?: (table: Table) => unknown}} options
 * @returns {Promise<Table | undefined>}
 */
export async function judgeTable({ carpet, deck, photo, title = "Judge the table", commit }) {
  const open = new AbortController();
  const judged = await sheet(title, (/** @type {(table: Table) => void} */ close) => {
    /** @param {Table} table */
    function actions(table) {
      if (table.folds.some((fold) => fold.verdict === "retake"))
        return notice("info", "Tap each fold that still has a question. The others stand.");
      const accept = async () => (await commit?.(table)) === false || close(table);
      return button("Accept", accept, { kind: "primary", big: true });
    }
    const judge = tableJudge({ carpet, deck, signal: open.signal, actions });
    if (photo) judge.usePhoto(photo);
    return judge;
  });
  open.abort();
  return judged;
}
