// Setting up a match: the mode, who sits where, and any options.

import { button, empty, field, segmented, select, stepper } from "../components/controls.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { keepFields } from "../lib/drafts.js";
import { recall, remember } from "../lib/store.js";
import { component, tr, trc } from "../lib/words.js";
import { hostMatch, PLACES, whoPlaysWhere } from "./opening.js";
import { loadComponents, ownSet, setChoice } from "./own-set.js";
import { marker } from "./pieces.js";
import { GAMES } from "./shelf.js";

const BOTS = [
  ["search", tr("Strong bot")],
  ["smart", tr("Clever bot")],
  ["random", tr("Random bot")],
];
const SITTERS = [...PLACES, ...BOTS];
const LAPSE_CHANCES = [
  [0, tr("Never")],
  [0.1, tr("Sometimes")],
  [0.3, tr("Often")],
];
const MODES = new Map([
  ["basic", trc("mode", "Basic")],
  ["expert", trc("mode", "Expert")],
  ["partnership", trc("mode", "Partnership")],
  ["garfield", trc("mode", "Garfield")],
  ["learning", trc("mode", "Learning")],
  ["apprentice", trc("mode", "Apprentice")],
  ["certified", trc("mode", "Certified")],
]);
const MOST_SEATS = 6;
const USUAL_SEATS = 3;

const isBot = (seat) => BOTS.some(([kind]) => kind === seat.sitter);

export async function render(root, route) {
  const name = route.parts[1];
  if (!GAMES.has(name)) {
    return fill(
      root,
      empty(tr("No such game"), null, h("a.button", { href: "#/games" }, tr("See the games"))),
    );
  }
  route.setTitle(GAMES.get(name).title, { back: "#/games" });
  const [{ games }, { characters }] = await Promise.all([
    api.get("/v1/games"),
    loadComponents(name),
  ]);
  const game = games.find((one) => one.name === name);
  const seats = Array.from({ length: MOST_SEATS }, (_, seat) => ({
    name: "",
    sitter: seat ? "smart" : "here",
  }));
  const plan = {
    mode: game.modes[0].name,
    count: USUAL_SEATS,
    seats,
    lapse: 0.1,
    ...recall(`setup.${name}`),
  };
  const extras = { first: null, characters: [] };
  const [modeText, seating, more] = [h("p.muted.small"), h("div.stack"), h("div.stack")];
  const rows = plan.seats.map(seatRow);

  function drawSeats() {
    const mode = game.modes.find((one) => one.name === plan.mode);
    const [min, max] = [Math.min(...mode.players), Math.max(...mode.players)];
    plan.count = Math.min(max, Math.max(min, plan.count));
    function drawRows(count) {
      plan.count = count;
      rows.forEach((row, seat) => (row.hidden = seat >= count));
      drawMore();
    }
    fill(modeText, mode.description);
    fill(
      seating,
      stepper({ label: trc("how many", "Players"), min, max, value: plan.count, onchange: drawRows }),
      h("div.stack.tight", rows),
    );
    drawRows(plan.count);
  }

  function drawMore() {
    const numbers = [...Array(plan.count).keys()];
    if (!numbers.includes(extras.first)) extras.first = null;
    const firsts = [
      [null, tr("By lot")],
      ...numbers.map((seat) => [seat, tr("Seat {seat}", { seat: seat + 1 })]),
    ];
    const cast = characters && [
      [null, tr("By lot")],
      ...characters.map((one) => [one.name, component(one.name)]),
    ];
    fill(
      more,
      game.options.first &&
        field(
          tr("Who starts"),
          select(firsts, extras.first, (seat) => (extras.first = seat)),
        ),
      game.options.lapse_chance &&
        segmented({
          label: tr("Bots forget their curses"),
          options: LAPSE_CHANCES,
          value: plan.lapse,
          onchange: (chance) => (plan.lapse = chance),
        }),
      cast &&
        h(
          "div.grid",
          numbers.map((seat) =>
            field(
              tr("Seat {seat} plays", { seat: seat + 1 }),
              select(
                cast,
                extras.characters[seat] ?? null,
                (one) => (extras.characters[seat] = one),
              ),
            ),
          ),
        ),
      setChoice(name),
    );
  }

  function options() {
    const chosen = Array.from({ length: plan.count }, (_, seat) => extras.characters[seat]);
    const spare = byLot(
      (characters ?? []).map((one) => one.name).filter((one) => !chosen.includes(one)),
    );
    return {
      first: extras.first ?? undefined,
      lapse_chance: game.options.lapse_chance && plan.lapse,
      characters: chosen.some(Boolean) ? chosen.map((one) => one ?? spare.pop()) : undefined,
    };
  }

  function chooseMode(mode) {
    plan.mode = mode;
    drawSeats();
  }

  const modes = game.modes.map((mode) => [mode.name, MODES.get(mode.name) ?? mode.name]);
  drawSeats();
  fill(
    root,
    modes.length > 1 &&
      h(
        "div.game-modes",
        segmented({ label: tr("Mode"), options: modes, value: plan.mode, onchange: chooseMode }),
      ),
    modeText,
    h("section.panel", seating),
    h("details", { open: Boolean(ownSet(name)) }, h("summary", tr("More options")), more),
    button(tr("Start the game"), begin, { kind: "primary", big: true }),
  );
  const typed = keepFields(`setup.${name}`, root);

  async function begin() {
    await start(name, plan, options(), ownSet(name)?.text);
    typed.drop();
  }
}

function seatRow(seat, number) {
  const name = h("input", {
    type: "text",
    maxlength: 80,
    value: seat.name,
    placeholder: tr("Name"),
    "aria-label": tr("Name in seat {number}", { number: number + 1 }),
    oninput: () => (seat.name = name.value),
  });
  const sitter = select(SITTERS, seat.sitter, (kind) => (seat.sitter = kind));
  sitter.setAttribute("aria-label", tr("Who plays seat {number}", { number: number + 1 }));
  return h("div.game-seat", marker(number), name, sitter);
}

function byLot(names) {
  return names
    .map((name) => [Math.random(), name])
    .sort(([a], [b]) => a - b)
    .map(([, name]) => name);
}

async function start(game, plan, options, components) {
  const seats = plan.seats.slice(0, plan.count);
  const made = await api.post("/v1/matches", {
    game,
    mode: plan.mode,
    options,
    components,
    ...whoPlaysWhere(seats.map((seat) => seat.sitter)),
    seats: seats.map((seat) => ({
      name: seat.name.trim() || null,
      bot: isBot(seat) ? seat.sitter : null,
    })),
  });
  remember(`setup.${game}`, plan);
  hostMatch(
    made,
    seats.map((seat) => seat.sitter),
    { replace: true },
  );
}
