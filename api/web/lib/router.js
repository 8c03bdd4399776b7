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

export function go(address, { replace = false } = {}) {
  if (replace) history.replaceState(null, "", address);
  else if (address !== location.hash) history.pushState(null, "", address);
  refresh();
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
