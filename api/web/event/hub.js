// An event's own page: where it stands, what to do next, and its tabs.

import { button, segmented, stepper } from "../components/controls.js";
import { ask, sheet } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { fill, h } from "../lib/dom.js";
import { tr, trc, trn } from "../lib/words.js";
import { attentionNotices } from "./attention.js";
import { nextHandButton } from "./deal.js";
import { moreTab } from "./more.js";
import { FORMATS, byDivision, connectionNotice, countdown, named } from "./parts.js";
import { playersTab } from "./players.js";
import { standingsTab } from "./standings.js";
import { tablesTab } from "./tables.js";

const TABS = new Map([
  ["tables", [tr("Tables"), tablesTab]],
  ["standings", [tr("Standings"), standingsTab]],
  ["players", [tr("Players"), playersTab]],
  ["more", [trc("tab", "More"), moreTab]],
]);
const FIRST_TABS = { registration: "players", pending: "standings", over: "standings" };
const USUAL_MINUTES = 30;

export function renderHub(root, route, feed) {
  route.wide();
  const banner = h("section.event-banner.stack");
  const clock = countdown(feed, route.signal);
  const nav = h("nav.event-tabs", { "aria-label": tr("This event") });
  const body = h("div.stack");
  let shown, showing;
  route.signal.addEventListener("abort", () => showing?.abort());

  feed.watch(route.signal, () => {
    route.setTitle(feed.event.name, { back: "#/event" });
    fill(banner, bannerParts(feed, clock));
    // Until a tab is chosen, the page follows the event from its players to its winner.
    const tab = TABS.has(route.parts[1])
      ? route.parts[1]
      : (FIRST_TABS[feed.event.stage] ?? "tables");
    if (tab === shown || route.signal.aborted) return;
    showing?.abort();
    [shown, showing] = [tab, new AbortController()];
    const link = ([name, [text]]) =>
      h(
        "a",
        { href: `${feed.address}/${name}`, "aria-current": name === tab ? "page" : null },
        text,
      );
    fill(nav, [...TABS].map(link));
    fill(body, TABS.get(tab)[1](feed, showing.signal));
  });
  fill(
    root,
    h(
      "div.event-hub",
      h(
        "div.stack.event-side",
        banner,
        connectionNotice(feed, route.signal),
        attentionNotices(feed, route.signal),
      ),
      h("div.stack", nav, body),
    ),
  );
}

function bannerParts(feed, clock) {
  const { stage, rounds, player_count: players, winners, pending, settings } = feed.event;
  const round = rounds.at(-1);
  if (stage === "over" || stage === "pending") {
    const won = feed.event.players.filter(({ id }) => winners.includes(id));
    const names = byDivision(feed, won).map(([division, players]) => [
      division && h("p.event-division", division),
      players.map(({ label }) => h("h2.event-winner", named(label))),
    ]);
    const playOff = () => seatAndShow(feed, { play_off: true }, tr("The play-off is seated"));
    return [
      winners.length > 0 && [
        glyph("trophy"),
        h("p", winners.length > 1 ? tr("The winners are") : tr("The winner is")),
        names,
      ],
      pending.map((division) => [
        division && h("p.event-division", division),
        h("h2", tr("The result is pending")),
      ]),
      stage === "over" && !winners.length && h("h2", tr("The event ended with no winner")),
      feed.isOrganizer &&
        feed.event.may_play_off && [
          h("p", tr("The win is shared, unless they play it off.")),
          button(tr("Seat a play-off"), playOff, { icon: "people" }),
        ],
    ];
  }
  if (stage === "registration") {
    const format =
      settings.round_format === "race" ? tr("One race a round") : tr("Championship a round");
    const words = `${trn("{count} player", "{count} players", players)} · ${format}`;
    return [
      h("div", h("h2", tr("Ready to begin")), h("p", words)),
      trialLink(feed),
      feed.isOrganizer && [
        seatButton(feed),
        h(
          "div.tools",
          hallLinks(feed),
          h("a.button", { href: `${feed.address}/deal` }, glyph("cards"), tr("Same deal")),
          !feed.event.trial &&
            h("a.button", { href: `${feed.address}/trial` }, glyph("clock"), tr("Time trial")),
        ),
      ],
    ];
  }
  const done = round.tables.filter((table) => table.status === "confirmed").length;
  const progress = trn(
    "{done} of {count} table done",
    "{done} of {count} tables done",
    round.tables.length,
    { done },
  );
  const tally = `${FORMATS[round.round_format]} · ${progress}`;
  return [
    h("div.row.spread", h("div", h("h2", round.name), h("p", tally)), clock),
    h("progress", { max: round.tables.length, value: done, "aria-label": tr("Tables done") }),
    feed.isOrganizer && (stage === "playing" ? duringRound(feed) : betweenRounds(feed)),
    trialLink(feed),
  ];
}

