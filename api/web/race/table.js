// One race at the table: it sends the moves, plays back what they caused, and shows what is next.

import { button, empty, notice } from "../components/controls.js";
import { ask, closeSheets, sheet, showError } from "../components/dialog.js";
import { api, download, timeout } from "../lib/api.js";
import { keepAwake } from "../lib/awake.js";
import { loadCarpet } from "../lib/carpets.js";
import { fill, h, pause } from "../lib/dom.js";
import { play } from "../lib/sound.js";
import { tr } from "../lib/words.js";
import { takePanel } from "./box-round.js";
import { cobraPanel, riderPanel } from "./by-hand.js";
import { checkPanel, djinnPanel, pushPanel } from "./checking.js";
import { correctMeeple } from "./corrections.js";
import { foldingPanel } from "./folding.js";
import { racerList } from "./meeples.js";
import { betweenRacesPanel, overPanel } from "./results.js";
import { readyPanel, recap } from "./rounds.js";
import { showRaceRules } from "./rules.js";
import { savedRaces, saveRace } from "./saved.js";
import { trackView } from "./track.js";

const PANELS = {
  ready: readyPanel,
  fold: foldingPanel,
  check: checkPanel,
  djinn: djinnPanel,
  push: pushPanel,
  take: takePanel,
  rider: riderPanel,
  cobra: cobraPanel,
  between: betweenRacesPanel,
  over: overPanel,
};
const TELLING_MILLISECONDS = { cobra: 2200, race_over: 2200, arrive: 1200, usual: 650 };
// A phone out of range gets no refusal, only silence, and later moves wait behind this one.
const PATIENCE_MILLISECONDS = 30_000;
const RETRY_MILLISECONDS = 3000;
const SOUNDS = { claim: "claim", cobra: "miss", arrive: "match" };
const STAND_IN = tr("This board is magicfold's stand-in, not the one in the box.");
// These race each other and the bots, so the rules alone decide whether they came in time.
const UNNUMBERED = ["claim", "wait"];
// After these moves the events start afresh.
const isFresh = ({ type }, { offers }) =>
  ["reveal", "round", "arrive"].includes(type) ||
  (type === "take" && offers.every((offer) => offer.claimed_by == null));

