// The organizer's choices. Each can change at any time, and the standings follow.

import { button, field, segmented, stepper, toggle, whileBusy } from "../components/controls.js";
import { capitalized, fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { placeName, tr } from "../lib/words.js";
import { balancedText } from "./attention.js";
import { FORMATS, TIE_BREAKS } from "./parts.js";

export function formatChoice(value) {
  return segmented({ label: tr("A round is"), options: Object.entries(FORMATS), value });
}

export function apartChoice(value) {
  return toggle(tr("Keep clubs and families apart"), value);
}

export function tablesInput(value) {
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: 2500,
    placeholder: tr("As many as needed"),
    value,
  });
  const element = field(
    tr("Tables in the hall"),
    input,
    tr("With too few, a round is played in two or more sittings."),
  );
  return Object.assign(element, { count: () => Number(input.value) || null });
}

export function renderSettings(root, route, feed) {
  route.setTitle(tr("Settings"), { back: `${feed.address}/more` });
  const { settings, seed } = feed.event;
  const name = h("input", { type: "text", required: true, maxlength: 80, value: feed.event.name });
  const format = formatChoice(settings.round_format);
  const tables = tablesInput(settings.tables);
  const confirms = toggle(tr("I confirm each judge's result"), settings.organizer_confirms);
  const qr = toggle(tr("The camera names the card in the photo"), settings.qr_cards ?? true);
  const apart = apartChoice(settings.keep_apart);
  const points = pointsInput(settings, feed.event.balanced_points);
  const firstName = feed.event.name;
  const tieBreaks = tieBreakOrder(settings.tie_breaks);
  const submit = h("button.primary.big", tr("Save"));

  async function save() {
    const typed = {
      round_format: format.value,
      tables: tables.count(),
      organizer_confirms: confirms.value,
      qr_cards: qr.value === (settings.qr_cards ?? true) ? settings.qr_cards : qr.value,
      keep_apart: apart.value,
      ...points.values(),
      tie_breaks: tieBreaks.order(),
    };
    // Only what was changed here, so that another organizer's change is not put back.
    const changed = Object.entries(typed).filter(
      ([key, value]) => JSON.stringify(value) !== JSON.stringify(settings[key]),
    );
    const body = {
      name: name.value === firstName ? null : name.value,
      settings: Object.fromEntries(changed),
    };
    if (changed.length || body.name)
      await feed.change("", body, { method: "patch", done: tr("Settings saved") });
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
      h(
        "section.panel.stack",
        field(tr("Name of the event"), name),
        format,
        tables,
        apart,
        confirms,
        qr,
      ),
      h("section.panel.stack.tight", h("h2", tr("Points")), points),
      h("section.panel.stack.tight", h("h2", tr("Tie-breaks, in order")), tieBreaks),
      submit,
      h("p.muted.small.center", tr("Seating and lots are drawn from the seed {seed}.", { seed })),
    ),
  );
}

function pointsInput(settings, balanced) {
  const steppers = Object.entries(balanced).map(([key, { length }]) => [
    key,
    (settings[key] ?? settings.points)
      .slice(0, length)
      .map((value, index) =>
        stepper({
          label: tr("{place} of {players}", { place: placeName(index + 1), players: length }),
          max: 1000,
          value,
        }),
      ),
  ]);
  const [[, full], ...short] = steppers;
  const shortOnes = h(
    "div.stack.tight",
    short.map(([, inputs]) => inputs),
  );
  const own = toggle(
    tr("Other points at short tables"),
    short.some(([key]) => settings[key]),
    (on) => (shortOnes.hidden = !on),
  );
  shortOnes.hidden = !own.value;
  function balance() {
    for (const [key, inputs] of steppers)
      inputs.forEach((input, index) => (input.value = balanced[key][index]));
    [own.value, shortOnes.hidden] = [true, false];
  }
  const element = h(
    "div.stack.tight",
    full,
    own,
    shortOnes,
    button(tr("Use balanced points"), balance),
    h(
      "p.muted.small",
      tr("Recommended, since every table then pays the same on average: {points}", {
        points: balancedText(balanced),
      }),
    ),
  );
  const valuesOf = ([key, inputs]) => [
    key,
    inputs === full || own.value ? inputs.map((input) => input.value) : null,
  ];
  return Object.assign(element, { values: () => Object.fromEntries(steppers.map(valuesOf)) });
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
      "aria-label": tr("Move {label} up", { label }),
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
