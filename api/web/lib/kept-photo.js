// The photo that waits to be judged. It outlasts enrolling a carpet, and a reload: a phone short
// of memory closes the page while its camera is open.

import { fileDraft } from "./file-drafts.js";

const KEEP_MILLISECONDS = 60 * 60 * 1000;
// A card that was chosen ahead of its photo is soon forgotten.
const CLAIM_ALONE_MILLISECONDS = 5 * 60 * 1000;
const NO_CLAIM = { card: "", djinn: 0 };

const kept = fileDraft("fold", KEEP_MILLISECONDS);
export const keptTable = fileDraft("table", KEEP_MILLISECONDS);

/** A claim is kept with its photo, so that it never judges another fold's. */
export function keepPhoto(photo, claim = NO_CLAIM) {
  return kept.save({ photo, claim, time: Date.now() });
}

export async function keptPhoto() {
  return (await kept.load())?.photo ?? null;
}

export async function keptClaim() {
  const { photo, claim, time } = (await kept.load()) ?? {};
  return photo || Date.now() - time < CLAIM_ALONE_MILLISECONDS ? claim : NO_CLAIM;
}

export function dropPhoto() {
  return kept.drop();
}
