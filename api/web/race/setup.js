// Who races, with which cards, and the races to go back to.

import { carpetBar, ownCarpetNotice } from "../components/carpet-choice.js";
import {
  button,
  field,
  fileButton,
  segmented,
  select,
  toggle,
  whileBusy,
} from "../components/controls.js";
import { ask } from "../components/dialog.js";
import { dock } from "../components/dock.js";
import { openMatchFile } from "../games/opening.js";
import { api, withQuery } from "../lib/api.js";
import { loadCarpet } from "../lib/carpets.js";
import { deckInUse, deckOptions, loadDeck } from "../lib/decks.js";
import { fill, h } from "../lib/dom.js";
import { go, refresh } from "../lib/router.js";
import { recall, remember } from "../lib/store.js";
import { language, tr, trNodes, trc } from "../lib/words.js";
import { meepleBadge } from "./meeples.js";
import { showRaceRules } from "./rules.js";
import { forgetRace, savedRaces, saveRace } from "./saved.js";

const [FEWEST, MOST] = [2, 4];
const SEAT_COLORS = [
  trc("seat", "Red"),
  trc("seat", "Blue"),
  trc("seat", "Gold"),
  trc("seat", "Green"),
];
// No saved board can have this name.
const PRINTED = "\n";
const RULES = [
  ["rainbow_start", tr("Short race, from the Rainbow Cloud")],
  ["basic_only", tr("Basic cards only")],
  ["championship", tr("Championship of three races")],
];

