// The three games that are played here, and the matches that this device remembers.

import { recall, remember } from "../lib/store.js";
import { tr } from "../lib/words.js";

const MOST_KEPT = 30;

export const GAMES = new Map(
  Object.entries({
    "fairy-tale": {
      title: "Fairy Tale",
      picture: "story",
      blurb: tr("Draft cards, and play twelve that score together. 2 to 5 players."),
      tool: ["#/games/score", tr("Score a table")],
    },
    voodoo: {
      title: "Voodoo",
      picture: "skull",
      blurb: tr("Roll ingredients, and curse your friends. 3 to 6 players."),
      tool: ["#/games/odds", tr("Odds of a roll")],
    },
    "fantastic-beasts": {
      title: tr("Fantastic Beasts"),
      picture: "beast",
      blurb: tr("Catch beasts in New York, as rivals or as a team. 2 to 6 players."),
    },
  }),
);

/**
 * Newest first, each `{id, game, token, link, isHost, local, invites, names, status, changed}`. `local`
 * holds the seats that play on this device, and `invites` the links for those who play on their own.
 */
export function savedMatches() {
  return recall("matches", []).filter((match) => GAMES.has(match.game));
}

export function saveMatch(match) {
  const others = savedMatches().filter(({ id }) => id !== match.id);
  remember("matches", [match, ...others].slice(0, MOST_KEPT));
}

export function forgetMatch(id) {
  remember(
    "matches",
    savedMatches().filter((match) => match.id !== id),
  );
}
