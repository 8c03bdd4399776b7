// Taking up a match that the laptop has just made: a new one, or one from a saved file.

import { button, field, select } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { api, form } from "../lib/api.js";
import { go } from "../lib/router.js";
import { saveMatch } from "./shelf.js";

/** @typedef {{seat: number, name: string, bot: string | null}} Seat */
/** @typedef {{id: string, host_token: string, seats: Seat[], table: any}} CreatedMatch */

export const PLACES = [
  ["here", "This device"],
  ["link", "Own phone"],
];

/**
 * Keep the match on this device, and go to its table.
 * @param {CreatedMatch} made
 * @param {string[]} places For each seat that a person plays, one of `PLACES`.
 * @param {{replace?: boolean}} [how]
 */
export function hostMatch(made, places, how) {
  /** @param {string} place */
  const seated = (place) => made.seats.filter(({ seat, bot }) => !bot && places[seat] === place);
  saveMatch({
    id: made.id,
    game: made.table.game,
    token: made.host_token,
    isHost: true,
    local: seated("here").map(({ seat }) => seat),
    invites: seated("link"),
    names: made.seats.map(({ name }) => name),
    status: "just begun",
  });
  go(`#/games/match/${made.id}${seated("link").length ? "?invite" : ""}`, how);
}

/** Go on with the match in a file that "Save" gave. @param {File} file */
export async function openMatchFile(file) {
  // Who will have a phone is not known yet, and strictness takes nothing from the host.
  /** @type {CreatedMatch} */
  const made = await api.post("/v1/matches/import", form({ file, strict: true }));
  if (made.table.game === "magic-fold") {
    const { adoptRace } = await import("../race/saved.js");
    return go(await adoptRace(made));
  }
  const places = made.seats.map(() => "here");
  const people = made.seats.filter(({ bot }) => !bot);
  /** @param {Seat} person */
  const placeField = ({ seat, name }) =>
    field(
      name,
      select(PLACES, "here", (/** @type {string} */ place) => (places[seat] = place)),
    );
  if (people.length > 1 && !made.table.result) {
    await sheet("Who plays where?", (/** @type {() => void} */ close) => [
      people.map(placeField),
      button("Go on with the match", () => close(), { kind: "primary" }),
    ]);
  }
  hostMatch(made, places);
}
