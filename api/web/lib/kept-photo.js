// The photo that waits to be judged. It outlasts enrolling a carpet, and a reload: a phone short
// of memory closes the page while its camera is open.

import { fileDraft } from "./file-drafts.js";

const KEEP_MILLISECONDS = 60 * 60 * 1000;
// A card that was chosen ahead of its photo is soon forgotten.
const CLAIM_ALONE_MILLISECONDS = 5 * 60 * 1000;
const NO_CLAIM = { card: "", djinn: null };

const kept = fileDraft("fold", KEEP_MILLISECONDS);
export const keptTable = fileDraft("table", KEEP_MILLISECONDS);

/** A new fold, of which nothing is said yet. */
export function keepPhoto(photo) {
  return kept.save({ photo, claim: NO_CLAIM, time: Date.now() });
}

/** A claim is kept with its attempts, so that it never judges another fold's. */
export function keepFold({ attempts, claim, carpet }) {
  return kept.save({ photo: attempts.at(-1)?.photo, attempts, claim, carpet, time: Date.now() });
}

export async function keptPhoto() {
  return (await kept.load())?.photo ?? null;
}

/** `{photo, claim}`, and the `attempts` so far with the fingerprint of their `carpet`. */
export async function keptFold() {
  const fold = await kept.load();
  const stands = fold?.photo || Date.now() - fold?.time < CLAIM_ALONE_MILLISECONDS;
  return stands ? fold : { claim: NO_CLAIM };
}

export function dropPhoto() {
  return kept.drop();
}
