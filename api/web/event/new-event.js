// Making an event.

import { field, select, whileBusy } from "../components/controls.js";
import { api, withQuery } from "../lib/api.js";
import { carpetTitle, listCarpets } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { draft, keepFields } from "../lib/drafts.js";
import { go } from "../lib/router.js";
import { tr, trNodes } from "../lib/words.js";
import { newKey } from "./outbox.js";
import { rosterInput } from "./roster-input.js";
import { apartChoice, formatChoice, tablesInput } from "./settings.js";

export async function renderNewEvent(root, route) {
  route.setTitle(tr("New event"), { back: "#/event" });
  const { carpets, default: usual } = await listCarpets();
  const name = h("input", {
    type: "text",
    required: true,
    maxlength: 80,
    placeholder: tr("Spring Cup"),
  });
  const keptRoster = draft("new-event-roster");
  const roster = rosterInput({ value: keptRoster.load(), onchange: keptRoster.save });
  const format = formatChoice("race");
  const tables = tablesInput(null);
  const apart = apartChoice(false);
  const carpet = select(
    carpets.map((one) => [one.name, carpetTitle(one)]),
    usual,
  );
  const submit = h("button.primary.big", tr("Make the event"));
  let sent = {};

  async function create() {
    const settings = {
      round_format: format.value,
      tables: tables.count(),
      keep_apart: apart.value,
    };
    const { names, divisions, clubs } = await roster.players();
    const body = {
      name: name.value,
      players: names,
      divisions,
      clubs,
      carpet: carpet.value,
      settings,
    };
    // The same form sent again makes no second event, and a corrected one is a new request.
    if (sent.text !== JSON.stringify(body)) sent = { text: JSON.stringify(body), key: newKey() };
    const { id } = await api.post("/v1/events", body, { headers: { "Idempotency-Key": sent.key } });
    for (const kept of [keptRoster, ...keptFields]) kept.drop();
    go(`#/event/${id}`, { replace: true });
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, create);
  }

  const carpetHint = trNodes("Needed only to judge from photos. {enroll} now, or add it later.", {
    enroll: h("a", { href: withQuery("#/enroll", { then: "#/event?new" }) }, tr("Enroll your own")),
  });
  const nameField = field(tr("Name of the event"), name);
  const choices = h(
    "section.panel.stack",
    format,
    tables,
    apart,
    field(tr("Carpet"), carpet, carpetHint),
  );
  fill(
    root,
    h("form.stack", { onsubmit }, h("section.panel.stack", nameField, roster), choices, submit),
  );
  const keptFields = [keepFields("new-event-name", nameField), keepFields("new-event", choices)];
}
