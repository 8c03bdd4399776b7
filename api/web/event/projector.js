// The page for the wall: seating and standings, live. Long lists turn their own pages.

import { glyph } from "../components/glyphs.js";
import { api } from "../lib/api.js";
import { fill, h, ordinal, plural } from "../lib/dom.js";
import { FORMATS, TIE_BREAKS, countdown, medal, named, seatList } from "./parts.js";
import { hasResults, tieNote } from "./standings.js";

const PAGE_MILLISECONDS = 9000;
const PER_PAGE = { tables: 9, standings: 12, players: 48 };

export async function renderProjector(root, route, feed) {
  route.bare();
  const [heading, main] = [h("div.grow"), h("div.wall-main")];
  const offline = h("span.wall-offline", { hidden: true }, "No connection to the laptop");
  const fullScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen?.();
  const tools = h(
    "div.wall-tools",
    h("a.button", { href: feed.address }, glyph("back"), "Back"),
    h("button", { onclick: fullScreen }, glyph("screen"), "Full screen"),
  );
  const code = h("div");
  let turn = 0;

  function draw() {
    const { name, stage, rounds, player_count: players } = feed.event;
    const round = rounds.at(-1);
    const states = {
      registration: () => plural(players, "player"),
      playing: () => `${round.name} · ${FORMATS[round.round_format]}`,
      between_rounds: () => `After ${round.name.toLowerCase()}`,
      over: () => "Final standings",
    };
    route.setTitle(name);
    fill(heading, h("h1", named(name)), h("p", states[stage]()));
    const sides = [
      stage === "registration" ? roster : stage === "over" ? podium : tables,
      hasResults(feed.event) && standings,
    ];
    fill(
      main,
      sides.map((side) => side && side(feed, turn)),
    );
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
      h("figcaption", "Follow on your phone"),
      h("img.qr", { src: link.qr, alt: "QR code for spectators" }),
    )
  );
}

function paged(title, items, size, turn, draw) {
  const pages = Math.ceil(items.length / size) || 1;
  const page = turn % pages;
  const heading = h("h2", title, pages > 1 && h("span", `${page + 1} of ${pages}`));
  return [heading, draw(items.slice(page * size, (page + 1) * size))];
}

function roster(feed, turn) {
  const names = feed.event.players.filter(({ playing }) => playing).map(({ label }) => label);
  names.sort((first, second) => first.localeCompare(second));
  return h(
    "section",
    paged("Players", names, PER_PAGE.players, turn, (some) =>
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
      h("h3", table.label, table.places && glyph("check")),
      seatList(feed, table, table.places),
    );
  const size = all.length <= 4 ? "few" : all.length <= 6 ? "some" : "many";
  return h(
    "section",
    paged("Tables", all, PER_PAGE.tables, turn, (some) =>
      h("div.wall-tables", { class: size }, some.map(card)),
    ),
  );
}

function standings(feed, turn) {
  const { standings: lines, settings, rounds } = feed.event;
  const inFinal = (line) => rounds.at(-1).final && line.places.at(-1);
  const note = (line) =>
    h("span.wall-note", inFinal(line) ? `${ordinal(inFinal(line))} in the final` : tieNote(line));
  const row = (line) =>
    h(
      "li",
      medal(line.rank),
      named(feed.name(line.player)),
      note(line),
      h("strong.num", line.points),
    );
  const ties = settings.tie_breaks.map((name) => TIE_BREAKS[name]).join(", then ");
  return h(
    "section.wall-standings",
    paged("Standings", lines, PER_PAGE.standings, leadersOften(turn, lines.length), (some) =>
      h("ol", some.map(row)),
    ),
    ties && h("p.wall-note", `Ties go by ${ties}.`),
  );
}

/** In a large hall the first page comes back at every other turn. */
function leadersOften(turn, players) {
  const others = Math.ceil(players / PER_PAGE.standings) - 1;
  return turn % 2 && others ? 1 + (Math.floor(turn / 2) % others) : 0;
}

function podium(feed) {
  const step = (line) =>
    h(
      "li",
      { dataset: { rank: line.rank } },
      line.rank === 1 && glyph("trophy"),
      named(feed.name(line.player)),
      h("div.wall-step", medal(line.rank)),
    );
  const [first, second, third] = feed.event.standings.slice(0, 3).map(step);
  return h("section.wall-podium", h("ol", second, first, third));
}
