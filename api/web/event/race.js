// A table with no box of its own can race on a judge's phone, which then proposes the places.

import { button } from "../components/controls.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { savedRaces, saveRace } from "../race/saved.js";

const LONGEST_NAME = 80;

export function racePanel(feed, spot, signal, propose) {
  const element = h("div.stack");
  const address = `${feed.address}/table/${spot.round}/${spot.table}`;
  let proposed = false;

  async function start() {
    const names = feed
      .table(spot.round, spot.table)
      .players.map((player) => shortened(feed.name(player)));
    const championship = feed.event.rounds[spot.round - 1].round_format === "championship";
    const carpet = (await feed.carpet()).name;
    const options = { table: true, play_out: true, championship };
    const match = await api.post("/v1/matches", {
      game: "magic-fold",
      options,
      seats: names.map((name) => ({ name })),
      carpet,
    });
    saveRace({ id: match.id, token: match.host_token, carpet, names, back: address });
    await feed.change("/races", { ...spot, match: match.id });
    go(`#/race/${match.id}`);
  }

  feed.watch(signal, async () => {
    const table = feed.table(spot.round, spot.table);
    if (!table || !feed.mayJudge(table) || table.reports.length) return fill(element);
    const match =
      table.match &&
      (await api.get(`/v1/matches/${table.match}`, null, { signal }).catch(() => null));
    if (match?.view.places.length && !proposed) {
      proposed = true;
      propose(match.view.places);
    }
    if (!match)
      fill(element, button("No box? Race on this phone", start, { kind: "quiet", icon: "flag" }));
    else if (savedRaces().some(({ id }) => id === match.id))
      fill(element, h("a.button", { href: `#/race/${match.id}` }, "Open this table's race"));
    else fill(element, h("p.muted.small.center", "This table's race is run on another phone."));
  });
  return element;
}

// The end is kept, since that is where two namesakes differ.
function shortened(name) {
  const letters = [...name];
  return letters.length <= LONGEST_NAME
    ? name
    : `${letters.slice(0, LONGEST_NAME - 9).join("")}…${letters.slice(-8).join("")}`;
}
