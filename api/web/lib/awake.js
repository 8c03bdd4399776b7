// A phone that lies on the table while everybody folds must not go dark.

/** Keep the screen on until `signal` aborts, where the browser allows it. */
export function keepAwake(signal) {
  async function hold() {
    if (document.hidden) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  // The browser lets go whenever the page is hidden.
  document.addEventListener("visibilitychange", hold, { signal });
  hold();
}
