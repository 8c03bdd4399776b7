// The page for the wall: seating and standings, live. Long lists turn their own pages.

import { glyph } from "../components/glyphs.js";
import { api } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { capitalized, fill, h } from "../lib/dom.js";
import { tr, trn } from "../lib/words.js";
import { handTitle, handView } from "./deal.js";
import { FORMATS, TIE_BREAKS, byDivision, countdown, medal, named, seatList } from "./parts.js";
import { finalNote, hasResults, rankMedal, tieNote, tiesSentence } from "./standings.js";
import { clockTime, splits } from "./trial.js";

const PAGE_MILLISECONDS = 9000;
const PER_PAGE = { tables: 9, standings: 12, players: 48, podium: 5 };
const SMALLEST_NAME = 0.4;

export async function renderProjector(root, route, feed) {
  route.bare();
  keepAwake(route.signal);
  const [heading, main] = [h("div.grow"), h("div.wall-main")];
  const offline = h("span.wall-offline", { hidden: true }, tr("No connection to the laptop"));
  const fullScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.();
  const tools = h(
    "div.wall-tools",
    h("a.button", { href: feed.address }, glyph("back"), tr("Back")),
    h("button", { onclick: fullScreen }, glyph("screen"), tr("Full screen")),
  );
  const code = h("div");
  let turn = 0;

  function draw() {
    const { name, stage, rounds, trial, player_count: players } = feed.event;
    const round = rounds.at(-1);
    const states = {
      registration: () => trn("{count} player", "{count} players", players),
      playing: () => `${round.name} · ${FORMATS[round.round_format]}`,
      between_rounds: () => tr("After {name}", { name: round.name.toLowerCase() }),
      pending: () => tr("The result is pending"),
      over: () => tr("Final standings"),
    };
    route.setTitle(name);
    fill(heading, h("h1", named(name)), h("p", states[stage]()));
    const showsHand = stage === "playing" && round.deal?.hand > 0;
    const timed =
      trial?.leaderboard.length > 0 && (!round || !(trial.closed || trial.seeds_round_1));
    const first = { registration: roster, pending: podium, over: podium }[stage] ?? tables;
    const waits =
      stage === "pending" &&
      feed.event.pending.includes(divisionAt(feed, feed.event.standings, turn).lines[0].division);
    let sides = [first, timed ? leaderboard : hasResults(feed.event) && standings];
    if (showsHand || waits) sides = [waits ? waiting : hand];
    fill(
      main,
      sides.map((side) => side && side(feed, turn)),
    );
    fitNames(main);
  }

  feed.watch(route.signal, draw);
  feed.addEventListener("connection", () => (offline.hidden = feed.online), {
    signal: route.signal,
  });
  // The code is asked for again with each page, since a link can be revoked and an address change.
  const drawCode = async () => fill(code, await spectatorCode(feed));
  const timer = setInterval(() => (turn++, draw(), drawCode()), PAGE_MILLISECONDS);
  route.signal.addEventListener("abort", () => clearInterval(timer));
  drawCode();
  fill(
    root,
    h("div.wall", h("header", heading, offline, countdown(feed, route.signal), code), main, tools),
  );
  const sizes = new ResizeObserver(() => fitNames(main));
  route.signal.addEventListener("abort", () => sizes.disconnect());
  sizes.observe(main);
}

// Namesakes differ at the end, so no name is cut: a long one wraps, and shrinks until it fits.
function fitNames(main) {
  for (const box of main.querySelectorAll(".wall-table, .wall-standings li, .wall-roster li")) {
    const names = [...box.querySelectorAll(".player-name")].map((name) => ({ name, size: 1 }));
    for (const { name } of names) name.style.fontSize = "";
    while (box.scrollHeight > box.clientHeight + 1) {
      const tallest = names
        .filter(({ size }) => size > SMALLEST_NAME)
        .sort((first, second) => second.name.offsetHeight - first.name.offsetHeight)[0];
      if (!tallest) break;
      tallest.name.style.fontSize = `${(tallest.size *= 0.9)}em`;
    }
  }
}

function hand(feed) {
  const { deal } = feed.event.rounds.at(-1);
  return h("section.wall-hand", h("h2", handTitle(deal)), handView(feed, deal));
}

/** One division's lines at each turn, and which of its own turns that is. */
function divisionAt(feed, lines, turn) {
  const divisions = byDivision(feed, lines);
  const [title, own] = divisions[turn % divisions.length];
  return { suffix: title && ` · ${title}`, lines: own, turn: Math.floor(turn / divisions.length) };
}

