// Who is placed where: between a Championship's races, and at the end.

import { button } from "../components/controls.js";
import { dock } from "../components/dock.js";
import { glyph } from "../components/glyphs.js";
import { h } from "../lib/dom.js";
import { placeName, tr, trn } from "../lib/words.js";
import { meepleBadge } from "./meeples.js";

/** @typedef {import("./types.js").Race} Race */
/** @typedef {import("./types.js").Meeple} Meeple */

/** @param {Race} race */
export function betweenRacesPanel({ view, beginRace }) {
  const arrivals = view.finishes[view.finishes.length - 1];
  const byPoints = [...view.meeples].sort((one, other) => other.points - one.points);
  /** @param {Meeple} meeple */
  function standing(meeple) {
    const arrival = arrivals.indexOf(meeple.number) + 1;
    const how = arrival ? tr("came {place}", { place: placeName(arrival) }) : tr("did not arrive");
    return row(
      meeple,
      h("span.muted.small", how),
      h("strong", trn("{count} point", "{count} points", meeple.points)),
    );
  }
  return [
    banner(
      tr("{name} wins race {race} of {races}.", {
        name: view.meeples[arrivals[0]].name,
        race: view.race - 1,
        races: view.races,
      }),
    ),
    h("ol.list.placings", { "aria-label": tr("Points so far") }, byPoints.map(standing)),
    h("p.muted.center", tr("Everybody starts afresh, with one Djinn.")),
    dock(
      null,
      button(tr("Start race {race}", { race: view.race }), beginRace, {
        kind: "primary",
        big: true,
        icon: "flag",
      }),
    ),
  ];
}

/** @param {Race} race */
export function overPanel({ view, table, saved }) {
  const { meeples, ranking, track } = view;
  const rank = (/** @type {Meeple} */ { number }) => ranking[number] ?? meeples.length + 1;
  /** @param {Meeple} meeple */
  function placing(meeple) {
    const [place, toGo] = [ranking[meeple.number], track && track.palace - meeple.space];
    const distance = meeple.place
      ? tr("at the palace")
      : toGo && trn("{count} to go", "{count} to go", toGo);
    const element = row(
      meeple,
      h(
        "span.muted",
        view.races > 1 ? trn("{count} point", "{count} points", meeple.points) : distance,
      ),
    );
    element.prepend(place ? h("strong.num.place", placeName(place)) : h("span.place"));
    const tieBreak = place !== 1 && view.tie_breaks[meeple.number];
    if (tieBreak) element.querySelector(".grow")?.append(h("p.muted.small", tieBreak));
    return element;
  }
  const riderIsPlaced = meeples.some(({ rider, number }) => rider && ranking[number]);
  return [
    banner(table.result.summary),
    h("ol.list.placings", [...meeples].sort((one, other) => rank(one) - rank(other)).map(placing)),
    saved.back && riderIsPlaced && h("p.muted.small", tr("The event places only the people.")),
    dock(
      null,
      h(
        "a.button.primary.big",
        { href: saved.back ?? "#/race" },
        saved.back ? tr("Enter the result") : tr("Race again"),
      ),
    ),
  ];
}

/** @param {string} text */
function banner(text) {
  return h("div.winner", glyph("trophy"), h("h2", text));
}

/** @param {Meeple} meeple @param {...HTMLElement} facts @returns {HTMLElement} */
function row(meeple, ...facts) {
  return h("li", meepleBadge(meeple), h("div.grow", meeple.name), facts);
}
