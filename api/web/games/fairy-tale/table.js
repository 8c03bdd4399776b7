// The table of Fairy Tale: the cards to choose from, and everyone's played cards.

import { button } from "../../components/controls.js";
import { sheet } from "../../components/dialog.js";
import { capitalized, h, plural } from "../../lib/dom.js";
import { heading, marker, narrow, seatName } from "../pieces.js";
import { scoreLines, smallCard, wholeCard } from "./cards.js";

export { howToPlay } from "./how-to-play.js";

export const hasSecrets = () => true;

export function draw(context) {
  const { view, table } = context;
  const seats = [...view.players.keys()];
  const order = [...seats.slice(view.seat ?? 0), ...seats.slice(0, view.seat ?? 0)];
  const round = h("span.badge", `Round ${view.round} of 4, passing ${view.direction}`);
  if (table.result) {
    const ranked = seats.sort((a, b) => table.result.scores[b] - table.result.scores[a]);
    return {
      standings: teamTotals(context, ranked),
      main: ranked.map((seat) => finalScore(context, seat)),
      side: order.map((seat) => player(context, seat)),
    };
  }
  if (view.phase === "swap" && context.offered("swap").length) return swapping(context, order);
  const side = order.map((seat) => player(context, seat));
  if (!view.you) return { main: h("div.row", round), side };
  return { side, inView: "button.tale-card", ...choosing(context, round) };
}

function choosing({ view, offered, picked, redraw, play }, round) {
  const { phase, you } = view;
  const moves = offered(phase);
  const flipping = ["open", "close"].includes(phase) && moves.length > 0;
  const names = flipping
    ? [...new Set(moves.map((move) => move.card))]
    : phase === "pick"
      ? you.hand
      : you.picks;
  const title = flipping
    ? `Cards you can ${phase}`
    : phase === "pick"
      ? "In your hand"
      : "Your picks";
  function choose(index) {
    picked.card = index;
    redraw();
  }
  const cards = names.map((name, index) =>
    wholeCard(
      view.cards[name],
      moves.length
        ? {
            onclick: () => choose(index),
            "aria-pressed": picked.card === index,
            "data-key": `card${index}`,
          }
        : {},
    ),
  );
  const name = names[picked.card];
  const confirm = async () =>
    play(
      await narrow(
        moves.filter((move) => move.card === name),
        { kind: ["For which ability?", String] },
      ),
    );
  const kept = (phase === "pick" || flipping) && you.picks.length > 0;
  const prompts = {
    pick: `Keep one card. The rest pass ${view.direction}.`,
    play: `Play one card: ${plural(you.picks.length - 2, "reveal")} left this round.`,
  };
  return {
    main: [
      heading(title, round),
      h("div.stack.tight", cards),
      you.chosen && h("p.muted.small", `You play ${you.chosen}, face down for now.`),
      kept && [
        heading("Your picks"),
        h(
          "div.tale-tableau",
          you.picks.map((one) => readable(view.cards[one], true)),
        ),
      ],
    ],
    prompt: prompts[phase] ?? `You must ${phase} a card: ${[...new Set(you.duties)].join(" or ")}.`,
    actions: [
      moves.length > 0 &&
        button(`${capitalized(phase)} ${name ?? "a card"}`, confirm, {
          kind: "primary",
          disabled: !name,
        }),
    ],
  };
}

function swapping(context, order) {
  const { view, picked, redraw, play } = context;
  const { partner } = view.players[view.seat];
  const choosable = (seat, field) =>
    player(context, seat, (card, open, position) =>
      smallCard(card, open, {
        "aria-pressed": picked[field] === position,
        "data-key": `${field}${position}`,
        onclick: () => {
          picked[field] = position;
          redraw();
        },
      }),
    );
  const { give, take } = picked;
  const disabled = give === undefined || take === undefined;
  return {
    main: [choosable(view.seat, "give"), choosable(partner, "take")],
    side: order
      .filter((seat) => ![view.seat, partner].includes(seat))
      .map((seat) => player(context, seat)),
    prompt: "Choose a card of yours, and one of your partner's.",
    actions: [
      button("Swap them", () => play({ type: "swap", give, take }), { kind: "primary", disabled }),
    ],
  };
}

function readable(card, open) {
  return smallCard(card, open, { onclick: () => sheet(card.name, () => wholeCard(card)) });
}

function player({ view, table }, seat, show = readable) {
  const { tableau, score, partner, name } = view.players[seat];
  const explain = () =>
    void sheet(`${name}: ${plural(score.total, "point")}`, () => scoreLines(score));
  return h(
    "section.panel.game-player",
    { class: seat === view.seat ? "active" : null },
    h(
      "header",
      seatName(table, seat),
      partner !== null &&
        h(
          "span.badge",
          "with ",
          marker(partner),
          h("span.visually-hidden", table.seats[partner].name),
        ),
      tableau.length > 0
        ? button(plural(score.total, "point"), explain, { kind: "quiet" })
        : h("span.muted.small", "No cards yet"),
    ),
    tableau.length > 0 &&
      h(
        "div.tale-tableau",
        tableau.map(({ card, open }, position) => show(view.cards[card], open, position)),
      ),
  );
}

/** Both partnerships' sums, since the summary names only the winners. */
function teamTotals({ view, table }, seats) {
  const { scores } = table.result;
  return seats
    .filter((seat) => view.players[seat].partner > seat)
    .map((seat) => [seat, view.players[seat].partner])
    .map((team) => [team.map((seat) => table.seats[seat].name), scores[team[0]] + scores[team[1]]])
    .sort(([, one], [, other]) => other - one)
    .map(([names, total]) => `${names.join(" and ")}: ${plural(total, "point")}`);
}

function finalScore({ view, table }, seat) {
  const { score } = view.players[seat];
  return h(
    "details.panel.tale-final",
    { open: seat === view.seat },
    h("summary", seatName(table, seat), h("strong.num", plural(score.total, "point"))),
    scoreLines(score),
  );
}
