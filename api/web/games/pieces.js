// Parts that every game's table uses.

import { button } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { h } from "../lib/dom.js";

/** A seat's marker: its color, and its number for those who cannot tell the colors apart. */
export function marker(seat) {
  return h(
    "span.game-marker",
    { style: { "--seat": `var(--seat-${seat})` }, "aria-hidden": true },
    seat + 1,
  );
}

export function seatName(table, seat) {
  return h("span.game-name", marker(seat), h("bdi", table.seats[seat].name));
}

export function heading(text, ...aside) {
  return h("div.row.spread", h("h2.game-heading", text), aside);
}

/**
 * Narrow `moves` down to one, by asking about each field in which they differ.
 * `questions` maps a field to `[question, show(value)]`. Resolves to undefined when dismissed.
 */
export async function narrow(moves, questions) {
  for (const [field, [question, show]] of Object.entries(questions)) {
    const groups = new Map();
    for (const move of moves) {
      const key = JSON.stringify(move[field]);
      groups.set(key, [...(groups.get(key) ?? []), move]);
    }
    if (groups.size < 2) continue;
    moves = await sheet(question, (close) =>
      h(
        "div.game-choices",
        [...groups.values()].map((group) => button(show(group[0][field]), () => close(group))),
      ),
    );
    if (!moves) return undefined;
  }
  return moves[0];
}
