// Making an event.

import { field, select, whileBusy } from "../components/controls.js";
import { api } from "../lib/api.js";
import { carpetTitle, listCarpets } from "../lib/carpets.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { newKey } from "./outbox.js";
import { rosterInput } from "./roster-input.js";
import { formatChoice, tablesInput } from "./settings.js";

export async function renderNewEvent(root, route) {
  route.setTitle("New event", { back: "#/event" });
  const { carpets, default: usual } = await listCarpets();
  const name = h("input", {
    type: "text",
    required: true,
    maxlength: 80,
    placeholder: "Spring Cup",
  });
  const roster = rosterInput();
  const format = formatChoice("race");
  const tables = tablesInput(null);
  const carpet = select(
    carpets.map((one) => [one.name, carpetTitle(one)]),
    usual,
  );
  const submit = h("button.primary.big", "Make the event");
  const headers = { "Idempotency-Key": newKey() };

  async function create() {
    const settings = { round_format: format.value, tables: tables.count() };
    const body = {
      name: name.value,
      players: await roster.names(),
      carpet: carpet.value,
      settings,
    };
    go(`#/event/${(await api.post("/v1/events", body, { headers })).id}`, { replace: true });
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, create);
  }

  const carpetHint = [
    "Needed only to judge from photos. ",
    h("a", { href: "#/enroll" }, "Enroll your own"),
    " now, or add it later.",
  ];
  fill(
    root,
    h(
      "form.stack",
      { onsubmit },
      h("section.panel.stack", field("Name of the event", name), roster),
      h("section.panel.stack", format, tables, field("Carpet", carpet, carpetHint)),
      submit,
    ),
  );
}
