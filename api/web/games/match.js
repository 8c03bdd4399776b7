// The frame around any game's table: the news, the result, handing over, undo and the log.
//
// A game's table.js exports `draw(context)`, which gives `{main, side, prompt, actions}` and
// perhaps `{asked, aside, headlines, inView, standings}`; `howToPlay(table)`; and
// `hasSecrets(view)`. It may export `idleMove(table)`, a move that is no decision at all, and
// `isForAll(view)`, for a moment in which everyone at the device has a say.

import { button, empty, notice } from "../components/controls.js";
import { ask, sheet, showError, toast } from "../components/dialog.js";
import { bringIntoView, dock } from "../components/dock.js";
import { glyph } from "../components/glyphs.js";
import { languageSwitch } from "../components/language-switch.js";
import { showRules } from "../components/rules.js";
import { api, download } from "../lib/api.js";
import { fill, h, pause } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { tr, trNodes } from "../lib/words.js";
import { pleaNotice, secrecyNotes } from "./fair-play.js";
import { Headlines } from "./headlines.js";
import { showInvites } from "./invites.js";
import { seatName } from "./pieces.js";
import { forgetMatch, GAMES, saveMatch, savedMatches } from "./shelf.js";
import { Sitting } from "./sitting.js";

const LOOK_EVERY_MILLISECONDS = 1500;

export async function render(root, route) {
  const [, id = "", token] = route.parts;
  if (token) return takeSeat(id, token);
  const saved = savedMatches().find((match) => match.id === id);
  const lobby = h("a.button", { href: "#/games" }, tr("See the games"));
  if (!saved) {
    return fill(
      root,
      empty(tr("You have no seat here"), tr("Ask the host for your seat's link."), lobby),
    );
  }
  const { title } = GAMES.get(saved.game);
  route.setTitle(title, { back: "#/games" });
  route.wide();
  route.noTabs();
  const rules = await import(`./${saved.game}/table.js`);
  const sitting = new Sitting(saved, rules, route.signal);
  const redraw = painter(root, sitting);
  try {
    await sitting.look();
  } catch (error) {
    // A seat's token opens nothing once its match is gone, as a guest's is after some hours.
    if (!["unknown_match", "not_joined"].includes(error.code)) throw error;
    forgetMatch(id);
    return fill(
      root,
      empty(tr("This match is gone"), tr("It has expired, or was put away."), lobby),
    );
  }
  route.setTitle(title, {
    back: "#/games",
    rules: () => showRules(tr("How to play {title}", { title }), rules.howToPlay(sitting.table)),
  });
  redraw();
  if (route.query.has("invite") && saved.invites.length) {
    history.replaceState(null, "", location.hash.split("?")[0]);
    showInvites(saved.invites);
  }
  follow(sitting, redraw);
}

/** Take the seat of a link, unless this device still has it, and take it out of the address. */
async function takeSeat(id, link) {
  const path = `/v1/matches/${encodeURIComponent(id)}`;
  const as = (token) => ({ headers: { "X-Seat-Token": token } });
  const known = savedMatches().find((match) => match.id === id);
  if (known?.isHost && known.local.length) {
    toast(tr("That link is for another player's phone."));
  } else if (!(
    known?.link === link && (await api.get(path, null, as(known.token)).catch(() => 0))
  )) {
    const { token, table } = await api.post(`${path}/seat`, undefined, as(link));
    const local = table.seat === null ? [] : [table.seat];
    const names = table.seats.map(({ name }) => name);
    const fresh = { id, game: table.game, token, link, invites: [], names, status: "just begun" };
    saveMatch({ ...(known?.isHost ? known : fresh), local });
  }
  go(`#/games/match/${encodeURIComponent(id)}`, { replace: true });
}

/** Keep up with the others' moves, and catch up after a request that failed. */
async function follow(sitting, redraw) {
  while (await pause(LOOK_EVERY_MILLISECONDS).then(() => !sitting.signal.aborted)) {
    if (document.hidden || !(sitting.isShared || sitting.trouble)) continue;
    const { table, trouble } = sitting;
    await sitting.look().catch(keptAsTrouble);
    if (sitting.table.step !== table.step || sitting.trouble !== trouble) redraw();
  }
}

function keptAsTrouble(error) {
  if (error.name !== "ApiError") showError(error);
}

