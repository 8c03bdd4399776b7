// The scorer for a real table: tap each player's open cards, and read the total.

import { button, notice, segmented, toggle } from "../../components/controls.js";
import { ask, sheet, showError } from "../../components/dialog.js";
import { dock } from "../../components/dock.js";
import { api } from "../../lib/api.js";
import { fill, h, plural } from "../../lib/dom.js";
import { recall, remember } from "../../lib/store.js";
import { scoreLines, wholeCard } from "./cards.js";

const MOST_PLAYERS = 5;
const MOST_CARDS = 12;
const freshTable = () => ({ players: [[]], most: [] });

export async function render(root, route) {
  route.setTitle("Score Fairy Tale", { back: "#/games" });
  const { cards, factions } = await api.get("/v1/games/fairy-tale/components");
  let table = recall("tale-scorer", freshTable());
  let [current, faction, scores, asked] = [0, factions[0], [], 0];
  const [seats, list, foot] = [h("div.row"), h("div.stack.tight"), h("div.tale-foot")];

  const contested = () => {
    const held = cards.filter((card) => card.most && table.players[current].includes(card.name));
    return table.players.filter((hand) => hand.length).length > 1
      ? []
      : [...new Set(held.map((card) => card.most))];
  };

  function score(own) {
    const rivals = table.players.filter((hand) => hand !== own && hand.length);
    const body = { cards: own, rivals, most: rivals.length ? [] : table.most };
    return api.post("/v1/games/fairy-tale/score", body, { signal: route.signal });
  }

  async function changed() {
    remember("tale-scorer", table);
    draw();
    const mine = ++asked;
    const answers = await Promise.all(table.players.map(score)).catch(showError);
    if (!answers || mine !== asked) return;
    scores = answers;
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
          step(`Remove ${card.name}`, "minus", false, () => own.splice(own.indexOf(card.name), 1)),
          h("strong", count),
        ],
        step(`Add ${card.name}`, "plus", !left || own.length === MOST_CARDS, () =>
          own.push(card.name),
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
    if (!(await ask("Clear the table?", null, { yes: "Clear", danger: true }))) return;
    [table, scores] = [freshTable(), []];
    turnTo(0);
  }

  function claim(kind, on) {
    table.most = [...table.most.filter((other) => other !== kind), ...(on ? [kind] : [])];
    changed();
  }

  function draw() {
    const focused = document.activeElement?.dataset.key;
    const { players } = table;
    const own = scores[current];
    const explain = () =>
      void sheet(plural(own.total, "point"), () => [
        scoreLines(own),
        own.notes.map((text) => notice("info", text)),
      ]);
    fill(
      seats,
      players.map((_, seat) =>
        h(
          "button.chip",
          { "aria-pressed": seat === current, onclick: () => turnTo(seat) },
          `Player ${seat + 1}: ${scores[seat]?.total ?? 0}`,
        ),
      ),
      players.length < MOST_PLAYERS &&
        button("Add a player", () => turnTo(players.length), { kind: "quiet" }),
    );
    fill(list, cards.filter((card) => card.faction === faction).map(cardRow));
    const bar = dock(
      [
        h("span.tale-total", plural(own?.total ?? 0, "point")),
        h("span.muted", `from ${plural(players[current].length, "open card")}`),
      ],
      button("Clear", clear),
      button("Card by card", explain, { kind: "primary", disabled: !own?.lines.length }),
    );
    bar.prepend(
      ...contested().map((kind) =>
        toggle(`Nobody has more ${kind}`, table.most.includes(kind), (on) => claim(kind, on)),
      ),
    );
    fill(foot, bar);
    if (focused)
      root.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }

  function show(next) {
    faction = next;
    draw();
  }

  const tabs = segmented({
    options: factions.map((name) => [name, name]),
    value: faction,
    onchange: show,
  });
  fill(
    root,
    h("p.muted", "Add each player's open cards. Closed cards count for nothing."),
    seats,
    h("div.game-modes", tabs),
    list,
    foot,
  );
  await changed();
}
