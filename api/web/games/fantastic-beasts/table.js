// The table of Fantastic Beasts, in all three modes.

import { button } from "../../components/controls.js";
import { bringIntoView } from "../../components/dock.js";
import { h, plural } from "../../lib/dom.js";
import { heading, marker, narrow, seatName } from "../pieces.js";
import { board } from "./board.js";
import { token, tokens } from "./pieces.js";

export { howToPlay } from "./how-to-play.js";

export const hasSecrets = (view) => view.level === "apprentice";

export function draw(context) {
  const { view } = context;
  const together = view.level === "certified";
  return {
    main: [
      together && friezes(view),
      board(view, squareChoices(context)),
      view.hand?.length > 0 && spells(context),
    ],
    side: [
      together && cardsInPlay(view),
      view.players.map((_, seat) => player(context, seat)),
      view.level !== "learning" && beasts(view),
    ],
    headlines: captures(context),
    inView: "button.city-square, .city-board",
    ...turn(context),
  };
}

function captures({ view, table, local }) {
  const news = (seats, who) => (beast) => ({
    seats,
    kind: "good",
    text: `${who} captured the ${beast}!`,
  });
  if (view.level === "certified") {
    const caught = view.beasts.filter(({ square }) => square === null);
    return caught.map(({ name }) => name).map(news(local, "The team"));
  }
  return local.flatMap((seat) =>
    view.players[seat].beasts.map(news([seat], local.length > 1 ? table.seats[seat].name : "You")),
  );
}

function purse({ level, seat, players }) {
  if (seat === null || level === "learning") return null;
  const held = players[seat].tokens;
  return h(
    "span.city-purse",
    "You have ",
    Object.values(held).some(Boolean) ? tokens(held) : "no tokens",
  );
}

function squareChoices({ view, offered, picked, play }) {
  const casts = offered("cast").filter((move) => move.spell === picked.spell);
  const moves = picked.spell ? casts : offered(view.level === "certified" ? "step" : "go");
  return new Map(moves.map((move) => [move.to ?? move.square, () => play(move)]));
}

function offer({ view, table, play }, label, moves, properties) {
  const resource = (kind) => [token(kind), kind];
  const person = (seat) => seatName(table, seat);
  const questions = {
    beast: ["Which beast?", String],
    target: ["Which player?", person],
    payer: ["Who pays?", person],
    token: ["With which token?", resource],
    take: ["What do you take?", resource],
    give: ["What do you give?", resource],
    number: ["How many steps?", String],
    square: [
      "From where?",
      (number) => [
        token(view.frieze.find((space) => space.square === number).color),
        view.squares[number].name,
      ],
    ],
  };
  return (
    moves.length > 0 && button(label, async () => play(await narrow(moves, questions)), properties)
  );
}

function turn(context) {
  const { view, offered, picked, redraw } = context;
  if (picked.spell) {
    const cancel = button("Cancel", () => (delete picked.spell, redraw()));
    return { prompt: `Tap a square for ${picked.spell}.`, actions: [cancel] };
  }
  const together = view.level === "certified";
  const primary = { kind: "primary" };
  const [capture] = offered("capture");
  const actions = [
    offer(
      context,
      view.paying
        ? "Pay the rest"
        : `Capture${offered("capture").length === 1 ? ` the ${capture.beast}` : ""}`,
      offered("capture"),
      { kind: "gold" },
    ),
    offer(context, view.paying ? "Pay a token" : "Choose tokens", offered("pay")),
    offer(context, "Let it go", offered("let_go")),
    offer(
      context,
      together ? `Roll: ${view.needed_roll}+ clears Salem` : "Roll the die",
      offered("roll"),
      { ...primary, icon: "dice" },
    ),
    offer(context, "Collect", offered("collect"), primary),
    offer(context, "Lure", offered("lure")),
    offer(context, "Summon", offered("summon")),
    offer(context, "End turn", offered("end_turn"), view.actions || capture ? {} : primary),
  ];
  return {
    prompt: [prompt(context), purse(view)],
    actions,
  };
}

