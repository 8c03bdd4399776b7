// How far down each screen was scrolled, so that Back and a reload return to the same place.

const KEY = "magicfold.1.places";
const MOST_KEPT = 50;

/** @returns {[string, number][]} */
function places() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {string} address @param {number} top */
export function keepPlace(address, top) {
  const others = places().filter(([other]) => other !== address);
  try {
    sessionStorage.setItem(KEY, JSON.stringify([[address, top], ...others].slice(0, MOST_KEPT)));
  } catch {
    // Without storage, every screen opens at its top.
  }
}

/** @param {string} address */
export function returnToPlace(address) {
  const top = new Map(places()).get(address);
  if (!top || scrollY !== 0) return;
  scrollTo(0, top);
  // A heading may wrap otherwise once its font has come, and the browser then moves along with it.
  if (document.fonts.status !== "loading") return;
  const shown = location.hash;
  void document.fonts.ready.then(() => location.hash === shown && scrollTo(0, top));
}