export async function renderSetup(root, route) {
  route.setTitle(tr("Run a race"));
  const carpet = await loadCarpet();
  const last = recall("race-setup", { seats: [{ name: "" }, { name: "" }], options: {} });
  const seats = last.seats.map((seat) => ({ ...seat }));
  const list = h("div.stack.tight");
  const rules = RULES.map(([name, label]) => [name, toggle(label, last.options[name])]);
  const decks = await deckOptions(carpet);
  const inUse = await deckInUse(carpet);
  const deck = select(decks, last.deck ?? inUse ?? "");
  const { boards } = await api.get("/v1/boards");
  let board = recall("race-board", "");
  const boardField = h("div.stack.tight");
  const cards = segmented({
    label: tr("The cards"),
    options: [
      [false, tr("On this phone")],
      [true, tr("From the box")],
    ],
    value: Boolean(last.options.own_cards),
    onchange(fromBox) {
      if (fromBox && !deck.value) deck.value = inUse ?? "";
      change();
    },
  });
  route.setTitle(tr("Run a race"), { rules: () => showRaceRules({ own_cards: cards.value }) });
  const cardsHint = h("p.muted.small");
  const submit = h("button.primary.big", tr("Start the race"));

  function seatRow(seat, index) {
    const usual = usualName(seat, index);
    const oninput = ({ target }) => (seat.name = target.value);
    const onlyPerson = !seat.bot && seats.filter(({ bot }) => !bot).length === 1;
    const remove = button(null, () => change(() => seats.splice(index, 1)), {
      kind: "quiet",
      icon: "cross",
      "aria-label": tr("Remove player {number}", { number: index + 1 }),
    });
    remove.disabled = seats.length === 1 || onlyPerson;
    const name = h("input", {
      type: "text",
      value: seat.name,
      placeholder: usual,
      maxlength: 30,
      "aria-label": tr("Name of player {number}", { number: index + 1 }),
      oninput,
    });
    return h(
      "div.seat-row",
      meepleBadge({ number: index }),
      name,
      seat.bot && h("span.badge", tr("bot")),
      remove,
    );
  }

  function change(edit) {
    edit?.();
    const add = (label, icon, seat) =>
      button(label, () => change(() => seats.push(seat)), { icon });
    const botsInTheWay = cards.value && seats.some(({ bot }) => bot);
    submit.disabled = seats.length < FEWEST || botsInTheWay;
    rules.find(([name]) => name === "basic_only")[1].hidden = cards.value;
    drawBoard();
    fill(cardsHint, hintAboutCards(cards.value, botsInTheWay, decks.length > 1));
    keep();
    fill(
      list,
      seats.map(seatRow),
      seats.length < MOST && [
        h(
          "div.actions",
          add(tr("Add a player"), "plus", { name: "" }),
          !cards.value && add(tr("Add a bot"), "bot", { name: "", bot: "smart" }),
        ),
        h(
          "p.muted.small",
          seats.length < FEWEST
            ? tr("A race needs two. Add a player or a bot.")
            : tr("With fewer than four, the Shadow Rider races too."),
        ),
      ],
    );
  }

  function drawBoard() {
    const choices = [
      ["", cards.value ? tr("No track: only judge the rounds") : tr("magicfold's stand-in")],
      ...boards.map(({ name }) => [name, name]),
      ...(cards.value ? [[PRINTED, tr("magicfold's printed stand-in")]] : []),
    ];
    const chosen = select(choices, board, (name) => {
      remember("race-board", (board = name));
      drawBoard();
    });
    board = chosen.value;
    const isSaved = board && board !== PRINTED;
    rules.find(([name]) => name === "rainbow_start")[1].hidden = cards.value && !board;
    const href = withQuery("#/race/board", { name: isSaved ? board : null });
    const link = h(
      "a.button.quiet",
      { href },
      isSaved ? tr("Edit this board") : tr("Describe your board"),
    );
    fill(boardField, field(tr("Board"), chosen, hintAboutBoard(cards.value, board)), link);
  }

  function keep() {
    const options = Object.fromEntries(rules.map(([name, rule]) => [name, rule.value]));
    options.own_cards = cards.value;
    remember("race-setup", { seats, options, deck: deck.value });
    return options;
  }

  async function start() {
    const options = keep();
    const named = seats.map((seat, index) => ({
      ...seat,
      name: seat.name.trim() || usualName(seat, index),
    }));
    const match = await api.post("/v1/matches", {
      game: "magic-fold",
      options: { table: true, ...options, printed_track: board === PRINTED },
      board: board && board !== PRINTED ? board : undefined,
      seats: named,
      strict: false,
      carpet: carpet.name,
      deck: deck.value && !cards.value ? (await loadDeck(carpet, deck.value)).text : undefined,
    });
    saveRace({
      id: match.id,
      token: match.host_token,
      carpet: carpet.name,
      deck: deck.value || undefined,
      names: match.seats.map(({ name }) => name),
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
    races.length > 0 &&
      h("section.panel", h("h2", tr("Your races")), h("ul.list", races.map(raceRow))),
    h(
      "form.stack",
      { onsubmit, oninput: keep },
      h("section.panel.stack", h("h2", tr("Who races?")), list),
      h(
        "section.panel.stack.tight",
        cards,
        cardsHint,
        boardField,
        rules.map(([, rule]) => rule),
        decks.length > 1 && field(tr("Deck"), deck),
      ),
      dock(null, submit),
    ),
    fileButton(tr("Open a saved race"), ([file]) => openMatchFile(file), { icon: "upload" }),
    carpetBar(carpet),
    carpet.notice && ownCarpetNotice(),
  );
}

function hintAboutCards(fromBox, botsInTheWay, hasDecks) {
  if (!fromBox) return tr("The phone deals, times the folding and takes the claims.");
  if (botsInTheWay) return tr("A bot cannot pick up a real card. Remove it to race this way.");
  return [
    tr("Nobody touches the phone while folding: one photo checks each round."),
    " ",
    !hasDecks &&
      trNodes("{scan}, and it knows their rewards.", {
        scan: h("a", { href: "#/decks" }, tr("Scan your cards once")),
      }),
  ];
}

function hintAboutBoard(fromBox, board) {
  if (fromBox && !board)
    return tr("You move the meeples. Describe your board to have places shown.");
  if (!board || board === PRINTED) return tr("Our track and cobras are not those in the box.");
  return fromBox && tr("Each round then asks whose fold is whose, and which token they took.");
}

function usualName(seat, index) {
  return seat.bot ? tr("{color} bot", { color: SEAT_COLORS[index] }) : SEAT_COLORS[index];
}

function raceRow({ id, token, names, status = tr("Not begun"), time }) {
  const title = names.join(", ");
  async function remove() {
    if (!(await ask(tr("Delete this race?"), title, { yes: tr("Delete"), danger: true }))) return;
    await api.delete(`/v1/matches/${id}`, { headers: { "X-Seat-Token": token } }).catch((error) => {
      if (error.status !== 404) throw error;
    });
    forgetRace(id);
    refresh();
  }
  const when = new Date(time).toLocaleString(language, {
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
      "aria-label": tr("Delete the race of {title}", { title }),
    }),
  );
}
