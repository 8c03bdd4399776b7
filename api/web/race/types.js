// What a race's panels are given. Nothing here runs.

/**
 * @typedef {object} Meeple
 * @property {number} number
 * @property {string} name
 * @property {boolean} rider
 * @property {number} space
 * @property {number} djinn
 * @property {boolean} no_djinn
 * @property {number} points
 * @property {number | null} place Among those at the palace.
 * @property {number | null} token
 */

/**
 * @typedef {object} Offer
 * @property {number} token
 * @property {string | null} card
 * @property {number | null} claimed_by
 */

/**
 * @typedef {object} RaceView
 * @property {string} phase
 * @property {boolean} own_cards
 * @property {number} race
 * @property {number} races
 * @property {number} round
 * @property {{palace: number} | null} track Null where no places are kept.
 * @property {number | null} bitten The meeple whose cobra is asked for.
 * @property {(string | null)[]} tie_breaks
 * @property {Meeple[]} meeples
 * @property {Offer[]} offers
 * @property {number[][]} finishes For each race, the meeples that arrived, in order.
 * @property {(number | null)[]} ranking
 */

/**
 * @typedef {object} Race
 * @property {RaceView} view
 * @property {{result: {summary: string},
 *   moves: {seat: number, label: string, move: {type: string}}[]}} table
 * @property {{id: string, back?: string, deck?: string}} saved
 * @property {{name: string, fingerprint: string}} carpet
 * @property {Meeple[]} people
 * @property {AbortSignal} signal Aborts when the panel is replaced.
 * @property {(move: object, seat?: number) => Promise<void>} move
 * @property {(move: object) => Promise<void>} note A move after which the panel stays as it is.
 * @property {() => number} nextRound The round that a new photo of the table is of.
 * @property {() => void} redraw
 * @property {() => void} beginRace
 */

export {};
