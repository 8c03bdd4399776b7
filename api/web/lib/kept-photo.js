// The photo that waits to be judged. It outlasts enrolling a carpet, and a reload: a phone short
// of memory closes the page while its camera is open.

const KEEP_MILLISECONDS = 60 * 60 * 1000;
// Some browsers' databases never answer, and a verdict must not wait for them.
const PATIENCE_MILLISECONDS = 3000;

let kept;

/** Run one request on the browser's database. Without one, the photo lasts as long as the page. */
function stored(request) {
  return new Promise((done) => {
    setTimeout(done, PATIENCE_MILLISECONDS);
    const opening = indexedDB.open("magicfold-photo", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("photo");
    opening.onerror = opening.onblocked = () => done(undefined);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("photo", "readwrite");
      const asked = request(transaction.objectStore("photo"));
      transaction.oncomplete = transaction.onabort = () => done(asked.result);
      opening.result.close();
    };
  }).catch(() => undefined);
}

export async function keepPhoto(photo) {
  kept = { photo, time: Date.now() };
  await stored((store) => store.put(kept, "waiting"));
}

export async function keptPhoto() {
  kept ??= await stored((store) => store.get("waiting"));
  return kept && Date.now() - kept.time < KEEP_MILLISECONDS ? kept.photo : null;
}

export function dropPhoto() {
  return keepPhoto(null);
}
