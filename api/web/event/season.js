// Seasons: several events added up to one table.

import { button, empty, field, notice, segmented, whileBusy } from "../components/controls.js";
import { sheet, toast } from "../components/dialog.js";
import { api, download, withQuery } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { go } from "../lib/router.js";
import { tr, trNodes, trn } from "../lib/words.js";
import { findable, linkRow, medal, named } from "./parts.js";

/** @import {Close, Route} from "./shapes.js" */
/**
 * @typedef {{id: string, name: string, best: number | null, scoring: string, event_count: number}} Summary
 * @typedef {{id: string, name: string}} Player
 * @typedef {Player & {rank: number, division: string, points: number, scores: (number | null)[],
 *   counted: boolean[], entries: (string | null)[], spellings: string[], champion: boolean}} Line
 * @typedef {Player & {may_be: Player[]}} Question
 * @typedef {{id: string, name: string, state: keyof typeof STATES}} SeasonEvent
 * @typedef {Summary & {events: SeasonEvent[], standings: Line[], questions: Question[]}} Season
 * @typedef {(request: Promise<Season>) => Promise<void>} Show
 */

const STATES = {
  over: "",
  pending: tr("Result pending"),
  running: tr("Not finished"),
  elsewhere: tr("Not on this laptop"),
};
const MOST_QUESTIONS = 3;

/** @param {string} id */
const addressOf = (id) => withQuery("#/event", { season: id });
/** @param {string} id */
const pathOf = (id) => `/v1/seasons/${encodeURIComponent(id)}`;

/** @param {Summary} season */
function counting({ event_count: events, best }) {
  return `${trn("{count} event", "{count} events", events)} · ${best ? tr("the best {best} count", { best }) : tr("all count")}`;
}

/** For the list of events. @param {Summary[]} seasons @param {boolean} isOrganizer */
export function seasonList(seasons, isOrganizer) {
  async function make() {
    const made = await askTerms(tr("New season"), (terms) => api.post("/v1/seasons", terms));
    if (made) go(addressOf(made.id));
  }
  const rows = seasons.map((one) =>
    linkRow(
      addressOf(one.id),
      "list",
      one.name,
      tr("Season · {counting}", { counting: counting(one) }),
    ),
  );
  return [
    rows.length > 0 && h("ul.link-list.panel", rows),
    isOrganizer && button(tr("New season"), make, { icon: "list" }),
  ];
}

/** @param {string} event */
export async function addToSeason(event) {
  /** @type {Summary[]} */
  const seasons = await api.get("/v1/seasons");
  const make = () => askTerms(tr("New season"), (terms) => api.post("/v1/seasons", terms));
  const chosen =
    seasons.length &&
    (await sheet(tr("Add to a season"), (/** @type {Close<Summary | 0>} */ close) => [
      seasons.map((season) => button(season.name, () => close(season), { big: true })),
      button(tr("A new season"), () => close(0), { icon: "plus" }),
    ]));
  const season = chosen === 0 ? await make() : chosen;
  if (!season) return;
  await api.post(`${pathOf(season.id)}/events`, { event });
  go(addressOf(season.id));
}

/** The sheet stays open until `save` has worked, so that a refusal loses nothing.
 * @param {string} title @param {(terms: object) => Promise<Season>} save @param {Summary} [now]
 * @returns {Promise<Season | undefined>} */
function askTerms(title, save, now) {
  return sheet(title, (/** @type {Close<Season>} */ close) => {
    const name = h("input", {
      type: "text",
      required: true,
      maxlength: 80,
      value: now?.name,
      autofocus: !now,
    });
    const best = h("input", {
      type: "number",
      inputmode: "numeric",
      min: 1,
      max: 200,
      placeholder: tr("All"),
      value: now?.best,
    });
    const options = [
      ["points", tr("Its points")],
      ["rank", tr("By rank")],
    ];
    const scoring = segmented({
      label: tr("An event scores"),
      options,
      value: now?.scoring ?? "points",
    });
    const submit = h("button.primary.big", now ? tr("Save") : tr("Make the season"));
    /** @param {Event} event */
    function onsubmit(event) {
      event.preventDefault();
      const terms = { name: name.value, best: Number(best.value) || null, scoring: scoring.value };
      const changed = Object.entries(terms).filter(
        ([key, value]) => !now || now[/** @type {keyof Summary} */ (key)] !== value,
      );
      whileBusy(submit, async () => close(await save(Object.fromEntries(changed))));
    }
    return h(
      "form.stack",
      { onsubmit },
      field(tr("Name of the season"), name),
      field(tr("Each player's best events that count"), best),
      scoring,
      h(
        "p.muted.small",
        tr(
          "By rank, a win scores 100. That also rewards finals and time trials, and suits " +
            "events of different lengths.",
        ),
      ),
      submit,
    );
  });
}

