// Small pieces that the event's screens share.

import { button, notice } from "../components/controls.js";
import { toast } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { language, tr, trc, trn } from "../lib/words.js";
import { discard, isStored, outboxNews, unsent } from "./outbox.js";

export const TIE_BREAKS = {
  wins: trc("tie-break", "wins"),
  opponents_points: trc("tie-break", "opponents' points"),
  head_to_head: trc("tie-break", "head to head"),
  lot: trc("tie-break", "lot"),
};
export const FORMATS = { race: tr("One race"), championship: tr("Championship") };
const STATUSES = {
  playing: ["", trc("table", "Playing")],
  unconfirmed: ["warn", tr("To confirm")],
  disputed: ["bad", tr("Disputed")],
  appealed: ["bad", trc("table", "Appeal")],
  confirmed: ["good", trc("table", "Done")],
  unsent: ["warn", tr("Not sent yet")],
};
const ROLES = { organizer: trc("role", "organizer"), judge: trc("role", "judge") };
const ROWS_AT_FIRST = 120;
const SEARCH_FROM = 13;

/** A finishing place or a rank. Null is an absence, and undefined is still open. */
export function medal(place) {
  if (place === undefined) return h("span.medal.open", { "aria-hidden": true });
  const label = place === null ? tr("Did not play") : tr("Place {place}", { place });
  return h("span.medal", { dataset: { place }, role: "img", "aria-label": label }, place ?? "–");
}

/** A player's name, which may run right to left. */
export function named(text) {
  return h("bdi.player-name", text);
}

/** A table's players, in their finishing order once `places` are known. */
export function seatList(feed, table, places) {
  const seats = table.players.map((player, seat) => ({ player, place: places?.[seat] }));
  seats.sort((first, second) => (first.place ?? 9) - (second.place ?? 9));
  return h(
    "ul.seats",
    seats.map(({ player, place }) =>
      h(
        "li",
        medal(place),
        named(feed.name(player)),
        table.left.includes(player) && h("span.badge", trc("player", "Left")),
      ),
    ),
  );
}

export function statusBadge(status) {
  const [kind, text] = STATUSES[status];
  return h("span.badge", { class: kind }, text);
}

/** The latest result for a table that is still on this phone. */
export function unsentResult(feed, round, table) {
  return unsent().findLast(
    ({ path, body, refusal }) =>
      !refusal && path === `${feed.path}/results` && body.round === round && body.table === table,
  );
}

export function timeOfDay(iso) {
  const time = new Date(iso);
  const today = time.toDateString() === new Date().toDateString();
  return time.toLocaleString(language, {
    timeStyle: "short",
    dateStyle: today ? undefined : "medium",
  });
}

/** Who made an entry. Whoever gave no name is stored under their role's English one.
 * @param {string} name */
export function signer(name) {
  if (name === "Organizer") return trc("role", "Organizer");
  return name === "Judge" ? trc("role", "Judge") : name;
}

/** Who made an entry, and when. The role is shown, since anybody can join under any name. */
export function byline({ author, role, time }) {
  const said = author.toLowerCase() === role || author.endsWith(` (${role})`);
  return `${said ? signer(author) : `${author} (${ROLES[role] ?? role})`}, ${timeOfDay(time)}`;
}

/** Lines that each have a `division`, as `[title, lines]`. With no divisions the title is empty. */
export function byDivision(feed, lines) {
  const { divisions } = feed.event;
  return divisions
    .map((name) => [
      name || (divisions.length > 1 ? tr("No division") : ""),
      lines.filter((line) => line.division === name),
    ])
    .filter(([, own]) => own.length);
}

export function linkRow(href, icon, title, text) {
  const words = h("span.grow", h("strong", title), text && h("span.muted.small", text));
  return h("li", h("a.link-row", { href }, glyph(icon), words, glyph("next")));
}

/** Says when the laptop is out of reach, and what is still waiting on this phone. */
export function connectionNotice(feed, signal) {
  const element = h("div.stack", { role: "status" });
  function draw() {
    const waiting = unsent().filter((item) => !item.refusal);
    const kept = isStored()
      ? trn(
          "{count} entry is kept on this phone, and will go out when it can.",
          "{count} entries are kept on this phone, and will go out when it can.",
          waiting.length,
        )
      : trn(
          "{count} entry is waiting, and this phone cannot store them. Keep this page open.",
          "{count} entries are waiting, and this phone cannot store them. Keep this page open.",
          waiting.length,
        );
    const cause = waiting[0]?.delay ?? tr("The laptop does not answer.");
    const advice = waiting.length ? kept : tr("You can go on: entries wait until it does.");
    fill(
      element,
      (waiting.length > 0 || !feed.online) &&
        notice("warn", h("strong", cause), " ", feed.isJudge && advice),
      unsent()
        .filter((item) => item.refusal)
        .map(refusedNotice),
    );
    element.hidden = !element.hasChildNodes();
  }
  function delivered({ detail: { item, answer } }) {
    const page = Array.isArray(answer)
      ? `folds/${answer.map(({ id }) => id).join("/")}`
      : `ruling/${answer.id}`;
    const open = () => go(`${feed.address}/${page}`);
    const isOwnRuling =
      (answer.words || Array.isArray(answer)) && item.path.startsWith(`${feed.path}/`);
    toast(tr("Sent: {text}", { text: item.text }), {
      action: isOwnRuling && { label: trc("button", "Open"), run: open },
    });
  }
  feed.addEventListener("connection", draw, { signal });
  outboxNews.addEventListener("change", draw, { signal });
  outboxNews.addEventListener("delivered", delivered, { signal });
  draw();
  return element;
}

function refusedNotice(item) {
  const dismiss = button(tr("Discard it"), () => discard(item), { kind: "quiet" });
  return notice(
    "bad",
    h("strong", tr("Not saved: {text}.", { text: item.text }), " "),
    item.refusal,
    h("div", dismiss),
  );
}

/** The time left in the latest round. It is hidden while no limit runs. */
export function countdown(feed, signal) {
  const element = h("span.round-clock.num", { role: "timer" });
  function tick() {
    const ends = feed.event.stage === "playing" && feed.event.rounds.at(-1).clock_ends;
    const left = Math.ceil((Date.parse(ends) - Date.now() - feed.clockLead) / 1000);
    element.hidden = !ends;
    element.classList.toggle("out", left <= 0);
    element.textContent =
      left > 0
        ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`
        : tr("Time is up");
  }
  const timer = setInterval(tick, 500);
  signal.addEventListener("abort", () => clearInterval(timer));
  feed.watch(signal, tick);
  return element;
}

/**
 * A list that stays quick and findable with thousands of rows. Call `.show(items)` to fill it:
 * `words(item)` is what a search looks in, and `draw(items)` makes the rows.
 */
export function findable({ label, words, draw }) {
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const input = h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: redraw,
  });
  const body = h("div.stack");
  let all = [];
  let most = ROWS_AT_FIRST;
  function redraw() {
    const sought = plain(input.value.trim());
    const found = all.filter((item) => plain(words(item)).includes(sought));
    const more = () => ((most *= 4), redraw());
    input.hidden = all.length < SEARCH_FROM && !sought;
    fill(
      body,
      found.length || !sought
        ? draw(found.slice(0, most))
        : h("p.muted.center", tr("Nothing by that name.")),
      found.length > most &&
        button(
          tr("Show more of the {number}", { number: found.length.toLocaleString(language) }),
          more,
        ),
    );
  }
  return Object.assign(h("div.stack", input, body), { show: (items) => ((all = items), redraw()) });
}