function prompt({ view, offered }) {
  if (view.paying)
    return `${plural(view.paying.left, "token")} still to pay for the ${view.paying.beast}.`;
  const castable = offered("cast").length > 0;
  switch (view.phase) {
    case "acting":
      return `${plural(view.actions, "action")} left.${offered("step").length ? " Tap a square to move." : ""}`;
    case "moving":
      return `${plural(view.steps_left, "step")}: tap where you land.`;
    case "found": {
      const found = view.beasts.find(({ name }) => name === offered("capture")[0]?.beast);
      return found && [`The ${found.name} costs `, tokens(found.cost)];
    }
    case "before":
      return castable ? "Roll, or cast a spell first." : "Your turn.";
    default:
      return castable ? "Cast a spell, or end your turn." : "Your move is done.";
  }
}

function spells(context) {
  const { view, offered, picked, redraw } = context;
  function card({ name, text }) {
    const casts = offered("cast").filter((move) => move.spell === name);
    const properties = { kind: "primary", "aria-label": `Cast ${name}` };
    function aim() {
      picked.spell = name;
      redraw();
      bringIntoView(document.querySelector(".city-board"));
    }
    const action = casts.some((move) => "square" in move)
      ? button("Cast", aim, properties)
      : offer(context, "Cast", casts, properties);
    return h("article.city-card", h("div.grow", h("h3", name), text), action);
  }
  const allowance =
    view.active === view.seat && h("span.muted.small", `${view.spells_left} more this turn`);
  return [heading("Your spells", allowance), h("div.stack.tight", view.hand.map(card))];
}

function friezes(view) {
  const space = ({ color, square }) => h("li", token(color), h("b", square ?? "–"));
  const salem = Array.from({ length: view.losing_token }, (_, index) => {
    const kind =
      index + 1 === view.losing_token
        ? "last"
        : view.orange_spaces.includes(index + 1)
          ? "orange"
          : null;
    return h("span", { class: kind }, index < view.salem_frieze && token("salem"));
  });
  const danger = `Salem frieze: ${view.salem_frieze} of ${view.losing_token}`;
  return h(
    "section.city-friezes",
    h("span", "On offer"),
    h(
      "ol",
      { "aria-label": "Location frieze: the square that offers each resource" },
      view.frieze.map(space),
    ),
    h("span", `Salem ${view.salem_frieze}/${view.losing_token}`),
    h("div", { role: "img", "aria-label": danger }, salem),
  );
}

function cardsInPlay({ salemers, last_event: event }) {
  const card = (kind, title, { name, text }) =>
    h("article.city-card", { class: kind }, h("div.grow", h("h2", `${title}: ${name}`), text));
  return h(
    "div.stack.tight",
    event && card("event", "Last event", event),
    salemers.map((one) => card("salemer", "Salemer", one)),
  );
}

function player({ view, table }, seat) {
  const one = view.players[seat];
  const holdings = [
    Object.values(one.tokens).some(Boolean) && tokens(one.tokens),
    one.beasts?.map((name) => h("span.badge.gold", name)),
    view.level === "apprentice" && h("span.badge", plural(one.spells, "spell")),
    one.slowed > 0 && h("span.badge.bad", "slowed"),
    one.warded && h("span.badge.good", "warded"),
  ];
  return h(
    "section.panel.game-player",
    { class: seat === view.active ? "active" : null },
    h(
      "header",
      seatName(table, seat),
      h("span.badge", one.character),
      one.beasts && h("strong.num", `${one.beasts.length}/${view.goal}`),
    ),
    one.power && h("p.muted.small", `${plural(one.actions, "action")}. ${one.power.text}`),
    h("div.row.city-holdings", holdings),
  );
}

function beasts(view) {
  function row(beast) {
    const lair =
      view.level === "certified"
        ? beast.square
        : view.squares.findIndex((square) => square.token === beast.name);
    const caught = lair === null || Number.isInteger(beast.caught_by);
    return h(
      "li",
      { class: caught ? "muted" : null },
      h("span.grow", h("strong", beast.name), lair > 0 && h("span.muted", ` on\u00a0${lair}`)),
      caught ? ["caught", beast.caught_by != null && marker(beast.caught_by)] : tokens(beast.cost),
    );
  }
  const change = view.surcharge
    ? `Each costs ${view.surcharge} more, of any color.`
    : view.discount
      ? `The next costs ${view.discount} less.`
      : null;
  return h(
    "section.panel.city-beasts",
    heading("Beasts and their prices"),
    h("ul", view.beasts.map(row)),
    change && h("p.small", change),
  );
}
