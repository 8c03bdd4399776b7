// The rulings that one photo of a table made: each fold's verdict, and whose fold it is.

import { toast } from "../components/dialog.js";
import { dock } from "../components/dock.js";
import { cardPicture } from "../components/pictures.js";
import { foldRow, foldTitle, tableView } from "../components/table-view.js";
import { api, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { tr } from "../lib/words.js";
import { retakeOf } from "./folds.js";
import { keptNote, send } from "./outbox.js";
import { connectionNotice } from "./parts.js";
import { whoseFold } from "./ruling.js";
import { whereOf } from "./ruling-list.js";

/** @typedef {{id: number, round: number, table: number, player: number | null, words: any[]}} Ruling */
/** @typedef {{first: Ruling, ruling: Ruling, carpet: unknown}} JudgedFold */

/**
 * @param {HTMLElement} root
 * @param {{signal: AbortSignal, setTitle: (title: string, more: {back: string}) => void}} route
 * @param {any} feed
 * @param {...number} ids
 */
export async function renderTableRulings(root, route, feed, ...ids) {
  /** @param {number} id @returns {Promise<Ruling>} */
  const fetchRuling = (id) => api.get(`${feed.path}/rulings/${id}`, null, { signal: route.signal });

  /** The fold's ruling, and the last retake of it that still stands. @param {number} id */
  async function load(id) {
    const first = await fetchRuling(id);
    let ruling = first;
    for (let later; (later = retakeOf(ruling).load());) {
      const found = await fetchRuling(Number(later)).catch(() => null);
      if (!found) break;
      ruling = found;
    }
    const { carpet } = ruling.words.at(-1);
    return { first, ruling, carpet: carpet && (await feed.carpet(carpet)) };
  }

  // A ruling that was undone is left out.
  const answers = await Promise.allSettled(ids.map(load));
  const judged = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
  const refusals = answers.flatMap((answer) =>
    answer.status === "rejected" ? [answer.reason] : [],
  );
  const failed = refusals.find((error) => error.status !== 404);
  if (failed || !judged[0])
    throw failed ?? refusals[0] ?? new Error(tr("No ruling is named here."));
  const { first } = judged[0];
  const table = feed.table(first.round, first.table);
  const back = `${feed.address}/${table ? `table/${first.round}/${first.table}` : "rulings"}`;
  const photo = `${feed.path}/rulings/${first.id}/photo`;
  const scene = h("div");
  const list = h("ul.fold-rows", { "aria-label": tr("Folds") });

  /** @param {number} index */
  function open(index) {
    go(withQuery(`${feed.address}/ruling/${judged[index]?.ruling.id}`, { then: location.hash }));
  }

  /** @param {JudgedFold} one @param {number} index */
  function row(one, index) {
    const { ruling, carpet } = one;
    /** @param {{player: number}} body */
    async function amend(body) {
      const path = `${feed.path}/rulings/${ruling.id}/amendments`;
      const changed = await send({
        path,
        body,
        text: tr("the player of ruling {id}", { id: ruling.id }),
      });
      if (!changed) return toast(keptNote());
      one.ruling = changed;
      // The player is taken off any other fold.
      for (const other of judged) {
        if (other !== one && other.ruling.player === body.player)
          other.ruling = await fetchRuling(other.ruling.id);
      }
      draw();
    }
    const fold = foldOf(one);
    const beside = fold.card && carpet && cardPicture(carpet, fold.card, { small: true });
    return h(
      "li",
      foldRow({ fold, index, onclick: () => open(index), beside }),
      feed.mayJudge(table) && whoseFold({ feed, ruling, amend }),
    );
  }

  function draw() {
    /** @param {Record<string, any>} fold @param {number} index */
    function label(fold, index) {
      const player = judged[index]?.ruling.player;
      return player ? `${feed.name(player)}: ${foldTitle(fold)}` : foldTitle(fold);
    }
    const folds = judged.map(foldOf);
    fill(scene, tableView({ photo, folds, label, onfold: (_, index) => open(index) }));
    fill(list, judged.map(row));
  }

  route.setTitle(whereOf(feed, first) ?? tr("Rulings"), { back });
  draw();
  const done = h("a.button.primary.big", { href: back }, tr("Done"));
  fill(root, connectionNotice(feed, route.signal), scene, list, dock(null, done));
}

/** The word that stands, at the place that the fold has in the table's photo.
 * @param {JudgedFold} judged */
function foldOf({ first, ruling }) {
  const [onTable, word] = [first.words[0].details, ruling.words.at(-1)];
  return { ...word.details, ...word, center_xy: onTable.center_xy, on_table: onTable };
}
