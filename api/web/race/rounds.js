// Between rounds.

import { button, notice } from "../components/controls.js";
import { dock } from "../components/dock.js";
import { h } from "../lib/dom.js";
import { listed, tr, trNodes } from "../lib/words.js";
import { meepleBadge, penalties } from "./meeples.js";

export function cobraNotices({ view }) {
  const bitten = view.meeples.filter((meeple) => penalties(meeple).length);
  return bitten.map((meeple) =>
    notice(
      "warn",
      trNodes("{name} met a cobra. This round: {penalties}.", {
        name: h("strong", meeple.name),
        penalties: listed(penalties(meeple)),
      }),
    ),
  );
}

export function readyPanel(race) {
  const reveal = () => race.move({ type: "reveal" });
  return [
    cobraNotices(race),
    dock(
      tr("Lay the carpets flat. Everybody ready?"),
      button(tr("Reveal the cards"), reveal, { kind: "primary", big: true, icon: "cards" }),
    ),
  ];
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
  const title = ["ready", "take"].includes(view.phase) ? tr("Last round") : tr("This round");
  return (
    view.track &&
    events.length > 0 &&
    h("section.panel.stack.tight", h("h2.recap-title", title), h("ol.recap", events.map(line)))
  );
}
