// Entering a table's finishing places: a tap for each player but the last, then one to send.

import { button } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { fill, h, ordinal } from "../lib/dom.js";
import { medal, named } from "./parts.js";

/** `onsend(places)` gets a place for each seat, or null for a player who did not play. */
export function placesInput(feed, table, { value, onsend }) {
  let places = table.players.map((_, seat) => value?.[seat]);
  const list = h("ul.place-list");
  const send = button("Send the result", () => onsend(shared(places)), {
    kind: "primary",
    big: true,
    icon: "check",
  });
  const next = () => places.filter(Boolean).length + 1;

  function change(seat, place) {
    places[seat] = place;
    const open = places.flatMap((one, index) => (one === undefined ? [index] : []));
    if (open.length === 1 && place !== undefined) places[open[0]] = next();
    draw();
    list.children[seat].firstChild.focus({ preventScroll: true });
  }

  function tap(seat) {
    const from = places[seat];
    if (from === undefined) return change(seat, next());
    // Taking a place back also clears those after it, so the order can be tapped on from there.
    if (from) places = places.map((place) => (place >= from ? undefined : place));
    change(seat, undefined);
  }

  async function choose(seat) {
    const chosen = await sheet(feed.name(table.players[seat]), (close) => [
      h("p.muted", "Players as far from the Sky Palace share a place."),
      h(
        "div.actions",
        places.map((_, index) =>
          button(ordinal(index + 1), () => close({ place: index + 1 }), { big: true }),
        ),
      ),
      button("Did not play", () => close({ place: null })),
    ]);
    if (chosen) change(seat, chosen.place);
  }

  function draw() {
    const shown = places.includes(undefined) ? places : shared(places);
    const row = (player, seat) =>
      h(
        "li",
        h(
          "button.place-tap",
          { "aria-pressed": places[seat] !== undefined, onclick: () => tap(seat) },
          medal(shown[seat]),
          named(feed.name(player)),
        ),
        button(null, () => choose(seat), {
          kind: "quiet",
          icon: "more",
          "aria-label": `Tie or absence for seat ${seat + 1}`,
        }),
      );
    fill(list, table.players.map(row));
    send.disabled = places.includes(undefined);
  }

  draw();
  return h("div.stack", list, send);
}

/** Two who share 1st are followed by 3rd. */
function shared(places) {
  return places.map(
    (place) => place && 1 + places.filter((other) => other && other < place).length,
  );
}
