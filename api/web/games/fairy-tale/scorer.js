// The scorer for a real table: tap each player's open cards, and read the total.

import { button, notice, segmented, toggle } from "../../components/controls.js";
import { ask, askText, sheet } from "../../components/dialog.js";
import { dock } from "../../components/dock.js";
import { failure, latestOnly } from "../../components/latest.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/store.js";
import { component, tr, trn } from "../../lib/words.js";
import { loadComponents, ownSet, setChoice } from "../own-set.js";
import { scoreLines, wholeCard } from "./cards.js";

const MOST_PLAYERS = 5;
const MOST_CARDS = 12;
const LONGEST_NAME = 30;
const freshTable = () => ({ players: [[]], names: [], most: [] });

function standIns(score) {
  const count = score?.stand_ins.length;
  return count
    ? trn(
        "Uses our stand-in values for {count} card: yours may differ.",
        "Uses our stand-in values for {count} cards: yours may differ.",
        count,
      )
    : null;
}

export async function render(root, route) {
  route.setTitle(tr("Score Fairy Tale"), { back: "#/games" });
  const { cards, factions } = await loadComponents("fairy-tale");
  let table = { ...freshTable(), ...recall("tale-scorer") };
  const nameOf = (seat) => table.names[seat] || tr("Player {seat}", { seat: seat + 1 });
  let [current, faction] = [0, factions[0]];
  /** Each player's score, or null while it is being asked for or if that failed. */
  let scores = null;
  let trouble = null;
  const nextRequest = latestOnly(route.signal);
  // Cards of another set stay in the table, and count again when that set is back.
  const inSet = (hand) => hand.filter((name) => cards.some((card) => card.name === name));
  const [seats, list, foot] = [h("div.row"), h("div.stack.tight"), h("div.tale-foot")];

  const contested = () => {
    const held = cards.filter((card) => card.most && table.players[current].includes(card.name));
    return table.players.filter((hand) => inSet(hand).length).length > 1
      ? []
      : [...new Set(held.map((card) => card.most))];
  };

  function score(own, signal) {
    const rivals = table.players
      .filter((hand) => hand !== own)
      .map(inSet)
      .filter((hand) => hand.length);
    const body = {
      cards: inSet(own),
      rivals,
      most: rivals.length ? [] : table.most,
      components: ownSet("fairy-tale")?.text,
    };
    return api.post("/v1/games/fairy-tale/score", body, { signal });
  }

  async function changed() {
    remember("tale-scorer", table);
    const signal = nextRequest();
    [scores, trouble] = [null, null];
    draw();
    const outcome = await Promise.all(table.players.map((own) => score(own, signal))).then(
      (answers) => [answers, null],
      (error) => [null, error],
    );
    if (signal.aborted) return;
    [scores, trouble] = outcome;
    draw();
  }

  function cardRow(card) {
    const own = table.players[current];
    const count = own.filter((name) => name === card.name).length;
    const left = card.count - table.players.flat().filter((name) => name === card.name).length;
    const step = (label, icon, disabled, change) =>
      button(null, () => (change(), void changed()), {
        icon,
        disabled,
        "aria-label": label,
        "data-key": label,
      });
    return wholeCard(
      card,
      { class: count ? "held" : null },
      h(
        "span.tale-count",
        count > 0 && [
          step(tr("Remove {name}", { name: component(card.name) }), "minus", false, () =>
            own.splice(own.indexOf(card.name), 1),
          ),
          h("strong", count),
        ],
        step(
          tr("Add {name}", { name: component(card.name) }),
          "plus",
          !left || inSet(own).length >= MOST_CARDS,
          () => own.push(card.name),
        ),
      ),
    );
  }

  function turnTo(seat) {
    current = seat;
    table.players[seat] ??= [];
    changed();
  }

  async function clear() {
    if (!(await ask(tr("Clear the table?"), null, { yes: tr("Clear"), danger: true }))) return;
    table = { ...freshTable(), names: table.names, players: table.players.map(() => []) };
    turnTo(0);
  }

  async function rename() {
    const options = { value: table.names[current] ?? "", maxlength: LONGEST_NAME };
    table.names[current] = (await askText(nameOf(current), tr("Name"), options)) || options.value;
    changed();
  }

  async function remove() {
    const question = [tr("Remove {name}?", { name: nameOf(current) }), tr("Their cards go too.")];
    const hasCards = table.players[current].length > 0;
    if (hasCards && !(await ask(...question, { yes: tr("Remove"), danger: true }))) return;
    table.players.splice(current, 1);
    table.names.splice(current, 1);
    table.most = [];
    turnTo(Math.max(0, current - 1));
  }

  function claim(kind, on) {
    table.most = [...table.most.filter((other) => other !== kind), ...(on ? [kind] : [])];
    changed();
  }

  function draw() {
    const { players } = table;
    const own = scores?.[current];
    const explain = () =>
      void sheet(trn("{count} point", "{count} points", own.total), () => [
        scoreLines(own),
        own.notes.map((text) => notice("info", text)),
      ]);
    fill(
      seats,
      players.map((_, seat) =>
        h(
          "button.chip",
          {
            "aria-pressed": seat === current,
            "data-key": `player${seat}`,
            onclick: () => ((current = seat), draw()),
          },
          h("span", h("bdi", nameOf(seat)), `: ${scores?.[seat].total ?? "…"}`),
        ),
      ),
      players.length < MOST_PLAYERS &&
        button(tr("Add a player"), () => turnTo(players.length), { kind: "quiet" }),
      button(tr("Name"), rename, { kind: "quiet", icon: "edit" }),
      players.length > 1 && button(tr("Remove"), remove, { kind: "quiet", icon: "trash" }),
    );
    fill(list, cards.filter((card) => card.faction === faction).map(cardRow));
    const bar = dock(
      [
        h(
          "span.tale-total",
          own
            ? trn("{count} point", "{count} points", own.total)
            : trouble
              ? tr("No total")
              : tr("… points"),
        ),
        h(
          "span.muted",
          trn("from {count} open card", "from {count} open cards", inSet(players[current]).length),
        ),
        h("span.tale-stand-ins", standIns(own)),
      ],
      button(tr("Clear"), clear),
      button(tr("Card by card"), explain, { kind: "primary", disabled: !own?.lines.length }),
    );
    bar.prepend(
      ...(trouble ? [failure(trouble, changed)] : []),
      ...contested().map((kind) =>
        toggle(
          tr("Nobody has more {kind}", { kind: component(kind) }),
          table.most.includes(kind),
          (on) => claim(kind, on),
        ),
      ),
    );
    fill(foot, bar);
  }

  function show(next) {
    faction = next;
    draw();
  }

  const tabs = segmented({
    label: h("span.visually-hidden", tr("Faction")),
    options: factions.map((name) => [name, component(name)]),
    value: faction,
    onchange: show,
  });
  fill(
    root,
    h("p.muted", tr("Add each player's open cards. Closed cards count for nothing.")),
    h(
      "details",
      { open: Boolean(ownSet("fairy-tale")) },
      h("summary", tr("Use my own cards")),
      setChoice("fairy-tale"),
    ),
    seats,
    h("div.game-modes", tabs),
    list,
    foot,
  );
  await changed();
}
