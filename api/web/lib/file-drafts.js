// Unsaved work that holds photos or other files. It outlasts a reload, which a phone short of
// memory makes by itself while its camera is open.

const KEEP_MILLISECONDS = 24 * 60 * 60 * 1000;
// Some browsers' databases never answer, and no screen must wait for them.
const PATIENCE_MILLISECONDS = 3000;

/** Without a database, a draft lasts as long as the page.
 * @type {Map<string, {value: unknown, time: number}>} */
const atHand = new Map();

/** @param {(store: IDBObjectStore) => IDBRequest} request @returns {Promise<any>} */
function stored(request) {
  return new Promise((done) => {
    setTimeout(done, PATIENCE_MILLISECONDS);
    const opening = indexedDB.open("magicfold-drafts", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    opening.onerror = opening.onblocked = () => done(undefined);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("drafts", "readwrite");
      const asked = request(transaction.objectStore("drafts"));
      transaction.oncomplete = transaction.onabort = () => done(asked.result);
      opening.result.close();
    };
  }).catch(() => undefined);
}

/**
 * As `draft`, for a value with files in it.
 * @template T
 * @param {string} key
 * @returns {{load: () => Promise<T | null>, save: (value: T) => Promise<void>,
 *   drop: () => Promise<void>}}
 */
export function fileDraft(key, keepMilliseconds = KEEP_MILLISECONDS) {
  /** @param {T | null} value */
  async function save(value) {
    const kept = { value, time: Date.now() };
    atHand.set(key, kept);
    await stored((store) => store.put(kept, key));
  }
  async function load() {
    const kept = atHand.get(key) ?? (await stored((store) => store.get(key)));
    return kept && Date.now() - kept.time < keepMilliseconds ? kept.value : null;
  }
  return { load, save, drop: () => save(null) };
}
