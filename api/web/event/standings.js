// The Standings tab. Every tie-break is in sight, and so is the one that decided each tie.

import { empty } from "../components/controls.js";
import { capitalized, fill, h } from "../lib/dom.js";
import { placeName, tr } from "../lib/words.js";
import { TIE_BREAKS, byDivision, findable, medal, named } from "./parts.js";
import { leaderboard } from "./trial.js";

const COLUMNS = { wins: tr("Wins"), opponents_points: tr("Opp."), head_to_head: tr("H2H") };

export function standingsTab(feed, signal) {
  const element = h("div.stack");
  const legend = h("p.muted.small");
  const list = findable({
    label: tr("Find a player"),
    words: (line) => `${feed.name(line.player)}\n${line.division}`,
    draw: (lines) =>
      byDivision(feed, lines).map(([title, own]) => [
        title && h("h2", title),
        standingsTable(feed, own),
      ]),
  });
  feed.watch(signal, () => {
    const { standings, settings, trial, rounds } = feed.event;
    if (trial && !rounds.length) return fill(element, leaderboard(feed, trial));
    if (!hasResults(feed.event))
      return fill(
        element,
        empty(tr("No result yet"), tr("The standings follow the confirmed results.")),
      );
    if (!list.parentNode) fill(element, list, legend);
    list.show(standings);
    const ties = settings.tie_breaks.map((name) =>
      name in COLUMNS && name !== "wins"
        ? `${TIE_BREAKS[name]} (${COLUMNS[name]})`
        : TIE_BREAKS[name],
    );
    const short = [settings.points_for_3, settings.points_for_2].filter(Boolean).map((points) =>
      tr("{points} at a table of {players}", {
        points: points.join(", "),
        players: points.length,
      }),
    );
    const full = tr("Places earn {points} points", { points: settings.points.join(", ") });
    legend.textContent = `${[full, ...short].join("; ")}. ${tiesSentence(ties) || tr("Ties stand.")}`;
  });
  return element;
}

export function tiesSentence(ties) {
  const then = (earlier, later) => tr("{earlier}, then {later}", { earlier, later });
  return ties.length ? tr("Ties go by {ties}.", { ties: ties.reduce(then) }) : "";
}

export function hasResults(event) {
  return event.standings.some((line) => line.places.some(Boolean) || line.penalty_points);
}

/** "ahead on wins", for a player whose points alone did not put them above the next. */
export function tieNote({ decided_by: by }) {
  if (by === "lot") return tr("ahead by lot");
  return by in TIE_BREAKS ? tr("ahead on {measure}", { measure: TIE_BREAKS[by] }) : "";
}

/** Only the last of the final and its play-offs, since that is the one that ranks the player. */
export function finalNote({ rounds }, { places }) {
  const last = rounds.findLastIndex((round, index) => round.final && places[index]);
  return last < 0
    ? ""
    : tr("{place} in the {round}", {
        place: placeName(places[last]),
        round: rounds[last].name.toLowerCase(),
      });
}

/** No metal for the disqualified, nor while the division's result is pending. */
export function rankMedal({ players, pending }, line) {
  const isPlain =
    pending.includes(line.division) ||
    (line.rank <= 3 && players.find(({ id }) => id === line.player).disqualified);
  return isPlain ? h("span.medal", line.rank) : medal(line.rank);
}

function standingsTable(feed, lines) {
  const columns = feed.event.settings.tie_breaks.filter(
    (name) => name in COLUMNS && lines.some((line) => line[name] !== null),
  );
  const { rounds } = feed.event;
  function row(line) {
    const places = line.places
      .map((place, index) => !rounds[index].final && place && placeName(place))
      .concat(finalNote(feed.event, line));
    const story = [places.filter(Boolean).join(" · "), tieNote(line)].filter(Boolean).join(", ");
    const cell = (name) =>
      h("td.num", { class: line.decided_by === name ? "decisive" : "muted" }, line[name] ?? "");
    const name = h(
      "th",
      { scope: "row", colspan: 1 + columns.length },
      named(feed.name(line.player)),
      line.remarks && [
        " ",
        h("span.badge", { class: line.remarks !== "left" && "warn" }, capitalized(line.remarks)),
      ],
    );
    return h(
      "tbody",
      h(
        "tr",
        h("td", { rowspan: 2 }, rankMedal(feed.event, line)),
        name,
        h("td.num.points", { rowspan: 2 }, line.points),
      ),
      h("tr", h("td.muted.story", story), columns.map(cell)),
    );
  }
  const headings = [
    h("th", h("span.visually-hidden", tr("Rank"))),
    h("th", tr("Player")),
    columns.map((name) => h("th.num", COLUMNS[name])),
    h("th.num", tr("Pts")),
  ];
  return h("div.panel.standings", h("table.table", h("thead", h("tr", headings)), lines.map(row)));
}
