// Who is placed where: between a Championship's races, and at the end.

import { button } from "../components/controls.js";
import { dock } from "../components/dock.js";
import { glyph } from "../components/glyphs.js";
import { h, ordinal, plural } from "../lib/dom.js";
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
    const how = arrival ? `came ${ordinal(arrival)}` : "did not arrive";
    return row(meeple, h("span.muted.small", how), h("strong", plural(meeple.points, "point")));
  }
  return [
    banner(`${view.meeples[arrivals[0]].name} wins race ${view.race - 1} of ${view.races}.`),
    h("ol.list.placings", { "aria-label": "Points so far" }, byPoints.map(standing)),
    h("p.muted.center", "Everybody starts afresh, with one Djinn."),
    dock(
      null,
      button(`Start race ${view.race}`, beginRace, { kind: "primary", big: true, icon: "flag" }),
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
    const distance = meeple.place ? "at the palace" : toGo && `${toGo} to go`;
    const element = row(
      meeple,
      h("span.muted", view.races > 1 ? plural(meeple.points, "point") : distance),
    );
    element.prepend(place ? h("strong.num.place", ordinal(place)) : h("span.place"));
    const tieBreak = place !== 1 && view.tie_breaks[meeple.number];
    if (tieBreak) element.querySelector(".grow")?.append(h("p.muted.small", tieBreak));
    return element;
  }
  const riderIsPlaced = meeples.some(({ rider, number }) => rider && ranking[number]);
  return [
    banner(table.result.summary),
    h("ol.list.placings", [...meeples].sort((one, other) => rank(one) - rank(other)).map(placing)),
    saved.back && riderIsPlaced && h("p.muted.small", "The event places only the people."),
    dock(
      null,
      h(
        "a.button.primary.big",
        { href: saved.back ?? "#/race" },
        saved.back ? "Enter the result" : "Race again",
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
