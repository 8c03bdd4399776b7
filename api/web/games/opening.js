// Taking up a match that the laptop has just made: a new one, or one from a saved file.

import { button, field, select } from "../components/controls.js";
import { sheet } from "../components/dialog.js";
import { api, form } from "../lib/api.js";
import { go } from "../lib/router.js";
import { tr } from "../lib/words.js";
import { saveMatch } from "./shelf.js";

/** @typedef {{seat: number, name: string, bot: string | null}} Seat */
/** @typedef {{id: string, host_token: string, seats: Seat[], table: any}} CreatedMatch */

export const PLACES = [
  ["here", tr("This device")],
  ["link", tr("Own phone")],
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

/** What the server must know of a new match. @param {(string | null)[]} places As for `hostMatch`. */
export function whoPlaysWhere(places) {
  const strict = places.includes("link");
  const here = [...places.keys()].filter((seat) => places[seat] === "here");
  return { strict, host_seats: strict ? here : [] };
}

/** Go on with the match in a file that "Save" gave. @param {File} file */
export async function openMatchFile(file) {
  /** @param {(string | null)[]} places @returns {Promise<CreatedMatch>} */
  const open = (places) => api.post("/v1/matches/import", form({ file, ...whoPlaysWhere(places) }));
  const made = await open([]);
  if (made.table.game === "magic-fold") {
    const { adoptRace } = await import("../race/saved.js");
    return go(await adoptRace(made));
  }
  const places = await askPlaces(made);
  if (places && !places.includes("link")) return hostMatch(made, places);
  // The file had to be opened to learn who plays. That match was for one device.
  await api.delete(`/v1/matches/${made.id}`, { headers: { "X-Seat-Token": made.host_token } });
  if (places) hostMatch(await open(places), places);
}

/** Resolves to null if the question is closed unanswered. @param {CreatedMatch} made */
async function askPlaces({ seats, table }) {
  const places = seats.map(({ bot }) => bot ?? "here");
  const people = seats.filter(({ bot }) => !bot);
  if (people.length === 1 || table.result) return places;
  /** @param {Seat} person */
  const placeField = ({ seat, name }) =>
    field(
      name,
      select(PLACES, "here", (/** @type {string} */ place) => (places[seat] = place)),
    );
  const goesOn = await sheet(tr("Who plays where?"), (/** @type {(yes: true) => void} */ close) => [
    people.map(placeField),
    button(tr("Go on with the match"), () => close(true), { kind: "primary" }),
  ]);
  return goesOn ? places : null;
}
