// The races that this device runs. The laptop keeps the moves; the key to them is kept here.

import { recall, remember } from "../lib/store.js";
import { tr } from "../lib/words.js";

const MOST_KEPT = 30;

/** Newest first, each `{id, token, carpet, names, time, status}`; an event's has `back`. */
export function savedRaces() {
  return recall("races", []);
}

export function saveRace(race) {
  const others = savedRaces().filter(({ id }) => id !== race.id);
  remember("races", [{ ...race, time: Date.now() }, ...others].slice(0, MOST_KEPT));
}

export function forgetRace(id) {
  remember(
    "races",
    savedRaces().filter((race) => race.id !== id),
  );
}

/** Keep a race that was opened from a file, and give its address. */
export function adoptRace({ id, host_token: token, carpet, seats, table }) {
  if (!table.view.table)
    throw new Error(tr("This race has no real carpets, so it cannot run here."));
  if (!carpet) throw new Error(tr("This race was run on another carpet. Enroll that one first."));
  saveRace({ id, token, carpet, names: seats.map(({ name }) => name), begun: table.view.race });
  return `#/race/${id}`;
}
