// The list of events.

import { empty, fileButton } from "../components/controls.js";
import { toast } from "../components/dialog.js";
import { glyph } from "../components/glyphs.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { language, tr, trc, trn } from "../lib/words.js";
import { linkRow } from "./parts.js";
import { seasonList } from "./season.js";

const OUTCOMES = {
  new: tr("The archive is open."),
  updated: tr("The event here was brought up to date."),
  unchanged: tr("This laptop held all of it already."),
  copy: tr("The event has moved on here too, so the archive stands beside it as a copy."),
};

export async function renderEvents(root, route) {
  route.setTitle(tr("Tournaments"));
  const [session, events, seasons] = await Promise.all(
    ["session", "events", "seasons"].map((name) => api.get(`/v1/${name}`)),
  );
  const list = events.length > 0 && h("ul.link-list.panel", events.map(eventRow));
  if (session.role !== "organizer") {
    return fill(
      root,
      list ||
        empty(tr("No event yet"), tr("The organizer has not made one. Look again in a moment.")),
      seasonList(seasons, false),
    );
  }
  fill(
    root,
    h(
      "section.event-banner.stack",
      glyph("trophy"),
      h("h2", tr("Run a tournament")),
      h(
        "p",
        tr(
          "Paste the players, and magicfold seats the tables and keeps the standings. It needs " +
            "no internet.",
        ),
      ),
      h("a.button.gold.big", { href: "#/event?new" }, glyph("plus"), tr("New event")),
    ),
    list,
    seasonList(seasons, true),
    h(
      "ul.link-list.panel",
      linkRow("#/join", "qr", tr("Phones"), tr("Let judges and spectators join")),
    ),
    fileButton(tr("Open an archive"), openArchive, {
      icon: "upload",
      accept: ".zip,application/zip",
    }),
  );
}

function eventRow({ id, name, stage, player_count: players, round_count: rounds, created }) {
  const states = {
    registration: tr("Not begun"),
    pending: tr("Result pending"),
    over: tr("Finished"),
  };
  const state = states[stage] ?? trc("event", "Round {number}", { number: rounds });
  const day = new Date(created).toLocaleDateString(language, { dateStyle: "medium" });
  return linkRow(
    `#/event/${id}`,
    stage === "over" ? "trophy" : "flag",
    name,
    `${state} · ${trn("{count} player", "{count} players", players)} · ${day}`,
  );
}

async function openArchive([file]) {
  const { event, outcome } = await api.post(
    "/v1/event-archives",
    new Blob([file], { type: "application/zip" }),
  );
  go(`#/event/${event.id}`);
  toast(OUTCOMES[outcome]);
}
