// One event, kept up to date. What was last seen stays, so the screens work without Wi-Fi.

import { ask, toast } from "../components/dialog.js";
import { api, timeout } from "../lib/api.js";
import { go } from "../lib/router.js";
import { tr } from "../lib/words.js";
import { newKey, outboxNews } from "./outbox.js";

const POLL_MILLISECONDS = 2000;
const PATIENCE_MILLISECONDS = 6000;
const feeds = new Map();

class Feed extends EventTarget {
  online = true;
  clockLead = 0;
  #carpets = new Map();

  constructor(id) {
    super();
    this.path = `/v1/events/${encodeURIComponent(id)}`;
    this.address = `#/event/${encodeURIComponent(id)}`;
  }

  get isOrganizer() {
    return this.session.role === "organizer";
  }

  get isJudge() {
    return this.session.role !== "spectator";
  }

  mayJudge(table) {
    const { tables } = this.session;
    return this.isJudge && (!tables.length || tables.includes(table?.stand));
  }

  name(player) {
    return this.labels.get(player) ?? tr("A player");
  }

  table(round, number) {
    return this.event.rounds[round - 1]?.tables[number - 1];
  }

  /** One of the event's carpets with its pictures; by default the first. */
  carpet(id) {
    id ??= this.event.carpets[0]?.id;
    if (id == null)
      return Promise.reject(
        new Error(tr("This event holds no carpet. The organizer can add one.")),
      );
    if (!this.#carpets.has(id)) {
      const loading = api.get(`${this.path}/carpets/${id}`).then((view) => ({ ...view, id }));
      loading.catch(() => this.#carpets.delete(id));
      this.#carpets.set(id, loading);
    }
    return this.#carpets.get(id);
  }

  /** Call `draw` now, and again at each change until `signal` aborts. */
  watch(signal, draw) {
    this.addEventListener("change", () => draw(), { signal });
    draw();
  }

  async load() {
    const [session, event] = await Promise.all([api.get("/v1/session"), api.get(this.path)]);
    this.session = session;
    if (this.event?.version > event.version) return;
    this.event = event;
    this.labels = new Map(event.players.map((player) => [player.id, player.label]));
    if (this.isJudge) for (const { id } of event.carpets) this.carpet(id);
    this.dispatchEvent(new Event("change"));
  }

  async refresh() {
    const wasOnline = this.online;
    try {
      const signal = timeout(PATIENCE_MILLISECONDS);
      const { version, revision, now } = await api.get(`${this.path}/version`, null, { signal });
      this.clockLead = Date.parse(now) - Date.now();
      if (revision > this.event.revision) await this.load();
      else if (version > this.event.version) {
        // Only rulings were added, which the screens that show them fetch for themselves.
        this.event.version = version;
        this.dispatchEvent(new Event("change"));
      }
      this.online = true;
    } catch (error) {
      if (error.status === 401) return go("#/join", { replace: true });
      this.online = false;
    }
    if (this.online !== wasOnline) this.dispatchEvent(new Event("connection"));
  }

  /** Make one of the organizer's changes. With `done`, say so and offer to undo it. */
  async change(path, body, { done, method = "post" } = {}) {
    const options = { headers: { "Idempotency-Key": newKey() } };
    const given = method === "delete" ? [options] : [body, options];
    const answer = await api[method](this.path + path, ...given);
    await this.refresh();
    if (done) this.offerUndo(done, answer.entry);
    return answer;
  }

  offerUndo(text, entry) {
    toast(text, { action: { label: tr("Undo"), run: () => this.undo(entry) } });
  }

  /** Resolves to whether the entry was undone. */
  async undo(entry, done = tr("Undone")) {
    let answer;
    try {
      answer = await this.change("/undo", { entry });
    } catch (error) {
      if (error.code !== "later_entries") throw error;
      if (!(await ask(tr("Undo those too?"), error.message, { yes: tr("Undo all"), danger: true })))
        return false;
      answer = await this.change("/undo", { entry, cascade: true });
    }
    toast(done, {
      action: { label: tr("Take that back"), run: () => this.undo(answer.entry, tr("Taken back")) },
    });
    return true;
  }
}

export async function openFeed(id, signal) {
  const feed = feeds.get(id) ?? new Feed(id);
  if (!feed.event) await feed.load();
  feeds.set(id, feed);
  async function poll() {
    if (signal.aborted) return;
    if (!document.hidden) await feed.refresh();
    setTimeout(poll, POLL_MILLISECONDS);
  }
  poll();
  outboxNews.addEventListener("delivered", () => feed.refresh(), { signal });
  return feed;
}

/** After joining or leaving, this device is somebody else. */
export function forgetFeeds() {
  feeds.clear();
}
