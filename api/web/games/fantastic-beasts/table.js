// The table of Fantastic Beasts, in all three modes.

import { button } from "../../components/controls.js";
import { bringIntoView } from "../../components/dock.js";
import { h } from "../../lib/dom.js";
import { component, tr, trNodes, trn } from "../../lib/words.js";
import { heading, marker, narrow, seatName } from "../pieces.js";
import { board } from "./board.js";
import { token, tokenName, tokens } from "./pieces.js";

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
  const news = (seats, words) => (beast) => ({
    seats,
    kind: "good",
    text: words(component(beast)),
  });
  if (view.level === "certified") {
    const caught = view.beasts.filter(({ square }) => square === null);
    const words = (beast) => tr("The team captured the {beast}!", { beast });
    return caught.map(({ name }) => name).map(news(local, words));
  }
  return local.flatMap((seat) => {
    const words = (beast) =>
      local.length > 1
        ? tr("{name} captured the {beast}!", { name: table.seats[seat].name, beast })
        : tr("You captured the {beast}!", { beast });
    return view.players[seat].beasts.map(news([seat], words));
  });
}

function purse({ level, seat, players }) {
  if (seat === null || level === "learning") return null;
  const held = players[seat].tokens;
  return h(
    "span.city-purse",
    Object.values(held).some(Boolean)
      ? trNodes("You have {tokens}", { tokens: tokens(held) })
      : tr("You have no tokens"),
  );
}

function squareChoices({ view, offered, picked, play }) {
  const casts = offered("cast").filter((move) => move.spell === picked.spell);
  const moves = picked.spell ? casts : offered(view.level === "certified" ? "step" : "go");
  return new Map(moves.map((move) => [move.to ?? move.square, () => play(move)]));
}