/** @param {HTMLElement} root @param {Route} route */
export async function renderSeason(root, route) {
  const path = pathOf(route.query.get("season") ?? "");
  const isOrganizer = (await api.get("/v1/session")).role === "organizer";
  const [top, bottom] = [h("div.stack"), h("div.stack")];
  /** @type {Season} */
  let season;
  const table = findable({
    label: tr("Find a player or a division"),
    words: (/** @type {Line} */ line) => [line.name, line.division, ...line.spellings].join("\n"),
    draw: (/** @type {Line[]} */ lines) =>
      lines.length
        ? [...new Set(lines.map((line) => line.division))].map((division) => [
            season.standings.some((line) => line.division) &&
              h("h2", division || tr("No division")),
            h(
              "ol.list.panel.leaderboard",
              lines
                .filter((line) => line.division === division)
                .map((line) => lineRow(line, isOrganizer && (() => whoIs(season, line, show)))),
            ),
          ])
        : empty(tr("No points yet"), tr("They follow the results of the season's events.")),
  });
  /** @type {Show} */
  async function show(request) {
    season = await request;
    route.setTitle(season.name, { back: "#/event" });
    const asked = season.questions.slice(0, MOST_QUESTIONS);
    fill(
      top,
      h("p.muted", counting(season)),
      isOrganizer
        ? asked.map((question) => questionNotice(season, question, show))
        : asked.length > 0 && notice("info", tr("The organizer has yet to say who is who.")),
    );
    table.show(season.standings);
    fill(bottom, eventsPanel(season, isOrganizer, show), files(season, isOrganizer, show));
  }
  await show(api.get(path));
  fill(root, top, table, bottom);
}

/** @param {Line} line @param {false | (() => unknown)} onmore */
function lineRow({ rank, name, points, scores, counted, champion }, onmore) {
  const each = scores.map((score, index) => [
    index > 0 && " · ",
    score === null ? "–" : counted[index] ? score : h("s", { title: tr("Does not count") }, score),
  ]);
  return h(
    "li",
    medal(rank),
    h(
      "div.grow",
      h("strong", named(name)),
      champion && [" ", h("span.badge.good", tr("Champion"))],
      h("div.muted.small", each),
    ),
    h("strong.num", points),
    onmore &&
      button(null, onmore, {
        kind: "quiet",
        icon: "more",
        "aria-label": tr("Who is {name}?", { name }),
      }),
  );
}

/** @param {Season} season @param {Question} question @param {Show} show */
function questionNotice(season, question, show) {
  /** @param {Player | null} into */
  const answer = (into) => () => merge(season, question, into, show);
  return notice(
    "info",
    trNodes("Who is {name}?", { name: h("strong", named(question.name)) }),
    h(
      "div.row",
      question.may_be.map((other) =>
        button(tr("The same as {name}", { name: other.name }), answer(other)),
      ),
      button(tr("Somebody else"), answer(null)),
    ),
  );
}

/** @param {Season} season @param {Player} player @param {Player | null} into @param {Show} show */
function merge(season, { id, name }, into, show) {
  const done = into
    ? tr("{name} counts as {other}", { name, other: into.name })
    : tr("{name} has a line of their own", { name });
  return say(season, "merges", { spelling: id, into: into && into.id }, done, show);
}

/** @param {Season} season @param {string} what @param {object} body @param {string} done
 * @param {Show} show */
async function say(season, what, body, done, show) {
  const path = pathOf(season.id);
  await show(api.post(`${path}/${what}`, body));
  toast(done, { action: { label: tr("Undo"), run: () => show(api.post(`${path}/undo`, {})) } });
}

/** The other players who have no score in any of these events, to choose one from.
 * @param {Season} season @param {number[]} events @param {(other: Player) => void} choose */
