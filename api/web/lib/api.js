// The client of the HTTP API.

import { h, pause } from "./dom.js";
import { tr } from "./words.js";

const MOST_TRIES = 4;
const LONGEST_WAIT_SECONDS = 10;

const timedOut = new WeakSet();

/** A refusal by the server. `status` is 0 when the server could not be reached. */
export class ApiError extends Error {
  constructor(status, code, message, retryAfter = null, details = null) {
    super(message);
    Object.assign(this, { name: "ApiError", status, code, retryAfter, details });
  }
}

/** A form with files. Null fields are left out, and an array repeats its field. */
export function form(fields) {
  const data = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) if (value != null) data.append(name, value);
  }
  return data;
}

/** A signal that gives up on a request after a while, or when `signal` aborts. */
export function timeout(milliseconds, signal) {
  const controller = new AbortController();
  setTimeout(() => {
    timedOut.add(controller.signal);
    controller.abort();
  }, milliseconds);
  if (signal?.aborted) controller.abort();
  signal?.addEventListener("abort", () => controller.abort(), { signal: controller.signal });
  return controller.signal;
}

/** Turns a request's failure into the error to show. An abort stays silent, unless time ran out. */
const unanswered = (signal) => (error) => {
  if (error.name === "AbortError" && !timedOut.has(signal)) throw error;
  throw new ApiError(
    0,
    "offline",
    tr("The laptop does not answer. Check the Wi-Fi and try again."),
  );
};

async function attempt(method, path, body, { headers, signal } = {}) {
  const request = { method, signal, headers: { Prefer: "plain-words", ...headers } };
  if (body instanceof FormData || body instanceof Blob) request.body = body;
  else if (body !== undefined) {
    request.body = JSON.stringify(body);
    request.headers["Content-Type"] = "application/json";
  }
  const response = await fetch(path, request).catch(unanswered(signal));
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new ApiError(
    response.status,
    error?.code ?? "bad_answer",
    error?.message ?? tr("The server answered {status}.", { status: response.status }),
    Number(response.headers.get("Retry-After")) || null,
    error?.details,
  );
}

// An answer with Retry-After comes before any work is done, so sending again is safe.
async function send(method, path, body, options) {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt(method, path, body, options);
    } catch (error) {
      if (!error.retryAfter || tries === MOST_TRIES) throw error;
      await pause(1000 * (Math.min(error.retryAfter, LONGEST_WAIT_SECONDS) + Math.random()));
    }
  }
}

async function json(method, path, body, options) {
  const response = await send(method, path, body, options);
  return response.status === 204 ? null : response.json().catch(unanswered(options?.signal));
}

/** `path?name=value`, without the values that are null or undefined. */
export function withQuery(path, query = {}) {
  const given = Object.entries(query ?? {}).filter(([, value]) => value != null);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const api = {
  get: (path, query, options) => json("GET", withQuery(path, query), undefined, options),
  post: (path, body, options) => json("POST", path, body, options),
  put: (path, body, options) => json("PUT", path, body, options),
  patch: (path, body, options) => json("PATCH", path, body, options),
  delete: (path, options) => json("DELETE", path, undefined, options),
};

/** Save the server's answer as a file, under the name that the server gives it. */
export async function download(path, { body, ...options } = {}) {
  const response = await send(body === undefined ? "GET" : "POST", path, body, options);
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const name = decodeURIComponent(/filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1] ?? "");
  saveFile(await response.blob(), name || "magicfold");
}

export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
