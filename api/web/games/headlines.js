// What a player must not miss, such as a curse on them. Bots' turns push it out of the news, so
// it stays beside the buttons until that player has moved.

import { h } from "../lib/dom.js";
import { draft } from "../lib/drafts.js";

/** Something that holds now, and whom it concerns.
 * @typedef {{seats: number[], kind: "good" | "bad", text: string}} Headline */

export class Headlines {
  /** @type {Headline[]} */
  #standing = [];
  /** @type {string[]} */
  #seen;
  /** @type {ReturnType<typeof draft<string[]>>} */
  #kept;

  /** @param {string} matchId */
  constructor(matchId) {
    this.#kept = draft(`headlines.${matchId}`);
    this.#seen = this.#kept.load() ?? [];
  }

  /** Those of `standing` that `seats` have yet to see.
   * @param {Headline[]} standing @param {number[]} seats */
  show(standing, seats) {
    this.#standing = standing;
    // What has ended is forgotten, so that it is news if it comes again.
    this.#seen = this.#seen.filter((text) => standing.some((one) => one.text === text));
    return standing
      .filter((one) => !this.#seen.includes(one.text))
      .filter((one) => one.seats.some((seat) => seats.includes(seat)))
      .map(({ kind, text }) => h("div.game-headline", { class: kind, role: "status" }, text));
  }

  /** @param {number} seat */
  seenBy(seat) {
    const theirs = this.#standing.filter(({ seats }) => seats.includes(seat));
    this.#seen = [...new Set([...this.#seen, ...theirs.map(({ text }) => text)])];
    this.#kept.save(this.#seen);
  }
}
