// Seasons: several events added up to one table.

import { button, empty, field, notice, segmented, whileBusy } from "../components/controls.js";
import { sheet, toast } from "../components/dialog.js";
import { api, download, withQuery } from "../lib/api.js";
import { fill, h, plural } from "../lib/dom.js";
import { usualPaper } from "../lib/paper.js";
import { go } from "../lib/router.js";
import { findable, linkRow, medal, named } from "./parts.js";

/** @import {Close, Route} from "./shapes.js" */
/**
 * @typedef {{id: string, name: string, best: number | null, scoring: string, event_count: number}} Summary
 * @typedef {{rank: number, name: string, division: string, points: number,
 *   scores: (number | null)[], counted: boolean[], spellings: string[]}} Line
 * @typedef {{id: string, name: string, state: "over" | "running" | "elsewhere"}} SeasonEvent
 * @typedef {Summary & {events: SeasonEvent[], standings: Line[], likely_twins: string[][]}} Season
 * @typedef {(request: Promise<Season>) => Promise<void>} Show
 */

const STATES = { over: "", running: "Not finished", elsewhere: "Not on this laptop" };
const MOST_TWINS = 5;

/** @param {string} id */
const addressOf = (id) => withQuery("#/event", { season: id });
/** @param {string} id */
const pathOf = (id) => `/v1/seasons/${encodeURIComponent(id)}`;

/** @param {Summary} season */
function counting({ event_count: events, best }) {
  return `${plural(events, "event")} · ${best ? `the best ${best} count` : "all count"}`;
}

/** For the list of events. @param {Summary[]} seasons @param {boolean} isOrganizer */
export function seasonList(seasons, isOrganizer) {
  async function make() {
    const made = await askTerms("New season", (terms) => api.post("/v1/seasons", terms));
    if (made) go(addressOf(made.id));
  }
  const rows = seasons.map((one) =>
    linkRow(addressOf(one.id), "list", one.name, `Season · ${counting(one)}`),
  );
  return [
    rows.length > 0 && h("ul.link-list.panel", rows),
    isOrganizer && button("New season", make, { icon: "list" }),
  ];
}

/** @param {string} event */
export async function addToSeason(event) {
  /** @type {Summary[]} */
  const seasons = await api.get("/v1/seasons");
  const make = () => askTerms("New season", (terms) => api.post("/v1/seasons", terms));
  const chosen =
    seasons.length &&
    (await sheet("Add to a season", (/** @type {Close<Summary | 0>} */ close) => [
      seasons.map((season) => button(season.name, () => close(season), { big: true })),
      button("A new season", () => close(0), { icon: "plus" }),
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
      placeholder: "All",
      value: now?.best,
    });
    const options = [
      ["points", "Its points"],
      ["rank", "By rank"],
    ];
    const scoring = segmented({
      label: "An event scores",
      options,
      value: now?.scoring ?? "points",
    });
    const submit = h("button.primary.big", now ? "Save" : "Make the season");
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
      field("Name of the season", name),
      field("Each player's best events that count", best),
      scoring,
      h(
        "p.muted.small",
        "By rank, a win scores 100. That also rewards finals and time trials, and suits events of different lengths.",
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
    label: "Find a player or a division",
    words: (/** @type {Line} */ line) => [line.name, line.division, ...line.spellings].join("\n"),
    draw: (/** @type {Line[]} */ lines) =>
      lines.length
        ? h(
            "ol.list.panel.leaderboard",
            lines.map((line) =>
              lineRow(line, isOrganizer && (() => spellings(season, line, show))),
            ),
          )
        : empty("No points yet", "They follow the results of the season's events."),
  });
  /** @type {Show} */
  async function show(request) {
    season = await request;
    route.setTitle(season.name, { back: "#/event" });
    const twins = isOrganizer ? season.likely_twins.slice(0, MOST_TWINS) : [];
    fill(
      top,
      h("p.muted", counting(season)),
      twins.map(([spelling, into]) =>
        notice(
          "info",
          ["Is ", h("strong", named(spelling)), " the same as ", h("strong", named(into)), "?"],
          h(
            "div",
            button("Merge them", () => merge(season, spelling, into, show), { kind: "quiet" }),
          ),
        ),
      ),
    );
    table.show(season.standings);
    fill(bottom, eventsPanel(season, isOrganizer, show), files(season, isOrganizer, show));
  }
  await show(api.get(path));
  fill(root, top, table, bottom);
}

