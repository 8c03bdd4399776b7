// Appeals and penalties: taking them, deciding them, and the list of both.

import { button, empty, field, notice, segmented, stepper } from "../components/controls.js";
import { askText, sheet, toast } from "../components/dialog.js";
import { download, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { go } from "../lib/router.js";
import { tr, trNodes, trc, trn } from "../lib/words.js";
import { keptNote, send } from "./outbox.js";
import { byline, connectionNotice, named } from "./parts.js";
import { pickPlayer } from "./seat-changes.js";

/** @import {Appeal, Close, Feed, Penalty, Route} from "./shapes.js" */
/** @typedef {{id: number, round: number | null, table: number | null, player: number | null}} Ruling */

const OUTCOMES = {
  open: ["bad", trc("an appeal", "Open")],
  upheld: ["good", tr("Upheld")],
  rejected: ["", tr("Rejected")],
};
const LONGEST_REASON = 300;

/** For a ruling's page: the way to appeal against it, or to the appeal that was made.
 * @param {Feed} feed @param {Ruling} ruling */
export function appealButton(feed, ruling) {
  const made = feed.event.appeals.filter((appeal) => appeal.ruling === ruling.id).pop();
  if (made) {
    const text = tr("Appeal: {outcome}", { outcome: OUTCOMES[made.outcome][1].toLowerCase() });
    return h("a.button", { href: `${feed.address}/appeals` }, text);
  }
  const table = feed.table(ruling.round, ruling.table);
  if (!table || !feed.mayJudge(table)) return null;
  const take = () => takeAppeal(feed, table.players, { ruling: ruling.id }, ruling.player);
  return button(tr("Appeal"), take, { icon: "flag" });
}

/** A rival may appeal against a match too, so the one who folded is only offered first.
 * @param {Feed} feed @param {number[]} players @param {{ruling?: number, round?: number}} against
 * @param {number | null} [first] */
export async function takeAppeal(feed, players, against, first = null) {
  const offered = [...players].sort(
    (one, other) => Number(other === first) - Number(one === first),
  );
  const player = await pickPlayer(feed, tr("Who appeals?"), offered);
  if (!player) return;
  const why = await askText(
    tr("Appeal of {name}", { name: feed.name(player) }),
    tr("What is wrong, in their words"),
    {
      yes: tr("Hold the table's result"),
      maxlength: LONGEST_REASON,
    },
  );
  if (!why) return;
  const text = tr("the appeal of {name}", { name: feed.name(player) });
  const answer = await send({
    path: `${feed.path}/appeals`,
    body: { ...against, player, why },
    text,
  });
  if (!answer) return toast(keptNote());
  await feed.refresh();
  go(`${feed.address}/appeals`);
  feed.offerUndo(tr("The result is held for the organizer"), answer.entry);
}

/** @param {Feed} feed @param {number} player */
export async function givePenalty(feed, player) {
  const name = feed.name(player);
  const body = await sheet(
    feed.isOrganizer ? tr("Penalty for {name}", { name }) : tr("Warn {name}", { name }),
    (/** @type {Close<object>} */ close) => {
      const points = stepper({ label: tr("Points off"), min: 1, max: 1000 });
      const options = [
        ["warning", tr("Warning")],
        ["points", tr("Points")],
        ["disqualification", tr("Disqualify")],
      ];
      const onchange = (/** @type {string} */ kind) => (points.hidden = kind !== "points");
      const kind = segmented({ options, value: "warning", onchange });
      const why = h("input", { type: "text", required: true, maxlength: LONGEST_REASON });
      onchange(kind.value);
      /** @param {Event} event */
      function onsubmit(event) {
        event.preventDefault();
        const penalty = kind.value;
        close({ player, penalty, why: why.value, points: penalty === "points" ? points.value : 0 });
      }
      const parts = [feed.isOrganizer && [kind, points], field(tr("Reason"), why)];
      return h("form.stack", { onsubmit }, parts, h("button.primary.big", tr("Log it")));
    },
  );
  if (!body) return;
  const answer = await send({
    path: `${feed.path}/penalties`,
    body,
    text: tr("a penalty for {name}", { name }),
  });
  if (!answer) return toast(keptNote());
  await feed.refresh();
  feed.offerUndo(tr("Logged for {name}", { name }), answer.entry);
}

/** @param {HTMLElement} root @param {Route} route @param {Feed} feed */
export function renderAppeals(root, route, feed) {
  route.setTitle(tr("Appeals and penalties"), { back: feed.address });
  const body = h("div.stack");
  feed.watch(route.signal, () => {
    const { appeals, penalties } = feed.event;
    const isOpen = (/** @type {Appeal} */ appeal) => Number(appeal.outcome === "open");
    const sorted = [...appeals].sort(
      (one, other) => isOpen(other) - isOpen(one) || other.id - one.id,
    );
    fill(
      body,
      !appeals.length &&
        !penalties.length &&
        empty(
          tr("None so far"),
          tr("A judge takes an appeal or gives a warning at the player's table."),
        ),
      sorted.map((appeal) => appealPanel(feed, appeal)),
      penalties.length > 0 &&
        h(
          "section.panel.stack.tight",
          h("h2", tr("Penalties")),
          h("ul.list.history", penalties.map((penalty) => penaltyRow(feed, penalty)).reverse()),
        ),
    );
  });
  fill(root, connectionNotice(feed, route.signal), body);
}

/** @param {Feed} feed @param {Appeal} appeal */
function appealPanel(feed, appeal) {
  const { id, round, ruling, outcome, filed, decided } = appeal;
  const table = feed.table(round, appeal.table);
  const tablePage = `${feed.address}/table/${round}/${appeal.table}`;
  const where = [feed.event.rounds[round - 1]?.name, table?.label.toLowerCase()].filter(Boolean);
  const query = { paper: usualPaper(), utc_offset: -new Date(filed.time).getTimezoneOffset() };
  const print = () => download(withQuery(`${feed.path}/appeals/${id}/sheet`, query));
  const [kind, word] = OUTCOMES[outcome];
  return h(
    "section.panel.stack.appeal",
    h(
      "div.row.spread",
      h("h2", named(feed.name(appeal.player))),
      h("span.badge", { class: kind }, word),
    ),
    h(
      "p",
      trNodes("{against} in {place}", {
        against: ruling
          ? h("a", { href: `${feed.address}/ruling/${ruling}` }, tr("Against a ruling"))
          : tr("Against the result"),
        place: table
          ? h("a", { href: tablePage }, where.join(", ").toLowerCase())
          : where.join(", "),
      }),
    ),
    h(
      "ol.ruling-trail",
      h("li", h("div", h("q", filed.why)), h("div.muted.small", byline(filed))),
      decided &&
        h(
          "li",
          h("div", h("strong", word), decided.why && [" ", h("q", decided.why)]),
          h("div.muted.small", byline(decided)),
        ),
    ),
    !decided &&
      !feed.isOrganizer &&
      notice("info", tr("The table's result waits for the organizer.")),
    h(
      "div.actions",
      !decided &&
        feed.isOrganizer &&
        button(tr("Decide"), () => decide(feed, appeal, tablePage), { kind: "primary" }),
      decided &&
        feed.isOrganizer &&
        button(tr("Undo"), () => feed.undo(decided.entry), { icon: "undo" }),
      button(tr("Print"), print, { icon: "print" }),
    ),
  );
}

/** @param {Feed} feed @param {Appeal} appeal @param {string} tablePage */
async function decide(feed, appeal, tablePage) {
  const effect = appeal.ruling ? [tr("Upholding it reverses the verdict."), " "] : null;
  const decision = await sheet(
    tr("Appeal of {name}", { name: feed.name(appeal.player) }),
    (/** @type {Close<object>} */ close) => {
      const why = h("input", { type: "text", maxlength: LONGEST_REASON });
      const say = (/** @type {boolean} */ upheld) => () => close({ upheld, why: why.value });
      return [
        h("p.muted", effect, tr("The table's places count again as they were entered.")),
        field(tr("Your reason, for the record"), why),
        h(
          "div.actions",
          button(tr("Uphold"), say(true), { kind: "good", big: true }),
          button(tr("Reject"), say(false), { kind: "danger", big: true }),
        ),
      ];
    },
  );
  if (!decision) return;
  const { entry } = await feed.change(`/appeals/${appeal.id}/decision`, decision);
  const hasPlaces = feed.table(appeal.round, appeal.table)?.reports.length;
  if (decision.upheld && hasPlaces) go(tablePage);
  const upheld = hasPlaces ? tr("Upheld. Correct the places if they change.") : tr("Upheld");
  feed.offerUndo(decision.upheld ? upheld : tr("Rejected"), entry);
}

/** @param {Feed} feed @param {Penalty} penalty */
function penaltyRow(feed, { player, penalty, points, given }) {
  const what = {
    warning: tr("Warning"),
    points: trn("{count} point off", "{count} points off", points),
    disqualification: tr("Disqualified"),
  }[penalty];
  const label = tr("Undo: {what}, {name}", { what, name: feed.name(player) });
  return h(
    "li",
    h(
      "div.grow",
      h("div", h("strong", named(feed.name(player))), ` · ${what}`),
      h("q", given.why),
      h("div.muted.small", byline(given)),
    ),
    feed.isOrganizer &&
      button(tr("Undo"), () => feed.undo(given.entry), { kind: "quiet", "aria-label": label }),
  );
}
