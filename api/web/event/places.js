// Entering a table's finishing places: a tap for each player but the last, then one to send.

import { button } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { fill, h } from "../lib/dom.js";
import { placeName, tr, trc } from "../lib/words.js";
import { medal, named } from "./parts.js";

/** `onsend(places)` gets a place for each seat, or null for a player who did not play. The
 * laptop numbers them as a race does. */
export function placesInput(feed, table, { value, onsend }) {
  const hasLeft = (seat) => table.left.includes(table.players[seat]);
  let places = table.players.map((_, seat) => (hasLeft(seat) ? null : value?.[seat]));
  const list = h("ul.place-list");
  const leaver = h("p.muted.small", tr("One who left keeps a place only ahead of one who stayed."));
  const send = button(tr("Send the result"), () => onsend(places), {
    kind: "primary",
    big: true,
    icon: "check",
  });

  // Each player fills one step of the order: their own place, or where that is shared, the next.
  function next() {
    const filled = new Set();
    for (let step of places.filter(Boolean).sort()) {
      while (filled.has(step)) step++;
      filled.add(step);
    }
    return places.findIndex((_, index) => !filled.has(index + 1)) + 1;
  }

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
      h("p.muted", tr("Players as far from the Sky Palace share a place.")),
      h(
        "div.actions",
        places.map((_, index) =>
          button(placeName(index + 1), () => close({ place: index + 1 }), { big: true }),
        ),
      ),
      button(tr("Did not play"), () => close({ place: null })),
    ]);
    if (chosen) change(seat, chosen.place);
  }

  function draw() {
    const row = (player, seat) =>
      h(
        "li",
        h(
          "button.place-tap",
          {
            "aria-pressed": places[seat] !== undefined,
            "data-key": `seat ${seat}`,
            onclick: () => tap(seat),
          },
          medal(places[seat]),
          named(feed.name(player)),
          hasLeft(seat) && h("span.badge", trc("player", "Left")),
        ),
        button(null, () => choose(seat), {
          kind: "quiet",
          icon: "more",
          "aria-label": tr("Tie or absence for seat {seat}", { seat: seat + 1 }),
        }),
      );
    fill(list, table.players.map(row));
    leaver.hidden = !places.some((place, seat) => place && hasLeft(seat));
    send.disabled = places.includes(undefined);
  }

  draw();
  // A player may be dropped while the places are being tapped.
  function follow(now) {
    const before = table;
    table = now;
    table.players.forEach((player, seat) => {
      if (hasLeft(seat) !== before.left.includes(player))
        change(seat, hasLeft(seat) ? null : undefined);
    });
  }
  return Object.assign(h("div.stack", list, leaver, send), { follow });
}
