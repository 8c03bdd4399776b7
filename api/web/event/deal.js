// The shared deal: choosing its deck, starting it, and showing its hands to the hall.

import { button, empty, field, segmented, select } from "../components/controls.js";
import { cardPicture } from "../components/pictures.js";
import { download, withQuery } from "../lib/api.js";
import { deckOptions } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { tr, trNodes, trn } from "../lib/words.js";

/** @import {Deal, Feed, Round, Route} from "./shapes.js" */

/** The organizer's next step in a round's deal. @param {Feed} feed @param {Deal} deal */
export function nextHandButton(feed, { started, race, hand }) {
  // By its number, so that two organizers who tap at once do not skip a hand.
  const show = () => feed.change("/deal/hands", { race, hand: started ? hand + 1 : 0 });
  return button(started ? tr("Show hand {hand}", { hand: hand + 1 }) : tr("Start the deal"), show, {
    kind: started ? undefined : "gold",
    big: !started,
    icon: "cards",
  });
}

/** The four cards that the hall sees, by their tokens. @param {Feed} feed @param {Deal} deal */
export function handView(feed, { carpet, cards }) {
  const element = h("ol.dealt-hand");
  /** @param {object | null} pictures */
  function draw(pictures) {
    const shown = cards.map(({ card, clouds, djinn }, index) =>
      h(
        "li",
        h("span.medal", index + 1),
        pictures ? cardPicture(pictures, card, { clouds, djinn }) : h("span", card),
      ),
    );
    fill(element, shown);
  }
  feed.carpet(carpet).then(draw, () => draw(null));
  return element;
}

/** @param {Deal} deal */
export function handTitle({ races, race, hand }) {
  return races > 1 ? tr("Race {race}, hand {hand}", { race, hand }) : tr("Hand {hand}", { hand });
}

/** @param {Feed} feed @param {Round} round */
export function sheetButton(feed, round) {
  const path = `${feed.path}/deals/${round.number}/sheet`;
  const print = () => download(withQuery(path, { paper: usualPaper() }));
  return button(tr("Stacking sheet"), print, { icon: "print" });
}

/** Choices of deck, each as the fields that name it. @param {Feed} feed
 * @returns {Promise<[object, string][]>} */
export async function deckChoices(feed) {
  /** @type {[string, string][]} */
  const options = await deckOptions(await feed.carpet()).catch(() => []);
  /** @type {[object, string][]} */
  const saved = options.filter(([name]) => name).map(([deck, text]) => [{ deck }, text]);
  return [[{}, tr("The event's deck")], ...saved];
}

/** @param {HTMLElement} root @param {Route} route @param {Feed} feed */
export async function renderDeal(root, route, feed) {
  route.setTitle(tr("The same deal"), { back: feed.address });
  const [now, state] = [h("div.stack"), h("div.stack")];
  const choices = [
    ...(await deckChoices(feed)),
    [{ standard: true }, tr("magicfold's generated deck")],
  ];
  const deck = select(choices, choices[0][0]);
  /** @param {string} method @param {unknown} body @param {(round: number) => string} done */
  async function change(method, body, done) {
    const { entry } = await feed.change("/deal", body, { method });
    feed.offerUndo(done(feed.event.deal_from), entry);
  }
  const share = () =>
    change("put", deck.value, (round) =>
      tr("From round {round}, every table gets the same cards", { round }),
    );
  const stop = () =>
    change("delete", null, (round) =>
      tr("From round {round}, tables shuffle their own", { round }),
    );
  feed.watch(route.signal, () => {
    const { rounds, deal_deck: name, deal_from: first, deck: saved } = feed.event;
    const round = rounds.at(-1);
    fill(
      now,
      round?.deal
        ? roundPanel(feed, round, round.deal)
        : round && name
          ? empty(
              tr("{round} has no shared deal", { round: round.name }),
              tr("The deal starts with round {first}.", { first }),
            )
          : !feed.isOrganizer &&
            empty(tr("No shared deal"), tr("Each table shuffles its own box.")),
    );
    const hint = trn(
      "The event's deck is its {count} saved card. With fewer than 8 it is the deck in " +
        "use, or our generated one.",
      "The event's deck is its {count} saved cards. With fewer than 8 it is the deck in " +
        "use, or our generated one.",
      saved.length,
    );
    fill(
      state,
      name
        ? [
            h(
              "p",
              trNodes("From round {first} on, each round is dealt from: {deck}", {
                first,
                deck: h("strong", name),
              }),
            ),
            button(tr("Let tables shuffle their own"), stop),
          ]
        : [
            field(tr("Deal from"), deck, hint),
            button(tr("Share the deal"), share, { kind: "primary", big: true }),
          ],
    );
  });
  const why = tr(
    "Every table gets the same cards in the same order, and each hand of four is as hard " +
      "as the next. Phones follow it, a sheet tells a table how to stack its box, and the " +
      "projector can show the cards.",
  );
  fill(root, now, feed.isOrganizer && h("section.panel.stack", h("p.muted", why), state));
}

/** @param {Feed} feed @param {Round} round @param {Deal} deal */
function roundPanel(feed, round, deal) {
  /** @param {{race?: number, hand: number}} shown */
  const show = (shown) => feed.change("/deal/hands", { race: deal.race, ...shown });
  const races = Array.from({ length: deal.races }, (_, index) => [
    index + 1,
    tr("Race {number}", { number: index + 1 }),
  ]);
  const waiting = deal.started
    ? tr("No hand is shown.")
    : tr("The cards are hidden until the deal starts.");
  return h(
    "section.panel.stack",
    h("h2", deal.hand ? `${round.name} · ${handTitle(deal)}` : round.name),
    deal.hand ? handView(feed, deal) : h("p.muted", waiting),
    feed.isOrganizer && [
      deal.races > 1 &&
        deal.started &&
        segmented({
          options: races,
          value: deal.race,
          onchange: (/** @type {number} */ race) => show({ race, hand: 0 }),
        }),
      nextHandButton(feed, deal),
      deal.hand > 0 &&
        h(
          "div.actions",
          button(tr("One back"), () => show({ hand: deal.hand - 1 }), { icon: "undo" }),
          button(tr("Start over"), () => show({ hand: 0 })),
        ),
    ],
    (feed.isOrganizer || (feed.isJudge && deal.started)) && sheetButton(feed, round),
  );
}