function painter(root, sitting) {
  /** What the player has selected but not yet played. It lasts while their choices do. */
  let picked = {};
  let choices = "";
  const headlines = new Headlines(sitting.saved.id);
  // A phone that came by a seat's link has never seen the first screen.
  const switcher = !sitting.saved.isHost && languageSwitch();

  async function change(request) {
    try {
      await request;
    } catch (error) {
      if (error.code === "stale_step") toast(tr("Somebody moved first. Look again."));
      else if (error.code !== "offline") showError(error);
      // The move may have been made although its answer was lost.
      await sitting.look().catch(keptAsTrouble);
      if (error.code === "offline" && !sitting.trouble) toast(tr("The Wi-Fi dropped. Look again."));
      return redraw();
    }
    picked = {};
    redraw();
  }

  function play(move, seat = sitting.table.seat) {
    if (!move) return;
    headlines.seenBy(seat);
    return change(sitting.play(move, seat));
  }

  function redraw() {
    if (sitting.signal.aborted) return;
    const { table, saved } = sitting;
    const offered = JSON.stringify([table.seat, table.moves]);
    const isNewChoice = offered !== choices;
    if (isNewChoice) [picked, choices] = [{}, offered];
    const parts = sitting.rules.draw({
      table,
      view: table.view,
      local: saved.local,
      picked,
      redraw,
      offered: (type) => table.moves.map(({ move }) => move).filter((move) => move.type === type),
      play,
    });
    const news = newsBox(sitting);
    const strip = tableDock(sitting, parts, change);
    strip.prepend(
      ...(table.result || parts.aside ? [] : headlines.show(parts.headlines ?? [], saved.local)),
      ...(parts.aside ? [h("div.game-headline", parts.aside)] : []),
      ...(table.plea ? [pleaNotice(sitting, change)] : []),
      ...(sitting.trouble
        ? [notice("bad", tr("This may be out of date."), " ", sitting.trouble)]
        : []),
    );
    fill(
      root,
      h(
        "div.game-table",
        h("div.stack", table.result ? resultBanner(table, parts.standings) : news, parts.main),
        h(
          "div.game-side",
          parts.side,
          secrecyNotes(sitting),
          tools(sitting, change, play),
          switcher,
          strip,
        ),
      ),
    );
    news.scrollTop = news.scrollHeight;
    if (table.result) scrollTo(0, 0);
    else if (isNewChoice && parts.inView) bringIntoView(...root.querySelectorAll(parts.inView));
  }
  return redraw;
}

function tableDock(sitting, { prompt, asked, actions = [] }, change) {
  const { table, handOverTo } = sitting;
  if (table.result) {
    return dock(
      null,
      h("a.button.primary", { href: `#/games/new/${table.game}` }, tr("Play again")),
    );
  }
  if (handOverTo !== null) {
    const take = () => {
      scrollTo(0, 0);
      return change(sitting.takeDevice(handOverTo));
    };
    const reveal = button(tr("Show my cards"), take, { kind: "primary", icon: "eye" });
    return dock(
      trNodes("Pass the device to {name}", { name: seatName(table, handOverTo) }),
      actions,
      reveal,
    );
  }
  const waitedFor = table.to_move.map((seat) => seatName(table, seat));
  const seat = asked ?? table.seat;
  const mine = table.to_move.includes(seat);
  const whose = sitting.saved.local.length > 1 && mine && seatName(table, seat);
  return dock(
    mine
      ? [whose, h("span", prompt)]
      : trNodes("Waiting for {names}", { names: h("span.row.centered", waitedFor) }),
    actions,
  );
}

function newsBox({ table, readUpTo }) {
  const firstLine = table.log_length - table.log.length;
  const lines = table.log.map((line, index) =>
    h("li", { class: firstLine + index < readUpTo ? "muted" : null }, line),
  );
  return h("ol.game-news", { tabindex: 0, "aria-label": tr("What just happened") }, lines);
}

function resultBanner({ result }, standings) {
  return h(
    "section.game-result",
    glyph(result.winners.length ? "trophy" : "flag"),
    h(
      "div.grow",
      h("h2", result.summary),
      standings?.map((line) => h("p", line)),
    ),
  );
}

function tools(sitting, change, play) {
  const { table, saved } = sitting;
  async function save() {
    await download(`${sitting.path}/export`, sitting.options);
    toast(tr("Saved. Open the file from the list of games."));
  }
  async function showHint() {
    const { move, seat, label } = await sitting.hint();
    if (await ask(tr("Hint"), label, { yes: tr("Do that"), no: tr("Close") })) {
      await play(move, seat);
    }
  }
  async function showLog() {
    const lines = await sitting.wholeLog();
    sheet(tr("The log, newest first"), () =>
      h(
        "ol.game-log",
        { reversed: true },
        lines.reverse().map((line) => h("li", line)),
      ),
    );
  }
  return h(
    "div.row.centered",
    button(tr("Undo"), () => change(sitting.undo()), {
      kind: "quiet",
      icon: "undo",
      disabled: !table.can_undo || table.plea !== null,
    }),
    table.can_hint && button(tr("Hint"), showHint, { kind: "quiet", icon: "bulb" }),
    button(tr("Log"), showLog, { kind: "quiet", icon: "list" }),
    saved.invites.length > 0 &&
      button(tr("Seat links"), () => void showInvites(saved.invites), {
        kind: "quiet",
        icon: "link",
      }),
    table.can_export && button(tr("Save"), save, { kind: "quiet", icon: "download" }),
  );
}
