// The decks at hand for a carpet.

import { api } from "./api.js";

export const STANDARD_DECK = "The standard deck";

async function savedDeckNames(carpet) {
  return (await api.get("/v1/decks", { carpet: carpet.name })).decks.map((deck) => deck.name);
}

/** A saved deck, or with no name the standard one: the deck that the kit prints. */
export async function loadDeck(carpet, name) {
  if (name) return api.get("/v1/deck", { carpet: carpet.name, name });
  return { ...(await api.post("/v1/cards", { carpet: carpet.name })), name: STANDARD_DECK };
}

/** Every saved deck, and then the standard one. */
export async function allDecks(carpet) {
  const names = [...(await savedDeckNames(carpet)), null];
  return Promise.all(names.map((name) => loadDeck(carpet, name)));
}

/** Choices for a `select`, whose value is a saved deck's name, or "" for the standard deck. */
export async function deckOptions(carpet) {
  return [["", STANDARD_DECK], ...(await savedDeckNames(carpet)).map((name) => [name, name])];
}
