// The frame around any game's table: the news, the result, handing over, undo and the log.
//
// A game's table.js exports `draw(context)`, which gives `{main, side, prompt, actions}`, and
// `hasSecrets(view)`. It may export `idleMove(table)`: a move that is no decision at all.

import { button, empty } from "../components/controls.js";
import { sheet, showError } from "../components/dialog.js";
import { dock } from "../components/dock.js";
import { glyph } from "../components/glyphs.js";
import { api, download } from "../lib/api.js";
import { fill, h, pause } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { showInvites } from "./invites.js";
import { seatName } from "./pieces.js";
import { GAMES, saveMatch, savedMatches } from "./shelf.js";
import { Sitting } from "./sitting.js";

const LOOK_EVERY_MILLISECONDS = 1500;

export async function render(root, route) {
  const [, id = "", token] = route.parts;
  if (token) return takeSeat(id, token);
  const saved = savedMatches().find((match) => match.id === id);
  if (!saved) {
    const lobby = h("a.button", { href: "#/games" }, "See the games");
    return fill(root, empty("You have no seat here", "Ask the host for your seat's link.", lobby));
  }
  route.setTitle(GAMES.get(saved.game).title, { back: "#/games" });
  route.wide();
  const rules = await import(`./${saved.game}/table.js`);
  const sitting = new Sitting(saved, rules, route.signal);
  const redraw = painter(root, sitting);
  await sitting.look();
  redraw();
  if (route.query.has("invite") && saved.invites.length) {
    history.replaceState(null, "", location.hash.split("?")[0]);
    showInvites(saved.invites);
  }
  if (sitting.isShared) follow(sitting, redraw);
}

/** Keep a seat link's token on this device, and take it out of the address. */
async function takeSeat(id, token) {
  const path = `/v1/matches/${encodeURIComponent(id)}`;
  const table = await api.get(path, null, { headers: { "X-Seat-Token": token } });
  const known = savedMatches().find((match) => match.id === id);
  const seats = table.seat === null ? [] : [table.seat];
  if (known?.isHost) {
    saveMatch({ ...known, local: [...new Set([...known.local, ...seats])] });
  } else {
    const names = table.seats.map(({ name }) => name);
    saveMatch({
      id,
      game: table.game,
      token,
      local: seats,
      invites: [],
      names,
      status: "just begun",
    });
  }
  go(`#/games/match/${encodeURIComponent(id)}`, { replace: true });
}

async function follow(sitting, redraw) {
  let offline = false;
  while (await pause(LOOK_EVERY_MILLISECONDS).then(() => !sitting.signal.aborted)) {
    if (document.hidden) continue;
    const { step } = sitting.table;
    try {
      await sitting.look();
      offline = false;
    } catch (error) {
      if (!offline) showError(error);
      offline = true;
    }
    if (sitting.table.step !== step) redraw();
  }
}

function painter(root, sitting) {
  /** What the player has selected but not yet played. It lasts while their choices do. */
  let picked = {};
  let choices = "";

  async function change(request) {
    try {
      await request;
    } catch (error) {
      if (error.code !== "stale_step") throw error;
      await sitting.look();
    }
    picked = {};
    redraw();
  }

  function redraw() {
    const { table, saved } = sitting;
    const offered = JSON.stringify([table.seat, table.moves]);
    if (offered !== choices) [picked, choices] = [{}, offered];
    const parts = sitting.rules.draw({
      table,
      view: table.view,
      local: saved.local,
      picked,
      redraw,
      offered: (type) => table.moves.map(({ move }) => move).filter((move) => move.type === type),
      play: (move, seat) => move && change(sitting.play(move, seat)),
    });
    const focused = document.activeElement?.dataset.key;
    const news = newsBox(sitting);
    fill(
      root,
      h(
        "div.game-table",
        h("div.stack", table.result ? resultBanner(table) : news, parts.main),
        h("div.game-side", parts.side, tools(sitting, change), tableDock(sitting, parts, change)),
      ),
    );
    news.scrollTop = news.scrollHeight;
    if (focused)
      root.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
    if (table.result) scrollTo(0, 0);
  }
  return redraw;
}

function tableDock(sitting, { prompt, actions = [] }, change) {
  const { table, handOverTo } = sitting;
  if (table.result) {
    return dock(null, h("a.button.primary", { href: `#/games/new/${table.game}` }, "Play again"));
  }
  if (handOverTo !== null) {
    const take = async () => {
      await change(sitting.takeDevice(handOverTo));
      scrollTo(0, 0);
    };
    const reveal = button("Show my cards", take, { kind: "primary", icon: "eye" });
    return dock(["Pass the device to ", seatName(table, handOverTo)], actions, reveal);
  }
  const waitedFor = table.to_move.map((seat) => seatName(table, seat));
  const mine = table.to_move.includes(table.seat);
  const whose = sitting.saved.local.length > 1 && mine && seatName(table, table.seat);
  return dock(mine ? [whose, h("span", prompt)] : ["Waiting for ", waitedFor], actions);
}

function newsBox({ table, readUpTo }) {
  const firstLine = table.log_length - table.log.length;
  const lines = table.log.map((line, index) =>
    h("li", { class: firstLine + index < readUpTo ? "muted" : null }, line),
  );
  return h("ol.game-news", { tabindex: 0, "aria-label": "What just happened" }, lines);
}

function resultBanner({ result }) {
  return h(
    "section.game-result",
    glyph(result.winners.length ? "trophy" : "flag"),
    h("h2", result.summary),
  );
}

function tools(sitting, change) {
  const { table, saved } = sitting;
  async function showLog() {
    const lines = await sitting.wholeLog();
    sheet("The log, newest first", () =>
      h(
        "ol.game-log",
        { reversed: true },
        lines.reverse().map((line) => h("li", line)),
      ),
    );
  }
  return h(
    "div.row.centered",
    button("Undo", () => change(sitting.undo()), {
      kind: "quiet",
      icon: "undo",
      disabled: !table.can_undo,
    }),
    button("Log", showLog, { kind: "quiet", icon: "list" }),
    saved.invites.length > 0 &&
      button("Seat links", () => void showInvites(saved.invites), { kind: "quiet", icon: "link" }),
    saved.isHost &&
      button("Save", () => download(`${sitting.path}/export`, sitting.options), {
        kind: "quiet",
        icon: "download",
      }),
  );
}
