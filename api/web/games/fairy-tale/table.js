// The table of Fairy Tale: the cards to choose from, and everyone's played cards.

import { button } from "../../components/controls.js";
import { sheet } from "../../components/dialog.js";
import { capitalized, h } from "../../lib/dom.js";
import { component, listed, tr, trNodes, trc, trn } from "../../lib/words.js";
import { heading, marker, narrow, seatName } from "../pieces.js";
import { scoreLines, smallCard, wholeCard } from "./cards.js";

export { howToPlay } from "./how-to-play.js";

const ROUNDS = 4;
const FLIPPABLE = { open: tr("Cards you can open"), close: tr("Cards you can close") };
const UNCHOSEN = {
  pick: tr("Pick a card"),
  play: tr("Play a card"),
  open: tr("Open a card"),
  close: tr("Close a card"),
};
const CHOSEN = {
  pick: (card) => tr("Pick {card}", { card }),
  play: (card) => tr("Play {card}", { card }),
  open: (card) => tr("Open {card}", { card }),
  close: (card) => tr("Close {card}", { card }),
};

const kindName = (kind) => (kind === "any" ? trc("kind of card", "any") : component(kind));

export const hasSecrets = () => true;

export function draw(context) {
  const { view, table } = context;
  const seats = [...view.players.keys()];
  const order = [...seats.slice(view.seat ?? 0), ...seats.slice(0, view.seat ?? 0)];
  const round = h(
    "span.badge",
    view.direction === "left"
      ? tr("Round {round} of {rounds}, passing left", { round: view.round, rounds: ROUNDS })
      : tr("Round {round} of {rounds}, passing right", { round: view.round, rounds: ROUNDS }),
  );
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
    ? FLIPPABLE[phase]
    : phase === "pick"
      ? tr("In your hand")
      : tr("Your picks");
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
        { kind: [tr("For which ability?"), kindName] },
      ),
    );
  const kept = (phase === "pick" || flipping) && you.picks.length > 0;
  const kinds = you.duties.length ? listed([...new Set(you.duties)].map(kindName), "or") : "";
  const prompts = {
    open: tr("You must open a card: {kinds}.", { kinds }),
    close: tr("You must close a card: {kinds}.", { kinds }),
    pick:
      view.direction === "left"
        ? tr("Keep one card. The rest pass left.")
        : tr("Keep one card. The rest pass right."),
    play: trn(
      "Play one card: {count} reveal left this round.",
      "Play one card: {count} reveals left this round.",
      you.picks.length - 2,
    ),
  };
  return {
    main: [
      heading(title, round),
      h("div.stack.tight", cards),
      you.chosen &&
        h(
          "p.muted.small",
          tr("You play {card}, face down for now.", { card: component(you.chosen) }),
        ),
      kept && [
        heading(tr("Your picks")),
        h(
          "div.tale-tableau",
          you.picks.map((one) => readable(view.cards[one], true)),
        ),
      ],
    ],
    prompt: prompts[phase] ?? tr("Wait for the others."),
    actions: [
      moves.length > 0 &&
        button(name ? CHOSEN[phase](component(name)) : UNCHOSEN[phase], confirm, {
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
    prompt: tr("Choose a card of yours, and one of your partner's."),
    actions: [
      button(tr("Swap them"), () => play({ type: "swap", give, take }), {
        kind: "primary",
        disabled,
      }),
    ],
  };
}

function readable(card, open) {
  return smallCard(card, open, {
    onclick: () => sheet(component(card.name), () => wholeCard(card)),
  });
}

function player({ view, table }, seat, show = readable) {
  const { tableau, score, partner, name } = view.players[seat];
  const explain = () =>
    void sheet(`${name}: ${trn("{count} point", "{count} points", score.total)}`, () =>
      scoreLines(score),
    );
  return h(
    "section.panel.game-player",
    { class: seat === view.seat ? "active" : null },
    h(
      "header",
      seatName(table, seat),
      partner !== null &&
        h(
          "span.badge",
          trNodes("with {partner}", {
            partner: h(
              "span",
              marker(partner),
              h("span.visually-hidden", table.seats[partner].name),
            ),
          }),
        ),
      tableau.length > 0
        ? button(trn("{count} point", "{count} points", score.total), explain, { kind: "quiet" })
        : h("span.muted.small", tr("No cards yet")),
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
    .map(([names, total]) => `${listed(names)}: ${trn("{count} point", "{count} points", total)}`);
}

function finalScore({ view, table }, seat) {
  const { score } = view.players[seat];
  return h(
    "details.panel.tale-final",
    { open: seat === view.seat },
    h(
      "summary",
      seatName(table, seat),
      h("strong.num", trn("{count} point", "{count} points", score.total)),
    ),
    scoreLines(score),
  );
}
