// Addresses are `#/section/part/part?query`. The shell draws whatever the address names.

export function currentAddress() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [section = "", ...parts] = path.split("/").filter(Boolean).map(decoded);
  return { section, parts, query: new URLSearchParams(query.join("?")) };
}

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Open a screen at its top, or with `returning` where it was left. */
export function go(address, { replace = false, returning = false } = {}) {
  if (replace || history.state?.sheet) history.replaceState(null, "", address);
  else if (address !== location.hash) history.pushState(null, "", address);
  dispatchEvent(new CustomEvent("hashchange", { detail: { atTop: !returning } }));
}

// An open sheet has an entry in the history, for Back to take. Closing the sheet in another way
// leaves the entry, since `history.back()` would race with whatever the sheet's button does next.
// The next sheet or screen takes the entry over, and Back passes through it.
let underSheet = history.state?.sheet ? location.hash : null;

export function addSheetEntry() {
  underSheet = location.hash;
  if (!history.state?.sheet) history.pushState({ sheet: true }, "");
}

/** When Back leaves a sheet's entry, call `close`, which says whether a sheet was still open. */
export function onBackFromSheet(close) {
  addEventListener("popstate", () => {
    const left = underSheet === location.hash && !history.state?.sheet;
    underSheet = history.state?.sheet ? location.hash : null;
    if (left && !close()) history.back();
  });
  addEventListener("hashchange", () => history.state?.sheet || (underSheet = null));
}

/** Draw the current screen afresh. */
export function refresh() {
  dispatchEvent(new Event("hashchange"));
}

/** The screen of this page that asked to be returned to, in the query's `then`, if one did. */
export function returnAddress(route) {
  const then = route.query.get("then");
  return then?.startsWith("#/") ? then : null;
}
