// What is entered by hand in a race with the box's cards: tokens, the Rider's card and cobras.

import { button } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { dock } from "../components/dock.js";
import { cloudButtons } from "../components/table-folds.js";
import { h } from "../lib/dom.js";
import { tr } from "../lib/words.js";
import { tokenView } from "./folding.js";
import { meepleBadge } from "./meeples.js";

/** @typedef {import("./types.js").Race} Race */
/** @typedef {import("./types.js").Meeple} Meeple */

const CLOUDS = [1, 2, 3].map((clouds) => ({ clouds, djinn: 0 }));

/** @param {Race} race */
export function takesByHand(race) {
  const anyTaken = race.people.some(({ token }) => token != null);
  const done = () => race.move({ type: "time_up" });
  return h(
    "div.stack.box-round.by-hand",
    h("h2", tr("Who took which token?")),
    h(
      "ul.takes",
      race.people.map((person) => takeRow(race, person)),
    ),
    dock(
      null,
      anyTaken
        ? button(tr("Nobody else has a card"), done, { kind: "primary" })
        : button(tr("Use a photo instead"), race.redraw),
    ),
  );
}

/** @param {Race} race @param {Meeple} person */
function takeRow(race, person) {
  /** @param {number} token */
  async function take(token) {
    /** @param {(clouds: number) => void} close */
    const choices = (close) => cloudButtons(CLOUDS, close);
    const clouds = await sheet(
      tr("How many clouds are on {name}'s card?", { name: person.name }),
      choices,
    );
    if (clouds) await race.move({ type: "take", token, clouds }, person.number);
  }
  const tokens = race.view.offers.map(({ token, claimed_by: holder }) =>
    button(String(token), () => take(token), {
      "aria-label": tr("{name} took token {token}", { name: person.name, token }),
      "aria-pressed": holder === person.number,
      disabled: holder != null || person.token != null,
    }),
  );
  return h("li", meepleBadge(person), h("strong", person.name), h("div.take-tokens", tokens));
}

/** @param {Race} race */
export function riderPanel({ view, move }) {
  const rider = view.meeples.find((meeple) => meeple.rider);
  const offer = view.offers.find(({ token }) => token === rider?.token);
  return [
    h("div.row.spread", h("h2", tr("The Shadow Rider's card")), tokenView(offer)),
    dock(
      tr("It takes the card left at token {token}. How many clouds are on it?", {
        token: offer?.token,
      }),
      cloudButtons(CLOUDS, (clouds) => move({ type: "rider_card", clouds })),
    ),
  ];
}

/** @param {Race} race */
export function cobraPanel({ view, table, people, move }) {
  const { name, space } = view.meeples[view.bitten ?? 0];
  const choices = table.moves
    .filter((offered) => offered.move.type === "cobra" && offered.seat === people[0].number)
    .map((offered) => button(offered.label, () => move(offered.move)));
  return [
    h("h2", tr("Which cobra did {name} turn up on space {space}?", { name, space })),
    h("div.owners.cobra-choices", choices),
  ];
}
