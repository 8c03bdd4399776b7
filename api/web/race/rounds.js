// Between rounds, and at the end.

import { button, notice } from "../components/controls.js";
import { glyph } from "../components/glyphs.js";
import { h, ordinal, plural } from "../lib/dom.js";
import { meepleBadge, penalties } from "./meeples.js";

export function readyPanel(race) {
  const { view } = race;
  const bitten = view.meeples.filter((meeple) => penalties(meeple).length);
  const reveal = () => race.move({ type: "reveal" });
  return [
    bitten.map((meeple) =>
      notice(
        "warn",
        h("strong", meeple.name),
        ` met a cobra. This round: ${penalties(meeple).join(" and ")}.`,
      ),
    ),
    h("p.muted.center", "Lay the carpets flat. Everybody ready?"),
    button("Reveal the cards", reveal, { kind: "primary", big: true, icon: "cards" }),
  ];
}

export function overPanel({ view, table, saved }) {
  const order = view.places
    .map((place, seat) => ({ ...view.meeples[seat], place }))
    .sort((one, other) => one.place - other.place);
  const row = (player) =>
    h(
      "li",
      h("strong.num", ordinal(player.place)),
      meepleBadge(player),
      h("span.grow", player.name),
      h("span.muted", view.races > 1 ? plural(player.points, "point") : distance(view, player)),
    );
  return [
    h("div.winner", glyph("trophy"), h("h2", table.result.summary)),
    h("ol.list", order.map(row)),
    h(
      "a.button.primary.big",
      { href: saved.back ?? "#/race" },
      saved.back ? "Enter the result" : "Race again",
    ),
  ];
}

function distance({ track }, { space }) {
  return space === track.palace ? "at the palace" : `${track.palace - space} to go`;
}

/** What has happened since the cards were revealed, without the claims. */
export function recap({ view }) {
  const events = view.events.filter(({ type }) => type !== "claim");
  const line = ({ type, text, meeple }) =>
    h(
      "li",
      { class: type === "cobra" && "bitten" },
      meeple != null && meepleBadge(view.meeples[meeple]),
      h("span", text),
    );
  const title = view.phase === "ready" ? "Last round" : "This round";
  return (
    events.length > 0 &&
    h("section.panel.stack.tight", h("h3", title), h("ol.recap", events.map(line)))
  );
}
