// The decks at hand for a carpet.

import { api, withQuery } from "./api.js";
import { tr } from "./words.js";

export const STANDARD_DECK = tr("magicfold's generated deck");

/** The deck in use comes first. */
async function savedDeckNames(carpet) {
  const { decks, in_use } = await api.get("/v1/decks", { carpet: carpet.name });
  const others = decks.map((deck) => deck.name).filter((name) => name !== in_use);
  return in_use ? [in_use, ...others] : others;
}

/** The name of the saved deck by which cards are known in a photo, or null. */
export async function deckInUse(carpet) {
  return (await api.get("/v1/decks", { carpet: carpet.name })).in_use;
}

/** Whether a deck with cards in it is in use. */
export async function knowsCards(carpet) {
  const { decks, in_use } = await api.get("/v1/decks", { carpet: carpet.name });
  return decks.some(({ name, cards }) => name === in_use && cards > 0);
}

export function cardPhotoAddress(picture) {
  return withQuery("/v1/deck/picture", { picture });
}

/** A saved deck, or with no name the generated one: the deck that the kit prints. */
export async function loadDeck(carpet, name) {
  if (name) return api.get("/v1/deck", { carpet: carpet.name, name });
  return { ...(await api.post("/v1/cards", { carpet: carpet.name })), name: STANDARD_DECK };
}

/** Every saved deck, and then the generated one. */
export async function allDecks(carpet) {
  const names = [...(await savedDeckNames(carpet)), null];
  return Promise.all(names.map((name) => loadDeck(carpet, name)));
}

/** Choices for a `select`, whose value is a saved deck's name, or "" for the generated deck. */
export async function deckOptions(carpet) {
  return [["", STANDARD_DECK], ...(await savedDeckNames(carpet)).map((name) => [name, name])];
}
