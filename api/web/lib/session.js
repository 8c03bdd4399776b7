// Who this device is to the server.

import { api } from "./api.js";

/** Tell the frame that this device has joined or left. */
export function sessionChanged() {
  dispatchEvent(new Event("sessionchange"));
}

/** Whether this device may store carpets and decks on the laptop. */
export async function isOrganizer() {
  return (await api.get("/v1/session")).role === "organizer";
}
