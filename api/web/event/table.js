// One table: its result, any dispute about it, and the folds that were judged there.

import { button, empty, notice } from "../components/controls.js";
import { toast } from "../components/dialog.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { placeName, tr } from "../lib/words.js";
import { givePenalty, takeAppeal } from "./appeals.js";
import { foldActions } from "./folds.js";
import { entryOf, keptNote, outboxNews, send } from "./outbox.js";
import {
  FORMATS,
  byline,
  connectionNotice,
  seatList,
  signer,
  statusBadge,
  unsentResult,
} from "./parts.js";
import { placesInput } from "./places.js";
import { racePanel } from "./race.js";
import { rulingList } from "./ruling-list.js";
import { changeSeat, pickPlayer } from "./seat-changes.js";

export function renderTable(root, route, feed, round, number) {
  const body = h("div.stack");
  let seated, showing;
  route.signal.addEventListener("abort", () => showing?.abort());
  feed.watch(route.signal, () => {
    const table = feed.table(round, number);
    if (String(table?.players) === seated || route.signal.aborted) return;
    showing?.abort();
    [seated, showing] = [String(table?.players), new AbortController()];
    route.setTitle(
      table ? `${feed.event.rounds[round - 1].name}, ${table.label.toLowerCase()}` : tr("Table"),
      { back: feed.address },
    );
    if (!table)
      return fill(
        body,
        empty(tr("This table is not seated"), tr("Its round may have been undone.")),
      );
    const spot = { round, table: number };
    const result = resultPanel(feed, spot, showing.signal);
    fill(
      body,
      result,
      foldsPanel(feed, spot, showing.signal),
      racePanel(feed, spot, showing.signal, result.propose),
      conductTools(feed, spot),
    );
  });
  fill(root, connectionNotice(feed, route.signal), body);
}

function resultPanel(feed, spot, signal) {
  const element = h("section.panel.stack");
  const current = () => feed.table(spot.round, spot.table);
  // What a judge has begun to tap outlasts any news from other phones. `replaces` holds only the
  // reports that were on the screen when they began, so a newer one is never replaced unseen.
  let draft = null;

  function begin({ value, touched }) {
    const replaces = current().reports.map(({ id }) => id);
    const corrects = unsentResult(feed, spot.round, spot.table)?.key;
    const input = placesInput(feed, current(), {
      value,
      onsend: (places) => submit(places, replaces, corrects),
    });
    draft = { input, touched, replaces, corrects };
    input.addEventListener("click", () => draft && (draft.touched = true));
  }

  async function submit(places, replaces, corrects) {
    const table = current();
    const placings = table.players.map((player, seat) => ({ player, place: places[seat] }));
    const order = placings
      .filter(({ place }) => place)
      .sort((first, second) => first.place - second.place);
    const text = `${table.label}: ${order.map(({ player, place }) => `${placeName(place)} ${feed.name(player)}`).join(", ")}`;
    const answer = await send({
      path: `${feed.path}/results`,
      body: { ...spot, places: placings, replaces },
      corrects,
      text,
    });
    draft = null;
    if (answer) await feed.refresh();
    if (answer?.table?.status === "disputed") return draw();
    go(feed.address);
    if (answer) feed.offerUndo(tr("{table} is in", { table: table.label }), answer.entry);
    else toast(keptNote());
  }

  function draw() {
    const table = current();
    if (!table || signal.aborted) return;
    const kept = unsentResult(feed, spot.round, spot.table);
    if (!draft?.touched && (table.reports.length || kept)) draft = null;
    else if (!draft && feed.mayJudge(table)) begin({ touched: false });
    draft?.input.follow(table);
    const format = FORMATS[feed.event.rounds[spot.round - 1].round_format];
    const held =
      table.status === "appealed" &&
      notice(
        "warn",
        h("a", { href: `${feed.address}/appeals` }, tr("An appeal is open.")),
        " ",
        tr("No result counts here until the organizer decides it."),
      );
    const heading = [
      h(
        "div.row.spread",
        h("h2", draft ? tr("Who finished first?") : tr("Result")),
        draft ? h("span.badge", format) : statusBadge(kept ? "unsent" : table.status),
      ),
      held,
    ];
    const correct =
      feed.mayJudge(table) &&
      button(tr("Correct it"), () => (begin({ touched: true }), draw()), { icon: "edit" });
    if (draft) fill(element, heading, drafting(table));
    else if (kept)
      fill(
        element,
        heading,
        seatList(
          feed,
          table,
          kept.body.places.map(({ place }) => place),
        ),
        correct,
      );
    else if (table.status === "disputed")
      fill(element, heading, dispute(feed, table, submit), correct);
    else fill(element, heading, agreed(feed, table, correct));
  }

  function drafting(table) {
    const news = table.reports.find(
      ({ id }) => !draft.replaces.includes(id) && id !== entryOf(draft.corrects),
    );
    return [
      h(
        "p.muted",
        tr(
          "Tap the players in their order. Those who did not reach the Sky Palace rank by " +
            "their distance from it.",
        ),
      ),
      news &&
        notice(
          "warn",
          tr("{author} has just sent a result. If yours differs, both are kept as a dispute.", {
            author: signer(news.author),
          }),
        ),
      draft.input,
      (table.reports.length > 0 || unsentResult(feed, spot.round, spot.table)) &&
        button(tr("Cancel"), () => ((draft = null), draw()), { kind: "quiet" }),
    ];
  }

  feed.watch(signal, draw);
  outboxNews.addEventListener("change", draw, { signal });
  return Object.assign(element, {
    propose: (value) => (begin({ value, touched: true }), draw(), scrollTo(0, 0)),
  });
}