function leaderboard(feed, wallTurn) {
  const { suffix, lines, turn } = divisionAt(feed, feed.event.trial.leaderboard, wallTurn);
  const row = (line) =>
    h(
      "li",
      medal(line.rank),
      named(feed.name(line.player)),
      h("span.wall-note", splits(line)),
      h("strong.num", clockTime(line.milliseconds)),
    );
  return h(
    "section.wall-standings",
    paged(
      tr("Time trial") + suffix,
      lines,
      PER_PAGE.standings,
      leadersOften(turn, lines.length),
      (some) => h("ol", some.map(row)),
    ),
  );
}

// Only ever the spectators' link: the whole hall can see this page.
async function spectatorCode(feed) {
  const access = feed.isOrganizer && (await api.get("/v1/access").catch(() => null));
  const link =
    access?.addresses?.length > 0 && access.links.find(({ role }) => role === "spectator");
  return (
    link &&
    h(
      "figure.wall-code",
      h("figcaption", tr("Follow on your phone")),
      h("img.qr", { src: link.qr, alt: tr("QR code for spectators") }),
    )
  );
}

function paged(title, items, size, turn, draw) {
  const pages = Math.ceil(items.length / size) || 1;
  const page = turn % pages;
  const heading = h(
    "h2",
    title,
    pages > 1 && h("span", tr("{page} of {pages}", { page: page + 1, pages })),
  );
  return [heading, draw(items.slice(page * size, (page + 1) * size))];
}

function roster(feed, turn) {
  const names = feed.event.players.filter(({ playing }) => playing).map(({ label }) => label);
  names.sort((first, second) => first.localeCompare(second));
  return h(
    "section",
    paged(tr("Players"), names, PER_PAGE.players, turn, (some) =>
      h(
        "ul.wall-roster",
        some.map((name) => h("li", named(name))),
      ),
    ),
  );
}

function tables(feed, turn) {
  const all = feed.event.rounds.at(-1).tables;
  const card = (table) =>
    h(
      "div.wall-table",
      { dataset: { status: table.status } },
      h("h3", table.label, h("span.wall-note", table.division), table.places && glyph("check")),
      seatList(feed, table, table.places),
    );
  const size = all.length <= 4 ? "few" : all.length <= 6 ? "some" : "many";
  return h(
    "section",
    paged(tr("Tables"), all, PER_PAGE.tables, turn, (some) =>
      h("div.wall-tables", { class: size }, some.map(card)),
    ),
  );
}

function standings(feed, wallTurn) {
  const { settings } = feed.event;
  const { suffix, lines, turn } = divisionAt(feed, feed.event.standings, wallTurn);
  const note = (line) =>
    h("span.wall-note", capitalized(line.remarks) || finalNote(feed.event, line) || tieNote(line));
  const row = (line) =>
    h(
      "li",
      rankMedal(feed.event, line),
      named(feed.name(line.player)),
      note(line),
      h("strong.num", line.points),
    );
  const ties = tiesSentence(settings.tie_breaks.map((name) => TIE_BREAKS[name]));
  return h(
    "section.wall-standings",
    paged(
      tr("Standings") + suffix,
      lines,
      PER_PAGE.standings,
      leadersOften(turn, lines.length),
      (some) => h("ol", some.map(row)),
    ),
    ties && h("p.wall-note", ties),
  );
}

/** In a large hall the first page comes back at every other turn. */
function leadersOften(turn, players) {
  const others = Math.ceil(players / PER_PAGE.standings) - 1;
  return turn % 2 && others ? 1 + (Math.floor(turn / 2) % others) : 0;
}

function waiting(feed, turn) {
  const { suffix } = divisionAt(feed, feed.event.standings, turn);
  const reasons = feed.event.blockers.slice(0, PER_PAGE.tables).map(({ text }) => h("li", text));
  return h("section.wall-pending", h("h2", tr("No winner yet") + suffix), h("ul", reasons));
}

function podium(feed, wallTurn) {
  const { suffix, lines, turn } = divisionAt(feed, feed.event.standings, wallTurn);
  const step = (line) =>
    h(
      "li",
      { dataset: { rank: line.rank } },
      line.rank === 1 && glyph("trophy"),
      named(feed.name(line.player)),
      h("div.wall-step", medal(line.rank)),
    );
  // Shared ranks can put any number on the podium. The best stand in the middle.
  const placed = lines.filter(({ player }) => feed.event.podium.includes(player));
  const from = (turn % Math.ceil(placed.length / PER_PAGE.podium)) * PER_PAGE.podium;
  const steps = placed
    .slice(from, from + PER_PAGE.podium)
    .map(step)
    .reduce((row, one, index) => (index % 2 ? [one, ...row] : [...row, one]), []);
  return h("section.wall-podium", suffix && h("h2", tr("Winners") + suffix), h("ol", steps));
}
