// This device's place at a match: whose view it shows, and its moves on the way to the server.

import { api, timeout } from "../lib/api.js";
import { saveMatch } from "./shelf.js";

// A phone out of range gets no refusal, only silence, and later moves wait behind this one.
const PATIENCE_MILLISECONDS = 20_000;

export class Sitting {
  /** The server's last answer. */
  table = null;
  /** The seat that must take the device before its secrets show, or null. */
  handOverTo = null;
  /** How long the log was when this device last moved. */
  readUpTo = 0;
  /** Why `table` may be behind the laptop's, or null. */
  trouble = null;
  #holder = null;
  #work = Promise.resolve();

  /** `rules` is a game's table module, for its `hasSecrets(view)` and `idleMove(table)`. */
  constructor(saved, rules, signal) {
    Object.assign(this, { saved, rules, signal });
    this.path = `/v1/matches/${encodeURIComponent(saved.id)}`;
    if (saved.local.length === 1) this.#holder = saved.local[0];
  }

  get options() {
    const signal = timeout(PATIENCE_MILLISECONDS, this.signal);
    return { headers: { "X-Seat-Token": this.saved.token }, signal };
  }

  /** Whether anyone can move without this device. */
  get isShared() {
    return this.table.seats.some(({ seat, bot }) => !bot && !this.saved.local.includes(seat));
  }

  async look() {
    try {
      await this.#inTurn(() => this.#get(this.table ? this.table.seat : this.#holder));
      this.trouble = null;
    } catch (error) {
      this.trouble = error.message;
      throw error;
    }
  }

  takeDevice(seat) {
    this.#holder = seat;
    return this.#inTurn(() => this.#get(seat));
  }

  play(move, seat = this.table.seat) {
    const { step, log_length: logLength } = this.table;
    return this.#inTurn(async () => {
      const table = await api.post(`${this.path}/moves`, { move, seat, step }, this.options);
      this.readUpTo = logLength;
      return table;
    });
  }

  undo() {
    return this.#inTurn(async () => {
      let { table } = this;
      // Moves that were made for the player go too, or they would only be made again.
      do {
        table = await api.post(
          `${this.path}/undo`,
          { seat: table.seat, step: table.step },
          this.options,
        );
      } while (table.can_undo && !table.plea && this.#idleMove(table));
      this.readUpTo = table.log_length;
      return table;
    });
  }

  /** Agree to the host's plea, or refuse it. */
  answer(agreed) {
    const { step } = this.table;
    return this.#inTurn(() => api.post(`${this.path}/consent`, { agreed, step }, this.options));
  }

  /** What the strong bot would do in this seat. */
  hint() {
    return api.get(`${this.path}/hint`, { seat: this.table.seat }, this.options);
  }

  async wholeLog() {
    return (await api.get(`${this.path}/log`, { seat: this.table.seat }, this.options)).lines;
  }

  #get(seat) {
    return api.get(this.path, { seat }, this.options);
  }

  // One request at a time, so that a slow answer never replaces a newer one.
  #inTurn(request) {
    const done = this.#work.then(request).then((table) => this.#settle(table));
    this.#work = done.catch(() => {});
    return done;
  }

  // Among people, answering at once would tell them that there was no choice.
  #idleMove(table) {
    const people = table.seats.filter(({ bot }) => !bot);
    return people.length === 1 && table.seat !== null && this.rules.idleMove?.(table);
  }

  async #settle(table) {
    for (let move; (move = this.#idleMove(table));) {
      table = await api.post(
        `${this.path}/moves`,
        { move, seat: table.seat, step: table.step },
        this.options,
      );
    }
    const { local } = this.saved;
    const due = table.to_move.filter((seat) => local.includes(seat));
    // While all at this device have a say, it goes round and so shows nobody's secrets.
    const goesRound = local.length > 1 && this.rules.isForAll?.(table.view);
    if (goesRound) this.#holder = null;
    const stays = goesRound || due.includes(this.#holder);
    const next = stays ? this.#holder : (due[0] ?? this.#holder);
    const mustHandOver = next !== this.#holder && this.rules.hasSecrets(table.view);
    if (!mustHandOver) this.#holder = next;
    const viewer = mustHandOver ? null : this.#holder;
    if (table.seat !== viewer) return this.#settle(await this.#get(viewer));
    this.table = table;
    this.handOverTo = mustHandOver ? next : null;
    saveMatch({
      ...this.saved,
      changed: table.changed,
      status: table.result ? "finished" : due.length ? "your move" : "waiting",
    });
  }
}
