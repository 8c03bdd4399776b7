// The Standings tab. Every tie-break is in sight, and so is the one that decided each tie.

import { empty } from "../components/controls.js";
import { fill, h, ordinal } from "../lib/dom.js";
import { TIE_BREAKS, findable, medal, named } from "./parts.js";

const COLUMNS = { wins: "Wins", opponents_points: "Opp.", head_to_head: "H2H" };

export function standingsTab(feed, signal) {
  const element = h("div.stack");
  const legend = h("p.muted.small");
  const list = findable({
    label: "Find a player",
    words: (line) => feed.name(line.player),
    draw: (lines) => standingsTable(feed, lines),
  });
  feed.watch(signal, () => {
    const { standings, settings } = feed.event;
    if (!hasResults(feed.event))
      return fill(element, empty("No result yet", "The standings follow the confirmed results."));
    if (!list.parentNode) fill(element, list, legend);
    list.show(standings);
    const ties = settings.tie_breaks.map(
      (name) =>
        TIE_BREAKS[name] + ({ opponents_points: " (Opp.)", head_to_head: " (H2H)" }[name] ?? ""),
    );
    legend.textContent = `Places earn ${settings.points.join(", ")} points. ${ties.length ? `Ties go by ${ties.join(", then ")}.` : "Ties stand."}`;
  });
  return element;
}

export function hasResults(event) {
  return event.standings.some((line) => line.places.some(Boolean));
}

/** "ahead on wins", for a player whose points alone did not put them above the next. */
export function tieNote({ decided_by: by }) {
  return by in TIE_BREAKS ? `ahead ${by === "lot" ? "by" : "on"} ${TIE_BREAKS[by]}` : "";
}

function standingsTable(feed, lines) {
  const columns = feed.event.settings.tie_breaks.filter(
    (name) => name in COLUMNS && lines.some((line) => line[name] !== null),
  );
  const left = new Set(feed.event.players.filter((player) => !player.playing).map(({ id }) => id));
  const finalAt = feed.event.rounds.findIndex((round) => round.final);
  function row(line) {
    const places = line.places.map((place, index) =>
      index === finalAt ? place && `${ordinal(place)} in the final` : place && ordinal(place),
    );
    const story = [places.filter(Boolean).join(" · "), tieNote(line)].filter(Boolean).join(", ");
    const cell = (name) =>
      h("td.num", { class: line.decided_by === name ? "decisive" : "muted" }, line[name] ?? "");
    const name = h(
      "th",
      { scope: "row" },
      named(feed.name(line.player)),
      left.has(line.player) && [" ", h("span.badge", "Left")],
    );
    return h(
      "tbody",
      h(
        "tr",
        h("td", { rowspan: 2 }, medal(line.rank)),
        name,
        h("td.num.points", line.points),
        columns.map(cell),
      ),
      h("tr", h("td.muted.story", { colspan: 2 + columns.length }, story)),
    );
  }
  const headings = [
    h("th", h("span.visually-hidden", "Rank")),
    h("th", "Player"),
    h("th.num", "Pts"),
    columns.map((name) => h("th.num", COLUMNS[name])),
  ];
  return h("div.panel.standings", h("table.table", h("thead", h("tr", headings)), lines.map(row)));
}
