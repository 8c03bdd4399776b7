// The carpet that this device plays with.

import { api } from "./api.js";
import { forget, recall, remember } from "./store.js";
import { tr } from "./words.js";

const views = new Map();

export function listCarpets() {
  return api.get("/v1/carpets");
}

/** A carpet with its pictures: the named one, else this device's choice, else the default. */
export async function loadCarpet(name) {
  const { carpets, default: fallback } = await listCarpets();
  const named = (wanted) => carpets.find((carpet) => carpet.name === wanted);
  const listed = name ? named(name) : (named(recall("carpet")) ?? named(fallback));
  const key = JSON.stringify(listed);
  if (!listed || !views.has(key))
    views.set(key, await api.get("/v1/carpet", { name: listed?.name ?? name }));
  return views.get(key);
}

export function chooseCarpet(name) {
  if (name) remember("carpet", name);
  else forget("carpet");
}

export function carpetTitle(carpet) {
  return carpet.is_own ? tr("magicfold's own carpet") : carpet.name;
}
