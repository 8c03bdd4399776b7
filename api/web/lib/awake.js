// A phone that lies on the table while everybody folds must not go dark.

/** Keep the screen on until `signal` aborts, where the browser allows it. */
export function keepAwake(signal) {
  let isLacking = false;
  async function hold() {
    if (document.hidden) return;
    isLacking = false;
    const lock = await navigator.wakeLock?.request("screen").catch(() => void (isLacking = true));
    lock?.addEventListener("release", () => (isLacking = true));
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  // The browser lets go whenever the page is hidden.
  document.addEventListener("visibilitychange", hold, { signal });
  // Safari grants it only just after a tap.
  for (const tap of ["pointerup", "click"]) {
    document.addEventListener(tap, () => isLacking && hold(), { signal, capture: true });
  }
  hold();
}
