// Who races, with which cards, and the races to go back to.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import { button, field, select, toggle, whileBusy } from "../components/controls.js";
import { ask } from "../components/dialog.js";
import { api } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { deckOptions, loadDeck } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { go, refresh } from "../lib/router.js";
import { recall, remember } from "../lib/store.js";
import { meepleBadge } from "./meeples.js";
import { forgetRace, savedRaces, saveRace } from "./saved.js";

const [FEWEST, MOST] = [2, 4];
const SEAT_COLORS = ["Red", "Blue", "Gold", "Green"];
const RULES = [
  ["rainbow_start", "Short race, from the Rainbow Cloud"],
  ["basic_only", "Basic cards only"],
  ["championship", "Championship of three races"],
];

export async function renderSetup(root, route) {
  route.setTitle("Run a race");
  const carpet = await loadCarpet();
  const last = recall("race-setup", { seats: [{ name: "" }, { name: "" }], options: {} });
  const seats = last.seats.map((seat) => ({ ...seat }));
  const list = h("div.stack.tight");
  const rules = RULES.map(([name, label]) => [name, toggle(label, last.options[name])]);
  const decks = await deckOptions(carpet);
  const deck = select(decks, last.deck ?? "");
  const submit = h("button.primary.big", "Start the race");

  function seatRow(seat, index) {
    const usual = usualName(seat, index);
    const oninput = ({ target }) => (seat.name = target.value);
    const onlyPerson = !seat.bot && seats.filter(({ bot }) => !bot).length === 1;
    const remove = button(null, () => change(() => seats.splice(index, 1)), {
      kind: "quiet",
      icon: "cross",
      "aria-label": `Remove player ${index + 1}`,
    });
    remove.disabled = seats.length === 1 || onlyPerson;
    const name = h("input", {
      type: "text",
      value: seat.name,
      placeholder: usual,
      maxlength: 30,
      "aria-label": `Name of player ${index + 1}`,
      oninput,
    });
    return h(
      "div.seat-row",
      meepleBadge({ number: index }),
      name,
      seat.bot && h("span.badge", "bot"),
      remove,
    );
  }

  function change(edit) {
    edit?.();
    const add = (label, icon, seat) =>
      button(label, () => change(() => seats.push(seat)), { icon });
    submit.disabled = seats.length < FEWEST;
    fill(
      list,
      seats.map(seatRow),
      seats.length < MOST && [
        h(
          "div.actions",
          add("Add a player", "plus", { name: "" }),
          add("Add a bot", "bot", { name: "", bot: "smart" }),
        ),
        h(
          "p.muted.small",
          seats.length < FEWEST
            ? "A race needs two. Add a player or a bot."
            : "With fewer than four, the Shadow Rider races too.",
        ),
      ],
    );
  }

  async function start() {
    const options = Object.fromEntries(rules.map(([name, rule]) => [name, rule.value]));
    remember("race-setup", { seats, options, deck: deck.value });
    const named = seats.map((seat, index) => ({
      ...seat,
      name: seat.name.trim() || usualName(seat, index),
    }));
    const match = await api.post("/v1/matches", {
      game: "magic-fold",
      options: { table: true, ...options },
      seats: named,
      carpet: carpet.name,
      deck: deck.value ? (await loadDeck(carpet, deck.value)).text : undefined,
    });
    saveRace({
      id: match.id,
      token: match.host_token,
      carpet: carpet.name,
      names: named.map(({ name }) => name),
    });
    go(`#/race/${match.id}`);
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(submit, start);
  }

  change();
  const races = savedRaces();
  fill(
    root,
    races.length > 0 && h("section.panel", h("h2", "Your races"), h("ul.list", races.map(raceRow))),
    h(
      "form.stack",
      { onsubmit },
      h("section.panel.stack", h("h2", "Who races?"), list),
      h(
        "section.panel.stack.tight",
        rules.map(([, rule]) => rule),
        decks.length > 1 && field("Deck", deck),
      ),
      submit,
    ),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
}

function usualName(seat, index) {
  return seat.bot ? `${SEAT_COLORS[index]} bot` : SEAT_COLORS[index];
}

function raceRow({ id, token, names, status = "Not begun", time }) {
  const title = names.join(", ");
  async function remove() {
    if (!(await ask("Delete this race?", title, { yes: "Delete", danger: true }))) return;
    await api.delete(`/v1/matches/${id}`, { headers: { "X-Seat-Token": token } }).catch((error) => {
      if (error.status !== 404) throw error;
    });
    forgetRace(id);
    refresh();
  }
  const when = new Date(time).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return h(
    "li",
    h(
      "a.grow.race-link",
      { href: `#/race/${id}` },
      h("strong", title),
      h("span.muted.small", `${status} · ${when}`),
    ),
    button(null, remove, {
      kind: "quiet",
      icon: "trash",
      "aria-label": `Delete the race of ${title}`,
    }),
  );
}