/** @param {Line} line @param {false | (() => unknown)} onmore */
function lineRow({ rank, name, division, points, scores, counted }, onmore) {
  const each = scores.map((score, index) => [
    index > 0 && " · ",
    score === null ? "–" : counted[index] ? score : h("s", { title: "Does not count" }, score),
  ]);
  return h(
    "li",
    medal(rank),
    h(
      "div.grow",
      h("strong", named(name)),
      h("div.muted.small", division && `${division} · `, each),
    ),
    h("strong.num", points),
    onmore &&
      button(null, onmore, { kind: "quiet", icon: "more", "aria-label": `Spellings of ${name}` }),
  );
}

/** @param {Season} season @param {string} spelling @param {string | null} into @param {Show} show */
async function merge(season, spelling, into, show) {
  await show(api.post(`${pathOf(season.id)}/merges`, { spelling, into }));
  const action = { label: "Undo", run: () => merge(season, spelling, null, show) };
  toast(
    into ? `${spelling} counts as ${into}` : `${spelling} stands alone again`,
    into ? { action } : {},
  );
}

/** @param {Season} season @param {Line} line @param {Show} show */
async function spellings(season, line, show) {
  const chosen = await sheet(line.name, (/** @type {Close<[string, string | null]>} */ close) => {
    const others = findable({
      label: "Find the other spelling",
      words: (/** @type {Line} */ other) => other.name,
      draw: (/** @type {Line[]} */ lines) =>
        h(
          "div.row",
          lines.map(({ name }) =>
            h("button.chip", { onclick: () => close([line.name, name]) }, named(name)),
          ),
        ),
    });
    others.show(season.standings.filter((other) => other !== line));
    return [
      line.spellings.map((spelling) =>
        button(`Part from ${spelling}`, () => close([spelling, null])),
      ),
      h("p.muted", "Is this another spelling of one of these? It then counts under that name."),
      others,
    ];
  });
  if (chosen) await merge(season, chosen[0], chosen[1], show);
}

/** @param {Season} season @param {boolean} isOrganizer @param {Show} show */
function eventsPanel(season, isOrganizer, show) {
  const path = `${pathOf(season.id)}/events`;
  async function add() {
    /** @type {{id: string, name: string}[]} */
    const all = await api.get("/v1/events");
    const others = all.filter(({ id }) => !season.events.some((one) => one.id === id));
    const event = await sheet("Add an event", (/** @type {Close<string>} */ close) =>
      others.length
        ? others.map(({ id, name }) => button(name, () => close(id)))
        : h("p.muted", "This laptop has no other event. Open its archive first."),
    );
    if (event) await show(api.post(path, { event }));
  }
  /** @param {SeasonEvent} event */
  async function remove({ id, name, state }) {
    await show(api.delete(`${path}/${encodeURIComponent(id)}`));
    const action = { label: "Undo", run: () => show(api.post(path, { event: id })) };
    toast(`${name} no longer counts`, state === "elsewhere" ? {} : { action });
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
        button("Remove", () => remove(event), {
          kind: "quiet",
          "aria-label": `Remove ${event.name}`,
        }),
    );
  return h(
    "section.panel.stack.tight",
    h("h2", "Events"),
    h("ol.list", season.events.map(row)),
    isOrganizer && button("Add an event", add, { icon: "plus" }),
  );
}

/** @param {Season} season @param {boolean} isOrganizer @param {Show} show */
function files(season, isOrganizer, show) {
  const path = pathOf(season.id);
  const file = (/** @type {string} */ name) => () =>
    download(withQuery(`${path}/exports/${name}`, { paper: usualPaper() }));
  async function change() {
    const changed = await askTerms("Season", (terms) => api.patch(path, terms), season);
    if (changed) await show(Promise.resolve(changed));
  }
  return h(
    "div.tools",
    button("Print", file("standings.pdf"), { icon: "print" }),
    button("CSV", file("standings.csv"), { icon: "download" }),
    isOrganizer && button("Settings", change, { icon: "settings" }),
  );
}
