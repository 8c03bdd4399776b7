// Fairy Tale's cards, and a score explained card by card.

import { h } from "../../lib/dom.js";
import { component, trc } from "../../lib/words.js";
import { drawing } from "../drawings.js";

const SIGNS = { per: "×", if: "?", fixed: "" };

function points(card) {
  const scoring =
    card.scoring ??
    (card.per ? "per" : card.most || Object.keys(card.needs).length ? "if" : "fixed");
  return h(
    "span.tale-points",
    { "aria-hidden": true },
    `${card.points}${SIGNS[scoring]}`.replace("-", "−"),
  );
}

/** A card with all its text. With `onclick` it is a button. */
export function wholeCard(card, properties = {}, ...more) {
  return h(
    properties.onclick ? "button.tale-card" : "div.tale-card",
    { ...properties, "data-faction": card.faction },
    points(card),
    h(
      "span.grow",
      h("strong", component(card.name)),
      " ",
      h(
        "span.tale-kind",
        drawing(card.category),
        ` ${component(card.faction)} ${component(card.category)}`,
      ),
      h("span.tale-text", card.text),
    ),
    more,
  );
}

export function smallCard(card, open, properties) {
  return h(
    "button.tale-small",
    {
      ...properties,
      class: open ? null : "closed",
      "data-faction": card.faction,
    },
    h(
      "span.row.spread",
      open ? points(card) : h("span", trc("card", "closed")),
      drawing(card.category),
    ),
    h("span", component(card.name)),
  );
}

export function scoreLines({ lines }) {
  const row = (line) =>
    h(
      "tr",
      h(
        "td",
        h("strong", `${line.count} × ${component(line.card)}`),
        h("div.muted.small", line.why),
      ),
      h("td.num", line.points),
    );
  return h("table.table", h("tbody", lines.map(row)));
}
