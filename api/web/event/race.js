// A table with no box of its own can race on a judge's phone, which then proposes the places.

import { button } from "../components/controls.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go } from "../lib/router.js";
import { tr } from "../lib/words.js";
import { savedRaces, saveRace } from "../race/saved.js";

export function racePanel(feed, spot, signal, propose) {
  const element = h("div.stack");
  const address = `${feed.address}/table/${spot.round}/${spot.table}`;
  const deal = () => feed.event.rounds[spot.round - 1].deal;
  let proposed = false;

  async function start() {
    const carpet = (await feed.carpet(deal()?.carpet)).name;
    const match = await feed.change("/table-races", spot);
    const names = match.seats.map(({ name }) => name);
    saveRace({ id: match.id, token: match.host_token, carpet, names, back: address });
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
    if (!match && deal() && !deal().started)
      fill(
        element,
        h(
          "p.muted.small.center",
          tr("A race on a phone can begin once the organizer starts the deal."),
        ),
      );
    else if (!match)
      fill(
        element,
        button(tr("No box? Race on this phone"), start, { kind: "quiet", icon: "flag" }),
      );
    else if (savedRaces().some(({ id }) => id === match.id))
      fill(element, h("a.button", { href: `#/race/${match.id}` }, tr("Open this table's race")));
    else fill(element, h("p.muted.small.center", tr("This table's race is run on another phone.")));
  });
  return element;
}