function agreed(feed, table, correct) {
  const report = table.reports.at(-1);
  if (!report) return seatList(feed, table, null);
  const confirm = () =>
    feed.change("/confirmations", { reports: [report.id] }, { done: tr("Confirmed") });
  const mayUndo =
    feed.isOrganizer || (feed.mayJudge(table) && !report.settled && report.role !== "organizer");
  return [
    seatList(feed, table, report.places),
    h("p.muted.small", table.reports.map(byline).join("; ")),
    table.status === "unconfirmed" &&
      (feed.isOrganizer
        ? button(tr("Confirm"), confirm, { kind: "good", big: true, icon: "check" })
        : notice("info", tr("It counts once the organizer confirms it."))),
    h(
      "div.actions",
      correct,
      mayUndo && button(tr("Undo"), () => feed.undo(report.id), { icon: "undo" }),
    ),
  ];
}

function dispute(feed, table, submit) {
  const maySettle =
    feed.isOrganizer || (feed.mayJudge(table) && !table.reports.some((report) => report.settled));
  const settle = (report) =>
    feed.isOrganizer
      ? feed.change("/confirmations", { reports: [report.id] }, { done: tr("Settled") })
      : submit(
          report.places,
          table.reports.map(({ id }) => id),
        );
  const account = (report) =>
    h(
      "div.account.stack",
      h("p.small", h("strong", byline(report))),
      seatList(feed, table, report.places),
      maySettle &&
        button(tr("This is right"), () => settle(report), {
          "aria-label": tr("This is right: {author}'s", { author: signer(report.author) }),
        }),
    );
  const counting = table.places
    ? tr("The earlier one counts until the organizer settles it.")
    : tr("None counts until it is settled.");
  return [
    notice("bad", tr("Different results were sent for this table."), " ", counting),
    h("div.accounts", table.reports.map(account)),
  ];
}

function conductTools(feed, spot) {
  const table = feed.table(spot.round, spot.table);
  if (!feed.mayJudge(table)) return null;
  const forPlayer = (title, act) => async () => {
    const player = await pickPlayer(feed, title, table.players);
    if (player) await act(player);
  };
  const penalize = forPlayer(tr("Which player?"), (player) => givePenalty(feed, player));
  const move = forPlayer(tr("Who moves?"), (player) =>
    changeSeat(feed, feed.event.rounds[spot.round - 1], player),
  );
  return h(
    "div.tools",
    button(tr("Appeal"), () => takeAppeal(feed, table.players, { round: spot.round }), {
      icon: "flag",
    }),
    button(feed.isOrganizer ? tr("Penalty") : tr("Warn"), penalize, { icon: "warning" }),
    feed.isOrganizer && button(tr("Move or swap"), move, { icon: "people" }),
  );
}

function foldsPanel(feed, spot, signal) {
  const list = h("div.stack");
  const mayJudge = feed.mayJudge(feed.table(spot.round, spot.table));
  const element = h(
    "section.panel.stack",
    h("h2", mayJudge ? tr("Judge a fold") : tr("Rulings")),
    mayJudge && foldActions(feed, spot),
    list,
  );
  element.hidden = !mayJudge;
  feed.watch(signal, async () => {
    const rulings = await api.get(`${feed.path}/rulings`, spot, { signal }).catch(() => null);
    if (rulings) fill(list, rulings.length > 0 && rulingList(feed, rulings));
    if (rulings?.length) element.hidden = false;
  });
  return element;
}
