// The folding part of a round: four cards to claim, and the sand timer.

import { button } from "../components/controls.js";
import { countdown } from "../components/countdown.js";
import { ask } from "../components/dialog.js";
import { cardPicture, reward } from "../components/pictures.js";
import { h, pause } from "../lib/dom.js";
import { shortNames } from "../lib/names.js";
import { tr, trc } from "../lib/words.js";
import { meepleBadge, meepleColor } from "./meeples.js";

const RETRY_MILLISECONDS = 3000;
// By the number of people, on the narrowest phone.
const LETTERS_ON_A_BUTTON = { 1: 14, 2: 10, 3: 7, 4: 5 };

export function foldingPanel(race) {
  const { view } = race;
  const names = race.people.map(({ name }) => name);
  const labels = shortNames(names, LETTERS_ON_A_BUTTON[names.length]);
  if (view.wake_at != null && !race.overtime) wakeBots(race);
  return [
    view.deadline == null ? beforeAnyClaim(race) : timer(race),
    h(
      "ul.offers",
      view.offers.map((offer) => offerView(race, offer, labels)),
    ),
  ];
}

/** Tell the server when a bot's fold is due. Its answer redraws the table, which ends the loop. */
async function wakeBots({ view, clock, move, signal }) {
  await pause(1000 * (view.wake_at - clock()));
  while (!signal.aborted) {
    await move({ type: "wait", seconds: Math.max(view.wake_at, clock()) });
    await pause(RETRY_MILLISECONDS);
  }
}

function beforeAnyClaim(race) {
  async function redeal() {
    if (
      await ask(
        tr("Deal again?"),
        tr("If nobody can fold any of these, the table may agree on four new cards."),
        { yes: tr("Deal again") },
      )
    ) {
      await race.move({ type: "redeal" });
    }
  }
  const words = h(
    "div.grow",
    h("h2", tr("Fold!")),
    h("p.muted.small", tr("A claim starts the timer.")),
  );
  return h("div.fold-head", words, button(tr("Deal again"), redeal));
}

function timer(race) {
  const { view, signal } = race;
  const ontime = () => race.move({ type: "time_up" });
  if (race.overtime) {
    const words = [h("h2", tr("The sand has run out")), h("p.muted.small", tr("Mend the claims."))];
    return h(
      "div.fold-head",
      h("div.grow", words),
      button(tr("Go on"), ontime, { kind: "primary" }),
    );
  }
  const clock = countdown({
    total: view.timer_seconds,
    left: () => view.deadline - race.clock(),
    ontime,
    signal,
  });
  return h(
    "div.fold-head",
    clock,
    h("h2.grow", tr("The timer runs")),
    button(tr("Time is up"), ontime),
  );
}

export function tokenView({ token, token_clouds: clouds, token_djinn: djinn, token_push: push }) {
  return h(
    "span.token",
    h("span.token-number", { role: "img", "aria-label": tr("Token {token}", { token }) }, token),
    push > 0 && trc("on a token", "push"),
    (clouds > 0 || djinn > 0) && reward({ clouds, djinn }),
  );
}

/** Several people tap at once here, so every button keeps its place all round. */
function offerView(race, offer, labels) {
  const holder = race.view.meeples[offer.claimed_by];
  function claimButton(person, index) {
    const claim = () =>
      race.move({ type: "claim", token: offer.token, seconds: race.clock() }, person.number);
    const properties = {
      kind: "claim-button",
      style: { "--seat": meepleColor(person) },
      disabled: Boolean(holder) || person.token != null,
    };
    const element = button(labels[index], claim, properties);
    element.firstChild.setAttribute("aria-hidden", "true");
    element.append(
      h(
        "i.visually-hidden",
        tr("{name} claims card {token}", { name: person.name, token: offer.token }),
      ),
    );
    element.prepend(meepleBadge(person));
    return element;
  }
  return h(
    "li",
    { class: holder && "claimed" },
    tokenView(offer),
    cardPicture(race.carpet, offer.card, offer),
    h(
      "div.claim-buttons",
      race.people.map(claimButton),
      holder && h("p.holder", meepleBadge(holder), h("span", holder.name)),
    ),
  );
}
