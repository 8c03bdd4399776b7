// The map of New York: squares as buttons, over a drawing of their links.

import { whileBusy } from "../../components/controls.js";
import { h, s } from "../../lib/dom.js";
import { marker } from "../pieces.js";
import { RESOURCES, token } from "./pieces.js";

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
  const legend = h("p", "The squares with a blue ring are one step from each other.");
  return h(
    "div.scroll.city-frame",
    h("div.city-board", { style, role: "group", "aria-label": "The board" }, links, squares),
    legend,
  );
}

/** What is known to lie on a square: a beast's name, and tokens as `[kind, words]`. */
function contents(view, number) {
  if (view.level !== "certified") {
    const face = view.squares[number].token;
    if (RESOURCES.includes(face)) return { things: [[face, `hides ${face}`]] };
    if (face && face !== "?") return { beast: face, things: [["beast", face]] };
    return { hidden: face === "?", things: [] };
  }
  const beast = view.beasts.find((one) => one.square === number)?.name;
  const offer = view.frieze.find((space) => space.square === number)?.color;
  const things = [
    offer && [offer, `offers ${offer}`],
    beast && ["beast", beast],
    view.salem.includes(number) && ["salem", "Salem token"],
  ];
  return { beast, things: things.filter(Boolean) };
}

function caption(name) {
  const longest = Math.max(...name.split(" ").map((word) => word.length));
  return h(
    "span.city-name",
    { style: { fontSize: `${Math.min(1, LETTERS_ACROSS / longest)}em` } },
    name,
  );
}

function square(view, number, style, choose) {
  const { name } = view.squares[number];
  const { beast, hidden, things } = contents(view, number);
  const seats = [...view.players.keys()].filter((seat) => view.players[seat].square === number);
  const gate = view.apparition.includes(number);
  // What the square's number, tokens and caption do not say already.
  const unseen = [
    beast && name,
    gate && "Apparition",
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
