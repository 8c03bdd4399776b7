// The carpets and the cards that an event judges with.

import { pickCard } from "../components/card-picker.js";
import { fitsCarpet } from "../components/claim.js";
import { button, notice } from "../components/controls.js";
import { ask, sheet } from "../components/dialog.js";
import { cardPicture, facePicture } from "../components/pictures.js";
import { withQuery } from "../lib/api.js";
import { carpetTitle, listCarpets } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { inWords, tr, trn } from "../lib/words.js";

/** The event's saved cards that can be drawn with this carpet's pictures. */
export function cardsOf(feed, carpet) {
  return feed.event.deck.filter((card) => fitsCarpet(carpet, card));
}

export async function renderBox(root, route, feed) {
  route.setTitle(tr("Carpets and cards"), { back: `${feed.address}/more` });
  async function show() {
    const carpets = await Promise.all(feed.event.carpets.map(({ id }) => feed.carpet(id)));
    fill(
      root,
      carpets.map((carpet) => carpetPanel(feed, carpet)),
      !carpets.length && notice("warn", tr("With no carpet, folds can only be judged by eye.")),
      feed.isOrganizer && button(tr("Add a carpet"), () => addCarpet(feed), { icon: "plus" }),
      h(
        "p.muted.small",
        tr(
          "A photo is tried on each carpet until one is known. A card that a judge taps in " +
            "once is offered on every phone.",
        ),
      ),
    );
  }
  feed.addEventListener("change", show, { signal: route.signal });
  await show();
}

function carpetPanel(feed, carpet) {
  const cards = cardsOf(feed, carpet);
  const remove = () =>
    feed.change(`/carpets/${carpet.id}`, null, { method: "delete", done: tr("Carpet removed") });
  async function addCard() {
    const card = await pickCard({ carpet });
    if (card) await feed.change("/cards", { cards: [card], carpet: carpet.id });
  }
  async function removeCard(card) {
    if (!(await ask(tr("Remove this card?"), inWords(card), { yes: tr("Remove"), danger: true })))
      return;
    await feed.change(withQuery("/deck", { card }), null, {
      method: "delete",
      done: tr("Card removed"),
    });
  }
  const card = (text) =>
    feed.isOrganizer
      ? h("button.card-choice", { onclick: () => removeCard(text) }, cardPicture(carpet, text))
      : cardPicture(carpet, text);
  return h(
    "section.panel.stack",
    h(
      "div.row.event-carpet",
      facePicture(carpet, carpet.front),
      h(
        "div.grow",
        h("h3", carpetTitle(carpet)),
        h("p.muted.small", trn("{count} saved card", "{count} saved cards", cards.length)),
      ),
    ),
    cards.length > 0 && h("div.card-grid", cards.map(card)),
    h(
      "div.actions",
      feed.isJudge && button(tr("Add a card"), addCard, { icon: "plus" }),
      feed.isOrganizer && button(tr("Remove carpet"), remove, { kind: "quiet" }),
    ),
  );
}

async function addCarpet(feed) {
  const { carpets } = await listCarpets();
  const name = await sheet(tr("Add a carpet"), (close) => [
    carpets.map((carpet) =>
      button(carpetTitle(carpet), () => close(carpet.name), { icon: "carpet" }),
    ),
    h("a.button.primary", { href: "#/enroll" }, tr("Enroll a new one from a photo")),
  ]);
  if (name) await feed.change("/carpets", { name }, { done: tr("Carpet added") });
}
