// What a race's panels are given. Nothing here runs.

/**
 * @typedef {object} Meeple
 * @property {number} number
 * @property {string} name
 * @property {boolean} rider
 * @property {number} space
 * @property {number} points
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
 * @property {boolean} own_cards
 * @property {number} race
 * @property {number} races
 * @property {number} round
 * @property {{palace: number}} track
 * @property {Meeple[]} meeples
 * @property {Offer[]} offers
 * @property {number[][]} finishes For each race, the meeples that arrived, in order.
 * @property {(number | null)[]} ranking
 */

/**
 * @typedef {object} Race
 * @property {RaceView} view
 * @property {{result: {summary: string}}} table
 * @property {{id: string, back?: string, deck?: string}} saved
 * @property {{name: string}} carpet
 * @property {Meeple[]} people
 * @property {AbortSignal} signal Aborts when the panel is replaced.
 * @property {(move: object, seat?: number) => Promise<void>} move
 * @property {(centers: number[][]) => Promise<(number | null)[]>} whoseFolds
 * @property {() => void} beginRace
 */

export {};
