// What a deck's screen and the scan of a box share.

import { ask, askText, toast } from "../components/dialog.js";
import { api, withQuery } from "../lib/api.js";
import { cardPhotoAddress } from "../lib/decks.js";
import { h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { tr } from "../lib/words.js";

export const REWARDS = [
  [1, tr("1 and a Djinn")],
  [2, "2"],
  [3, "3"],
];

/** The photo of a real card, by its hash. @param {string} picture @returns {HTMLElement} */
export function cardPhoto(picture) {
  return h("img.card-photo", {
    src: cardPhotoAddress(picture),
    alt: tr("Its photo"),
    loading: "lazy",
  });
}

/**
 * Ask for a name, save the deck under it and open it. No saved deck is replaced unasked.
 * @param {{name: string}} carpet
 * @param {string} proposed
 * @param {object} contents The fields of POST /v1/decks.
 * @param {() => void} onsaved
 */
export async function saveDeckAs(carpet, proposed, contents, onsaved) {
  const name = await askText(tr("Save the deck"), tr("Its name"), {
    value: proposed,
    maxlength: 64,
  });
  if (!name) return;
  try {
    await saveDeck(carpet, { ...contents, name }, onsaved);
  } catch (error) {
    if (/** @type {{code?: string}} */ (error).code !== "already_exists") throw error;
    const options = { yes: tr("Replace it"), danger: true };
    if (
      await ask(
        tr("Replace {name}?", { name }),
        tr("A deck of that name is already saved."),
        options,
      )
    ) {
      await saveDeck(carpet, { ...contents, name, overwrite: true }, onsaved);
    }
  }
}

/** The name, with a number if a saved deck has it. @param {{name: string}} carpet @param {string} name */
export async function freeDeckName(carpet, name) {
  /** @type {{decks: {name: string}[]}} */
  const { decks } = await api.get("/v1/decks", { carpet: carpet.name });
  const taken = new Set(decks.map((deck) => deck.name.toLowerCase()));
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}

/**
 * @param {{name: string}} carpet @param {object} request @param {() => void} onsaved
 * @param {string | null} [then] The address that follows, if not the deck's own.
 */
export async function saveDeck(carpet, request, onsaved, then) {
  const { name, in_use } = await api.post("/v1/decks", { ...request, carpet: carpet.name });
  onsaved();
  go(then ?? withQuery("#/decks/saved", { name }), { replace: true });
  toast(
    in_use
      ? tr("Saved {name}. Its cards now name themselves in photos.", { name })
      : tr("Saved {name}.", { name }),
  );
}
