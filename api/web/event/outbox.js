// A judge's entries are kept on the phone until the laptop has them. Each carries its own key,
// so one that is sent twice counts once.

import { api, form, timeout } from "../lib/api.js";
import { tr } from "../lib/words.js";

const RETRY_MILLISECONDS = 3000;
// A phone that has walked out of range does not fail a request; it only never answers.
const PATIENCE_MILLISECONDS = { entry: 8000, photo: 45_000, storage: 3000 };

export const outboxNews = new EventTarget();
const waiters = new Map();
// The entry in the log that each delivered item became, and the keys of items that are not stored.
const entries = new Map();
const onlyInMemory = new Set();
let database;
let items = [];
let flushing = false;
let retry;

export function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** What has not reached the laptop, oldest first. An item with a `refusal` will not be sent again. */
export function unsent() {
  return items.filter((item) => !waiters.has(item.key));
}

/** Whether all that waits would outlive this page. */
export function isStored() {
  return !items.some((item) => onlyInMemory.has(item.key));
}

/** What to tell a judge whose entry could not be sent. */
export function keptNote() {
  return isStored()
    ? tr("Kept on this phone until the laptop answers.")
    : tr(
        "Not sent, and this phone cannot store it. Keep this page open until the laptop " +
          "answers.",
      );
}

export function entryOf(key) {
  return entries.get(key);
}

/**
 * Send `body` as JSON, or `fields` and `photo` as a form. Resolves to the server's answer, or to
 * null when the entry is kept for later. `text` and `about` say what it is, for the page.
 * A result that `corrects` an earlier item, by its key, replaces the report that it becomes.
 */
export async function send({ photo, ...request }) {
  await loaded;
  // Safari cannot store a Blob in a private tab, but it can store the bytes.
  const item = { ...request, key: newKey(), made: Date.now(), photo: await photo?.arrayBuffer() };
  await keep(item);
  const answer = new Promise((resolve, reject) => waiters.set(item.key, { resolve, reject }));
  items.push(item);
  flush();
  return answer;
}

export async function discard(item) {
  items = items.filter((other) => other !== item);
  onlyInMemory.delete(item.key);
  await stored((store) => store.delete(item.key)).catch(() => null);
  outboxNews.dispatchEvent(new Event("change"));
}

export async function flush() {
  if (flushing) return;
  flushing = true;
  clearTimeout(retry);
  let item;
  while ((item = items.find((one) => !one.refusal)) && (await deliver(item)));
  flushing = false;
  for (const { resolve } of waiters.values()) resolve(null);
  waiters.clear();
  if (item) retry = setTimeout(flush, RETRY_MILLISECONDS);
  outboxNews.dispatchEvent(new Event("change"));
}

/** Returns false where the item must wait, and with it all that came after it. */
async function deliver(item) {
  if (aim(item) || onlyInMemory.has(item.key)) await keep(item);
  const photo = item.photo && new Blob([item.photo]);
  const signal = timeout(PATIENCE_MILLISECONDS[photo ? "photo" : "entry"]);
  const options = { signal, headers: { "Idempotency-Key": item.key } };
  let answer, refusal;
  try {
    answer = await api.post(item.path, item.body ?? form({ ...item.fields, photo }), options);
  } catch (error) {
    item.delay = error.status ? error.message : null;
    if (!isFinal(error)) return false;
    refusal = error;
  }
  const waiter = waiters.get(item.key);
  if (refusal && !waiter) {
    // Nobody is looking now, so the entry stays until somebody has read why it was refused.
    item.refusal = refusal.message;
    await keep(item);
    return true;
  }
  entries.set(item.key, answer?.entry);
  for (const later of items) if (aim(later)) await keep(later);
  await discard(item);
  waiters.delete(item.key);
  if (refusal) waiter.reject(refusal);
  else if (waiter) waiter.resolve(answer);
  else outboxNews.dispatchEvent(new CustomEvent("delivered", { detail: { item, answer } }));
  return true;
}

// A revoked link, a busy server and a full disk all pass; the entry is good and must not be lost.
function isFinal({ status }) {
  return status === 500 || (status >= 400 && status < 500 && ![401, 408, 429].includes(status));
}

// The earlier result may have arrived although its answer was lost, so it is always sent first.
function aim(item) {
  const entry = entries.get(item.corrects);
  if (!entry || item.body.replaces.includes(entry)) return false;
  item.body.replaces = [...item.body.replaces, entry];
  return true;
}

/** Where the browser refuses storage, items last as long as the page, which warns before closing. */
function keep(item) {
  return stored((store) => store.put(item)).then(
    () => onlyInMemory.delete(item.key),
    () => onlyInMemory.add(item.key),
  );
}

function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("magicfold-outbox", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("items", { keyPath: "key" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
    setTimeout(
      () => reject(new Error(tr("The storage does not open."))),
      PATIENCE_MILLISECONDS.storage,
    );
  });
}

/** Safari closes the database of a tab in the background, so a failure opens it anew, once. */
function stored(change) {
  async function attempt() {
    const opened = await (database ??= openDatabase());
    return new Promise((resolve, reject) => {
      const transaction = opened.transaction("items", "readwrite");
      const request = change(transaction.objectStore("items"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
  return attempt().catch(() => {
    database?.then((opened) => opened.close()).catch(() => null);
    database = undefined;
    return attempt();
  });
}

const loaded = stored((store) => store.getAll())
  .catch(() => [])
  .then((found) => {
    items = found.sort((first, second) => first.made - second.made);
    flush();
  });

addEventListener("online", flush);
addEventListener("beforeunload", (event) => {
  if (items.some((item) => !item.refusal)) event.preventDefault();
});