function offer({ view, table, play }, label, moves, properties) {
  const resource = (kind) => [token(kind), tokenName(kind)];
  const person = (seat) => seatName(table, seat);
  const questions = {
    beast: [tr("Which beast?"), component],
    target: [tr("Which player?"), person],
    payer: [tr("Who pays?"), person],
    token: [tr("With which token?"), resource],
    take: [tr("What do you take?"), resource],
    give: [tr("What do you give?"), resource],
    number: [tr("How many steps?"), String],
    square: [
      tr("From where?"),
      (number) => [
        token(view.frieze.find((space) => space.square === number).color),
        component(view.squares[number].name),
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
    const cancel = button(tr("Cancel"), () => (delete picked.spell, redraw()));
    return {
      prompt: tr("Tap a square for {spell}.", { spell: component(picked.spell) }),
      actions: [cancel],
    };
  }
  const together = view.level === "certified";
  const primary = { kind: "primary" };
  const [capture] = offered("capture");
  const actions = [
    offer(
      context,
      view.paying
        ? tr("Pay the rest")
        : offered("capture").length === 1
          ? tr("Capture the {beast}", { beast: component(capture.beast) })
          : tr("Capture"),
      offered("capture"),
      { kind: "gold" },
    ),
    offer(context, view.paying ? tr("Pay a token") : tr("Choose tokens"), offered("pay")),
    offer(context, tr("Let it go"), offered("let_go")),
    offer(
      context,
      together
        ? tr("Roll: {needed_roll}+ clears Salem", { needed_roll: view.needed_roll })
        : tr("Roll the die"),
      offered("roll"),
      { ...primary, icon: "dice" },
    ),
    offer(context, tr("Collect"), offered("collect"), primary),
    offer(context, tr("Lure"), offered("lure")),
    offer(context, tr("Summon"), offered("summon")),
    offer(context, tr("End turn"), offered("end_turn"), view.actions || capture ? {} : primary),
  ];
  return {
    prompt: [prompt(context), purse(view)],
    actions,
  };
}

function prompt({ view, offered }) {
  if (view.paying)
    return trn(
      "{count} token still to pay for the {beast}.",
      "{count} tokens still to pay for the {beast}.",
      view.paying.left,
      { beast: component(view.paying.beast) },
    );
  const castable = offered("cast").length > 0;
  switch (view.phase) {
    case "acting":
      return [
        trn("{count} action left.", "{count} actions left.", view.actions),
        offered("step").length > 0 && tr("Tap a square to move."),
      ]
        .filter(Boolean)
        .join(" ");
    case "moving":
      return trn(
        "{count} step: tap where you land.",
        "{count} steps: tap where you land.",
        view.steps_left,
      );
    case "found": {
      const found = view.beasts.find(({ name }) => name === offered("capture")[0]?.beast);
      return (
        found &&
        trNodes("The {beast} costs {tokens}", {
          beast: component(found.name),
          tokens: tokens(found.cost),
        })
      );
    }
    case "before":
      return castable ? tr("Roll, or cast a spell first.") : tr("Your turn.");
    default:
      return castable ? tr("Cast a spell, or end your turn.") : tr("Your move is done.");
  }
}

function spells(context) {
  const { view, offered, picked, redraw } = context;
  function card({ name, text }) {
    const casts = offered("cast").filter((move) => move.spell === name);
    const properties = {
      kind: "primary",
      "aria-label": tr("Cast {spell}", { spell: component(name) }),
    };
    function aim() {
      picked.spell = name;
      redraw();
      bringIntoView(document.querySelector(".city-board"));
    }
    const action = casts.some((move) => "square" in move)
      ? button(tr("Cast"), aim, properties)
      : offer(context, tr("Cast"), casts, properties);
    return h("article.city-card", h("div.grow", h("h3", component(name)), text), action);
  }
  const allowance =
    view.active === view.seat &&
    h("span.muted.small", tr("{number} more this turn", { number: view.spells_left }));
  return [heading(tr("Your spells"), allowance), h("div.stack.tight", view.hand.map(card))];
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
  const danger = tr("Salem frieze: {salem_frieze} of {losing_token}", {
    salem_frieze: view.salem_frieze,
    losing_token: view.losing_token,
  });
  return h(
    "section.city-friezes",
    h("span", tr("On offer")),
    h(
      "ol",
      { "aria-label": tr("Location frieze: the square that offers each resource") },
      view.frieze.map(space),
    ),
    h(
      "span",
      tr("Salem {salem_frieze}/{losing_token}", {
        salem_frieze: view.salem_frieze,
        losing_token: view.losing_token,
      }),
    ),
    h("div", { role: "img", "aria-label": danger }, salem),
  );
}

function cardsInPlay({ salemers, last_event: event }) {
  const card = (kind, title, { name, text }) =>
    h("article.city-card", { class: kind }, h("div.grow", h("h2", title(component(name))), text));
  return h(
    "div.stack.tight",
    event && card("event", (name) => tr("Last event: {name}", { name }), event),
    salemers.map((one) => card("salemer", (name) => tr("Salemer: {name}", { name }), one)),
  );
}

function player({ view, table }, seat) {
  const one = view.players[seat];
  const holdings = [
    Object.values(one.tokens).some(Boolean) && tokens(one.tokens),
    one.beasts?.map((name) => h("span.badge.gold", component(name))),
    view.level === "apprentice" &&
      h("span.badge", trn("{count} spell", "{count} spells", one.spells)),
    one.slowed > 0 && h("span.badge.bad", tr("slowed")),
    one.warded && h("span.badge.good", tr("warded")),
  ];
  return h(
    "section.panel.game-player",
    { class: seat === view.active ? "active" : null },
    h(
      "header",
      seatName(table, seat),
      h("span.badge", component(one.character)),
      one.beasts && h("strong.num", `${one.beasts.length}/${view.goal}`),
    ),
    one.power &&
      h(
        "p.muted.small",
        `${trn("{count} action", "{count} actions", one.actions)}. ${one.power.text}`,
      ),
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
      h(
        "span.grow",
        h("strong", component(beast.name)),
        lair > 0 &&
          h("span.muted", " ", tr("on {square}", { square: lair }).replaceAll(" ", "\u00a0")),
      ),
      caught
        ? [tr("caught"), beast.caught_by != null && marker(beast.caught_by)]
        : tokens(beast.cost),
    );
  }
  const change = view.surcharge
    ? tr("Each costs {surcharge} more, of any color.", { surcharge: view.surcharge })
    : view.discount
      ? tr("The next costs {discount} less.", { discount: view.discount })
      : null;
  return h(
    "section.panel.city-beasts",
    heading(tr("Beasts and their prices")),
    h("ul", view.beasts.map(row)),
    change && h("p.small", change),
  );
}