function othersList(season, events, choose) {
  const list = findable({
    label: tr("Find the player"),
    words: (/** @type {Line} */ other) => other.name,
    draw: (/** @type {Line[]} */ lines) =>
      h(
        "div.row",
        lines.map((other) => h("button.chip", { onclick: () => choose(other) }, named(other.name))),
      ),
  });
  const others = new Map(season.standings.map((line) => [line.id, line]));
  for (const { id, entries } of season.standings)
    if (events.some((index) => entries[index])) others.delete(id);
  list.show([...others.values()]);
  return list;
}

/** @param {Season} season @param {Line} line @param {Show} show */
async function whoIs(season, line, show) {
  const events = line.entries.flatMap((entry, index) => (entry ? [index] : []));
  const chosen = await sheet(line.name, (/** @type {Close<() => Promise<void>>} */ close) => [
    line.spellings.map((name) =>
      button(tr("Part from {name}", { name }), () =>
        close(() => merge(season, { id: name, name }, null, show)),
      ),
    ),
    events.map((index) =>
      button(tr("Reassign the score of {name}", { name: season.events[index].name }), () =>
        close(() => reassign(season, line, index, show)),
      ),
    ),
    h(
      "p.muted",
      tr("Is this the same player as one of these? All scores then count under that name."),
    ),
    othersList(season, events, (other) => close(() => merge(season, line, other, show))),
  ]);
  await chosen?.();
}

/** @param {Season} season @param {Line} line @param {number} index @param {Show} show */
async function reassign(season, line, index, show) {
  const title = tr("Who played as {name} in {event}?", {
    name: line.name,
    event: season.events[index].name,
  });
  const to = await sheet(title, (/** @type {Close<Player | "new">} */ close) => [
    othersList(season, [index], close),
    button(tr("Somebody new"), () => close("new"), { icon: "plus" }),
  ]);
  if (!to) return;
  const body = { entry: line.entries[index], to: to === "new" ? null : to.id };
  const done =
    to === "new"
      ? tr("The score has a line of its own")
      : tr("The score counts for {name}", { name: to.name });
  await say(season, "assignments", body, done, show);
}

/** @param {Season} season @param {boolean} isOrganizer @param {Show} show */
function eventsPanel(season, isOrganizer, show) {
  const path = `${pathOf(season.id)}/events`;
  async function add() {
    /** @type {{id: string, name: string}[]} */
    const all = await api.get("/v1/events");
    const others = all.filter(({ id }) => !season.events.some((one) => one.id === id));
    const event = await sheet(tr("Add an event"), (/** @type {Close<string>} */ close) =>
      others.length
        ? others.map(({ id, name }) => button(name, () => close(id)))
        : h("p.muted", tr("This laptop has no other event. Open its archive first.")),
    );
    if (event) await show(api.post(path, { event }));
  }
  /** @param {SeasonEvent} event */
  async function remove({ id, name, state }) {
    await show(api.delete(`${path}/${encodeURIComponent(id)}`));
    const action = { label: tr("Undo"), run: () => show(api.post(path, { event: id })) };
    toast(tr("{name} no longer counts", { name }), state === "elsewhere" ? {} : { action });
  }
  /** @param {SeasonEvent} event */
  const row = (event) =>
    h(
      "li",
      h(
        "span.grow",
        event.state === "elsewhere"
          ? event.name
          : h("a", { href: `#/event/${event.id}` }, event.name),
      ),
      STATES[event.state] && h("span.badge.warn", STATES[event.state]),
      isOrganizer &&
        button(tr("Remove"), () => remove(event), {
          kind: "quiet",
          "aria-label": tr("Remove {name}", { name: event.name }),
        }),
    );
  return h(
    "section.panel.stack.tight",
    h("h2", tr("Events")),
    h("ol.list", season.events.map(row)),
    isOrganizer && button(tr("Add an event"), add, { icon: "plus" }),
  );
}

/** @param {Season} season @param {boolean} isOrganizer @param {Show} show */
function files(season, isOrganizer, show) {
  const path = pathOf(season.id);
  const file = (/** @type {string} */ name) => () =>
    download(withQuery(`${path}/exports/${name}`, { paper: usualPaper() }));
  async function change() {
    const changed = await askTerms(tr("Season"), (terms) => api.patch(path, terms), season);
    if (changed) await show(Promise.resolve(changed));
  }
  return h(
    "div.tools",
    button(tr("Print"), file("standings.pdf"), { icon: "print" }),
    button("CSV", file("standings.csv"), { icon: "download" }),
    isOrganizer && button(tr("Settings"), change, { icon: "settings" }),
  );
}
