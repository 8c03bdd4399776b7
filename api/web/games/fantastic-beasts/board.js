// The map of New York: squares as buttons, over a drawing of their links.

import { whileBusy } from "../../components/controls.js";
import { h, s } from "../../lib/dom.js";
import { component, tr } from "../../lib/words.js";
import { marker } from "../pieces.js";
import { RESOURCES, token, tokenName } from "./pieces.js";

const LETTERS_ACROSS = 9;

/** `choices` maps the number of each square that can be tapped to what the tap does. */
export function board(view, choices) {
  const [columns, rows] = [0, 1].map(
    (axis) => Math.max(...view.squares.map(({ at }) => at[axis])) + 1,
  );
  const center = (number) => view.squares[number].at.map((place) => place + 0.5);
  const links = s(
    "svg",
    { viewBox: `0 0 ${columns} ${rows}`, preserveAspectRatio: "none", "aria-hidden": true },
    s("path", { d: view.links.map(([from, to]) => `M${center(from)}L${center(to)}`).join("") }),
  );
  const squares = view.squares.map((_, number) => {
    const [x, y] = center(number);
    const style = { left: `${(100 * x) / columns}%`, top: `${(100 * y) / rows}%` };
    return square(view, number, style, choices.get(number));
  });
  const style = { "--columns": String(columns), "--rows": String(rows) };
  const legend = h("p", tr("The squares with a blue ring are one step from each other."));
  return h(
    "div.scroll.city-frame",
    h("div.city-board", { style, role: "group", "aria-label": tr("The board") }, links, squares),
    legend,
  );
}

/** What is known to lie on a square: a beast's name, and tokens as `[kind, words]`. */
function contents(view, number) {
  if (view.level !== "certified") {
    const face = view.squares[number].token;
    if (RESOURCES.includes(face))
      return { things: [[face, tr("hides {token}", { token: tokenName(face) })]] };
    if (face && face !== "?")
      return { beast: component(face), things: [["beast", component(face)]] };
    return { hidden: face === "?", things: [] };
  }
  const lurking = view.beasts.find((one) => one.square === number);
  const beast = lurking && component(lurking.name);
  const offer = view.frieze.find((space) => space.square === number)?.color;
  const things = [
    offer && [offer, tr("offers {token}", { token: tokenName(offer) })],
    beast && ["beast", beast],
    view.salem.includes(number) && ["salem", tr("Salem token")],
  ];
  return { beast, things: things.filter(Boolean) };
}

function caption(name) {
  // A Korean letter is as wide as two others.
  const width = (word) => word.replace(/\p{Script=Hangul}/gu, "ww").length;
  const longest = Math.max(...name.split(/[ -]/).map(width));
  return h(
    "span.city-name",
    { style: { fontSize: `${Math.min(1, LETTERS_ACROSS / longest)}em` } },
    name,
  );
}

function square(view, number, style, choose) {
  const name = component(view.squares[number].name);
  const { beast, hidden, things } = contents(view, number);
  const seats = [...view.players.keys()].filter((seat) => view.players[seat].square === number);
  const gate = view.apparition.includes(number);
  // What the square's number, tokens and caption do not say already.
  const unseen = [
    beast && name,
    gate && tr("Apparition"),
    ...seats.map((seat) => view.players[seat].name),
  ];
  const properties = {
    style,
    class: [gate && "gate", beast && "lair", seats.includes(view.active) && "here"]
      .filter(Boolean)
      .join(" "),
    "data-key": `square${number}`,
    onclick: choose && (({ currentTarget }) => whileBusy(currentTarget, choose)),
  };
  return h(
    choose ? "button.city-square" : "div.city-square",
    properties,
    h(
      "span.city-things",
      h("b", number || ""),
      hidden && h("span.city-token.hidden", "?"),
      things.map(([kind, text]) => token(kind, text)),
    ),
    caption(beast ?? name),
    h("span.visually-hidden", unseen.filter(Boolean).join(", ")),
    h(
      "span.city-pawns",
      seats.map((seat) => marker(seat)),
    ),
  );
}
