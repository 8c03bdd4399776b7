// The organizer's choices. Each can change at any time, and the standings follow.

import { button, field, segmented, stepper, toggle, whileBusy } from "../components/controls.js";
import { capitalized, fill, h, ordinal } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { FORMATS, TIE_BREAKS } from "./parts.js";

export function formatChoice(value) {
  return segmented({ label: "A round is", options: Object.entries(FORMATS), value });
}

export function tablesInput(value) {
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: 2500,
    placeholder: "As many as needed",
    value,
  });
  const element = field(
    "Tables in the hall",
    input,
    "With too few, a round is played in two or more sittings.",
  );
  return Object.assign(element, { count: () => Number(input.value) || null });
}

export function renderSettings(root, route, feed) {
  route.setTitle("Settings", { back: `${feed.address}/more` });
  const { settings, seed } = feed.event;
  const name = h("input", { type: "text", required: true, maxlength: 80, value: feed.event.name });
  const format = formatChoice(settings.round_format);
  const tables = tablesInput(settings.tables);
  const confirms = toggle("I confirm each judge's result", settings.organizer_confirms);
  const usualQr = feed.event.carpets.some((carpet) => carpet.is_own);
  const qr = toggle("Cards carry magicfold's QR code", settings.qr_cards ?? usualQr);
  const points = settings.points.map((value, index) =>
    stepper({ label: `${ordinal(index + 1)} place`, max: 1000, value }),
  );
  const tieBreaks = tieBreakOrder(settings.tie_breaks);
  const submit = h("button.primary.big", "Save");

  async function save() {
    const changed = {
      round_format: format.value,
      tables: tables.count(),
      organizer_confirms: confirms.value,
      qr_cards: qr.value === (settings.qr_cards ?? usualQr) ? settings.qr_cards : qr.value,
      points: points.map((input) => input.value),
      tie_breaks: tieBreaks.order(),
    };
    await feed.change(
      "",
      { name: name.value, settings: changed },
      { method: "patch", done: "Settings saved" },
    );
    go(`${feed.address}/more`);
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, save);
  }

  fill(
    root,
    h(
      "form.stack",
      { onsubmit },
      h("section.panel.stack", field("Name of the event", name), format, tables, confirms, qr),
      h("section.panel.stack.tight", h("h3", "Points"), points),
      h("section.panel.stack.tight", h("h3", "Tie-breaks, in order"), tieBreaks),
      submit,
      h("p.muted.small.center", `Seating and lots are drawn from the seed ${seed}.`),
    ),
  );
}

// The lot settles every tie, so it can only be last.
function tieBreakOrder(chosen) {
  const used = new Set(chosen);
  const movable = [...new Set([...chosen, ...Object.keys(TIE_BREAKS)])].filter(
    (name) => name !== "lot",
  );
  const element = h("ul.list");
  function row(name, index) {
    function raise() {
      movable.splice(index - 1, 2, name, movable[index - 1]);
      draw();
    }
    const label = capitalized(TIE_BREAKS[name]);
    const up = button(null, raise, {
      kind: "quiet raise",
      icon: "back",
      "aria-label": `Move ${label} up`,
    });
    up.disabled = index === 0 || name === "lot";
    return h(
      "li",
      up,
      h(
        "div.grow",
        toggle(label, used.has(name), (on) => used[on ? "add" : "delete"](name)),
      ),
    );
  }
  const draw = () => fill(element, [...movable, "lot"].map(row));
  draw();
  return Object.assign(element, {
    order: () => [...movable, "lot"].filter((name) => used.has(name)),
  });
}