export async function renderTable(root, route, id) {
  const saved = savedRaces().find((race) => race.id === id);
  const back = saved?.back ?? "#/race";
  route.setTitle(tr("The race"), { back });
  route.wide();
  if (!saved) {
    const start = h("a.button.primary", { href: "#/race" }, tr("Start a race"));
    return fill(
      root,
      empty(
        tr("This race is run from another device"),
        tr("Only the device that began a race can move in it."),
        start,
      ),
    );
  }
  const path = `/v1/matches/${encodeURIComponent(id)}`;
  const options = () => ({
    headers: { "X-Seat-Token": saved.token },
    signal: timeout(PATIENCE_MILLISECONDS),
  });
  let [table, carpet] = await Promise.all([
    api.get(path, null, options()),
    loadCarpet(saved.carpet),
  ]);
  route.setTitle(tr("The race"), { back, rules: () => showRaceRules(table.view) });
  const track = table.view.track && trackView(table.view.track);
  const sky = track && h("div.race-sky", track, table.view.stand_in && h("p.stand-in", STAND_IN));
  const [top, racers, panel, after] = [
    h("div.row.spread"),
    h("div.race-racers"),
    h("section.race-panel.stack"),
    h("div"),
  ];
  const layout = h("div.race", { class: !track && "trackless" }, top, sky, racers, panel, after);
  let drawn = new AbortController();
  let queue = Promise.resolve();
  let revealedAt;
  let overtime = false;
  let lost = false;
  let checked;
  route.signal.addEventListener("abort", () => drawn.abort());

  const clock = () => Math.round(Date.now() - revealedAt) / 1000;
  const setClock = () => (revealedAt = Date.now() - 1000 * Math.max(table.clock, table.view.clock));
  const people = () =>
    table.view.meeples.filter(({ number, rider }) => !rider && !table.seats[number].bot);

  /** Requests go one at a time, since two players may tap in the same instant. */
  function enqueue(request) {
    queue = queue.then(request).catch((error) => {
      showError(error);
      return catchUp();
    });
    return queue;
  }

  /** A request that failed may still have counted. No move is offered until that is known. */
  async function catchUp() {
    while (!route.signal.aborted) {
      const latest = await api.get(path, null, options()).catch((error) => error);
      if (latest instanceof Error) {
        showLost(latest);
        await pause(RETRY_MILLISECONDS);
        continue;
      }
      if (latest.step === table.step && !lost) return;
      [table, lost] = [latest, false];
      setClock();
      return draw();
    }
  }

  function showLost({ message }) {
    lost = true;
    drawn.abort();
    for (const control of top.querySelectorAll("button")) control.disabled = true;
    fill(panel, notice("bad", message, " ", tr("The race goes on by itself once it answers.")));
  }

  /** `onmade` hears that the move counted, before its consequences are played back. */
  function move(move, seat = people()[0].number, onmade = null) {
    const { phase, round, race } = table.view;
    return enqueue(async () => {
      const isLater = track ? table.view.round !== round : table.view.race !== race;
      if (table.view.phase !== phase || isLater) return;
      const step = UNNUMBERED.includes(move.type) ? undefined : table.step;
      const told = isFresh(move, table.view) ? 0 : table.view.events.length;
      table = await api.post(`${path}/moves`, { seat, move, step }, options());
      onmade?.();
      if (move.type === "reveal") setClock();
      await tell(table.view.events.slice(told));
      draw();
    });
  }

  function note(move) {
    return enqueue(async () => {
      table = await api.post(`${path}/moves`, { seat: people()[0].number, move }, options());
      drawTop();
    });
  }

  /** The sand runs on. If it has run out, the claims stay open to be mended. */
  function undo() {
    return enqueue(async () => {
      const before = table.view;
      table = await api.post(`${path}/undo`, { step: table.step }, options());
      const { phase, round, deadline } = table.view;
      if (before.phase === "ready" || before.round !== round) setClock();
      overtime = phase === "fold" && deadline != null && clock() >= deadline;
      draw();
    });
  }

  async function tell(events) {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const event of events) {
      if (route.signal.aborted) return;
      if (SOUNDS[event.type]) play(SOUNDS[event.type]);
      if (event.type === "too_late") showError(new Error(event.text));
      if (still || ["claim", "too_late"].includes(event.type)) continue;
      drawn.abort();
      layout.dataset.phase = "telling";
      scrollTo({ top: 0, behavior: "smooth" });
      fill(
        panel,
        h("p.telling", { role: "status", class: event.type === "cobra" && "bitten" }, event.text),
      );
      if (event.cobra) track.reveal(event.cobra.space);
      if (event.end != null) await track.travel(event);
      await pause(TELLING_MILLISECONDS[event.type] ?? TELLING_MILLISECONDS.usual);
    }
  }

  function draw() {
    if (route.signal.aborted) return;
    const { view } = table;
    drawn.abort();
    drawn = new AbortController();
    overtime &&= view.phase === "fold" && view.deadline != null;
    saved.begun = Math.min(saved.begun ?? 1, view.race);
    const phase = isBetween() ? "between" : view.phase;
    const race = {
      saved,
      table,
      view,
      carpet,
      move,
      clock: overtime ? () => view.deadline - 0.001 : clock,
      overtime,
      beginRace() {
        saved.begun = view.race;
        draw();
      },
      note,
      nextRound: () => table.view.round + table.view.events.some(({ type }) => type === "fold"),
      redraw: draw,
      people: people(),
      signal: drawn.signal,
    };
    if (layout.dataset.phase !== phase || checked !== view.checking?.token) {
      checked = view.checking?.token;
      closeSheets();
      scrollTo(0, 0);
    }
    layout.dataset.phase = phase;
    track?.show(view);
    drawTop();
    const mayCorrect = track && view.own_cards && view.phase !== "over";
    const oncorrect = mayCorrect && ((meeple) => correctMeeple(race, meeple));
    fill(racers, (track || view.races > 1) && racerList(view, oncorrect));
    fill(panel, PANELS[phase](race));
    fill(after, recap(race));
  }

  function isBetween() {
    const { race, round, phase } = table.view;
    return race > saved.begun && round === 1 && phase !== "over";
  }

  function drawTop() {
    const { view } = table;
    const round =
      view.races > 1
        ? tr("Race {race} of {races}, round {round}", {
            race: view.race,
            races: view.races,
            round: view.round,
          })
        : tr("Round {round}", { round: view.round });
    const when = isBetween() ? tr("The Championship") : round;
    // With no track a round is corrected where it shows, so only an arrival is ever undone.
    const hasUndo = track || isBetween() || view.phase === "over";
    fill(
      top,
      h(
        "p.label",
        view.last_round && view.phase !== "over" ? tr("{round} (the last)", { round: when }) : when,
      ),
      h(
        "div.row",
        hasUndo &&
          button(tr("Undo"), undo, { kind: "quiet", icon: "undo", disabled: !table.can_undo }),
        button(null, menu, { kind: "quiet", icon: "list", "aria-label": tr("The log, and more") }),
      ),
    );
    saveRace({ ...saved, status: table.result?.summary ?? round });
  }

  async function menu() {
    const { lines } = await api.get(`${path}/log`, null, options());
    async function callTime() {
      if (
        await ask(
          tr("Call time?"),
          tr("This round is finished, and then everybody ranks by distance."),
          {
            yes: tr("Call time"),
          },
        )
      ) {
        closeSheets();
        await move({ type: "last_round" });
      }
    }
    const mayCall = table.moves.some(({ move }) => move.type === "last_round");
    const save = () => download(`${path}/export`, options());
    await sheet(tr("The log"), () => [
      button(tr("Save this race"), save, { icon: "download" }),
      mayCall && button(tr("Call time"), callTime, { icon: "clock" }),
      lines.length
        ? h(
            "ol.recap",
            lines.reverse().map((line) => h("li", line)),
          )
        : h("p.muted", tr("Nothing has happened yet.")),
    ]);
  }

  keepAwake(route.signal);
  setClock();
  fill(root, layout);
  draw();
}
