// The shapes of an event's JSON, and of what its screens are given. Types only.

/**
 * @typedef {{entry: number, why: string, author: string, role: string, time: string}} Statement
 * @typedef {{id: number, name: string, label: string, playing: boolean, division: string,
 *   club: string, disqualified: boolean}} Player
 * @typedef {{number: number, stand: number, label: string, players: number[], status: string,
 *   division: string, reports: {id: number}[]}} Table
 * @typedef {{card: string, clouds: number, djinn: number}} DealtCard
 * @typedef {{carpet: number, races: number, hands: number, started: boolean, race: number,
 *   hand: number, cards: DealtCard[]}} Deal
 * @typedef {{number: number, name: string, tables: Table[], deal: Deal | null}} Round
 * @typedef {{id: number, round: number, table: number | null, player: number,
 *   ruling: number | null, outcome: "open" | "upheld" | "rejected", filed: Statement,
 *   decided: Statement | null}} Appeal
 * @typedef {{player: number, penalty: "warning" | "points" | "disqualification", points: number,
 *   given: Statement}} Penalty
 * @typedef {{entry: number, milliseconds: number | null, photo: boolean}} Attempt
 * @typedef {{rank: number, player: number, division: string, milliseconds: number,
 *   attempts: (Attempt | null)[]}} TrialLine
 * @typedef {{carpet: number, card_count: number, limit_seconds: number, seeds_round_1: boolean,
 *   closed: boolean, leaderboard: TrialLine[]}} Trial
 * @typedef {{round: number, table: number, text: string}} Blocker
 */

/**
 * @typedef {object} EventView
 * @property {string} id
 * @property {string} name
 * @property {"registration" | "playing" | "between_rounds" | "pending" | "over"} stage
 * @property {Player[]} players
 * @property {Round[]} rounds
 * @property {string[]} divisions
 * @property {string[]} deck
 * @property {{id: number, name: string}[]} carpets
 * @property {Blocker[]} blockers
 * @property {string[]} cautions
 * @property {boolean} points_uneven
 * @property {Record<string, number[]>} balanced_points
 * @property {string | null} deal_deck
 * @property {number} deal_from
 * @property {Appeal[]} appeals
 * @property {Penalty[]} penalties
 * @property {Trial | null} trial
 */

/**
 * @typedef {object} Feed
 * @property {EventView} event
 * @property {string} path
 * @property {string} address
 * @property {boolean} isOrganizer
 * @property {boolean} isJudge
 * @property {(table?: Table) => boolean} mayJudge
 * @property {(player: number) => string} name
 * @property {(round: number | null, table: number | null) => Table | undefined} table
 * @property {(id?: number) => Promise<{name: string}>} carpet
 * @property {(signal: AbortSignal, draw: () => unknown) => void} watch
 * @property {() => Promise<void>} refresh
 * @property {(path: string, body: unknown, options?: {done?: string, method?: string}) =>
 *   Promise<{entry: number}>} change
 * @property {(text: string, entry: number) => void} offerUndo
 * @property {(entry: number) => Promise<boolean>} undo
 */

/**
 * @typedef {object} Route
 * @property {AbortSignal} signal
 * @property {URLSearchParams} query
 * @property {(title: string, options?: {back?: string}) => void} setTitle
 */

/**
 * What a sheet's content is given to close it with.
 * @template T
 * @typedef {(value?: T) => void} Close
 */

export {};