function trialLink(feed) {
  const { trial, stage } = feed.event;
  if (!trial || (stage !== "registration" && (trial.closed || trial.seeds_round_1))) return null;
  const text = trn(
    "Time trial · {count} player timed",
    "Time trial · {count} players timed",
    trial.leaderboard.length,
  );
  return h("a.button", { href: `${feed.address}/trial` }, glyph("clock"), text);
}

function seatButton(feed) {
  const number = feed.event.rounds.length + 1;
  const seat = () => seatAndShow(feed, {}, tr("Round {number} is seated", { number }));
  return button(tr("Seat round {number}", { number }), seat, {
    kind: "gold",
    big: true,
    icon: "people",
  });
}

async function seatAndShow(feed, body, done) {
  await feed.change("/rounds", body, { done });
  location.hash = feed.address;
}

function duringRound(feed) {
  const waiting = feed.event.rounds
    .flatMap((one) => one.tables)
    .filter((table) => table.status === "unconfirmed");
  // By their numbers, so that a result which arrives during the tap is not confirmed unseen.
  const reports = waiting.map((table) => table.reports[0].id);
  const confirm = () => feed.change("/confirmations", { reports }, { done: tr("Confirmed") });
  const { deal, tables } = feed.event.rounds.at(-1);
  return [
    deal && tables.some((table) => table.status === "playing") && nextHandButton(feed, deal),
    waiting.length > 0 &&
      button(trn("Confirm {count} result", "Confirm {count} results", waiting.length), confirm, {
        kind: "gold",
        big: true,
        icon: "check",
      }),
    h(
      "div.tools",
      button(tr("Time limit"), () => setClock(feed), { icon: "clock" }),
      hallLinks(feed),
      deal && h("a.button", { href: `${feed.address}/deal` }, glyph("cards"), trc("event", "Deal")),
    ),
  ];
}

function hallLinks(feed) {
  return [
    h("a.button", { href: "#/join" }, glyph("qr"), tr("Phones")),
    h(
      "a.button",
      { href: `${feed.address}/projector`, target: "_blank" },
      glyph("screen"),
      tr("Projector"),
    ),
  ];
}

function betweenRounds(feed) {
  async function finish() {
    const text = [
      ...feed.event.cautions,
      tr("The standings as they are name the winner. You can undo this."),
    ].join(" ");
    if (!(await ask(tr("End the event?"), text, { yes: tr("End it") }))) return;
    await feed.change("/finish", {}, { done: tr("The event is over") });
    location.hash = feed.address;
  }
  return [
    seatButton(feed),
    h(
      "div.actions",
      button(tr("Seat a final"), () => seatFinal(feed), { icon: "trophy" }),
      button(tr("End the event"), finish, { icon: "flag" }),
    ),
  ];
}

async function seatFinal(feed) {
  const playing = new Set(
    feed.event.players.filter((player) => player.playing).map(({ id }) => id),
  );
  const divisions = byDivision(
    feed,
    feed.event.standings.filter((line) => playing.has(line.player)),
  );
  const most = Math.max(2, ...divisions.map(([, lines]) => lines.length));
  const final = await sheet(tr("Seat a final"), (close) => {
    const names = h("div.stack.tight");
    const show = (count) =>
      fill(
        names,
        divisions.map(([title, best]) => [
          title && h("h3", title),
          h(
            "ul.name-cloud",
            best.slice(0, count).map((line) => h("li", named(feed.name(line.player)))),
          ),
        ]),
      );
    const options = [2, 3, 4]
      .filter((count) => count <= most)
      .map((count) => [count, tr("Best {number}", { number: count })]);
    const size = segmented({ options, value: options.at(-1)[0], onchange: show });
    show(size.value);
    const text = h(
      "p.muted",
      divisions.length > 1
        ? tr("Each division has one table, whose places are its top places.")
        : tr("The places at this one table are the event's top places."),
    );
    return [
      text,
      size,
      names,
      button(tr("Seat the final"), () => close(size.value), { kind: "primary", big: true }),
    ];
  });
  if (final) await seatAndShow(feed, { final }, tr("The final is seated"));
}

async function setClock(feed) {
  const minutes = await sheet(tr("Time limit"), (close) => {
    const input = stepper({
      label: tr("Minutes from now"),
      min: 1,
      max: 600,
      value: USUAL_MINUTES,
    });
    const text = h(
      "p.muted",
      tr(
        "When time is up, each table finishes the round of cards and ranks by distance from " +
          "the Sky Palace.",
      ),
    );
    return [
      text,
      input,
      button(tr("Start the clock"), () => close(input.value), { kind: "primary", big: true }),
    ];
  });
  if (minutes) await feed.change("/clock", { minutes }, { done: tr("The clock is running") });
}
