// A judge's entries are kept on the phone until the laptop has them. Each carries its own key,
// so one that is sent twice counts once.

import { api, form } from "../lib/api.js";

const RETRY_MILLISECONDS = 3000;
// A phone that has walked out of range does not fail a request; it only never answers.
const PATIENCE_MILLISECONDS = { entry: 8000, photo: 45_000 };

export const outboxNews = new EventTarget();
const database = openDatabase();
const waiters = new Map();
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

/**
 * Send `body` as JSON, or `fields` and `photo` as a form. Resolves to the server's answer, or to
 * null when the entry is kept for later. `text` and `about` say what it is, for the page.
 */
export async function send({ photo, ...request }) {
  await loaded;
  // Safari cannot store a Blob in a private tab, but it can store the bytes.
  const item = { ...request, key: newKey(), made: Date.now(), photo: await photo?.arrayBuffer() };
  await stored((store) => store.put(item));
  const answer = new Promise((resolve, reject) => waiters.set(item.key, { resolve, reject }));
  items.push(item);
  flush();
  return answer;
}

export async function discard(item) {
  items = items.filter((other) => other !== item);
  await stored((store) => store.delete(item.key));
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
  const photo = item.photo && new Blob([item.photo]);
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS[photo ? "photo" : "entry"]);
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
    await stored((store) => store.put(item));
    return true;
  }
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

function openDatabase() {
  return new Promise((resolve) => {
    const opening = indexedDB.open("magicfold-outbox", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("items", { keyPath: "key" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => resolve(null);
  }).catch(() => null);
}

/** Where the browser refuses storage, items last as long as the page, which warns before closing. */
async function stored(change) {
  const opened = await database;
  return new Promise((resolve) => {
    const transaction = opened.transaction("items", "readwrite");
    const request = change(transaction.objectStore("items"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => resolve(null);
  }).catch(() => null);
}

const loaded = stored((store) => store.getAll()).then((found) => {
  items = (found ?? []).sort((first, second) => first.made - second.made);
  flush();
});

addEventListener("online", flush);
addEventListener("beforeunload", (event) => {
  if (items.some((item) => !item.refusal)) event.preventDefault();
});
