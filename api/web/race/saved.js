// The races that this device runs. The laptop keeps the moves; the key to them is kept here.

import { recall, remember } from "../lib/store.js";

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
