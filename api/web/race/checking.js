// After the folding: each carpet is checked in token order, then Djinn and pushes are settled.

import { photoButton } from "../components/camera.js";
import { button } from "../components/controls.js";
import { askText, sheet } from "../components/dialog.js";
import { judgeFold } from "../components/judging.js";
import { cardPicture } from "../components/pictures.js";
import { h } from "../lib/dom.js";
import { inWords, tr, trc, trn } from "../lib/words.js";
import { tokenView } from "./folding.js";
import { meepleBadge } from "./meeples.js";

function current({ view }) {
  return { player: view.meeples[view.checking.seat], offer: view.offers[view.checking.token - 1] };
}

function heading(race, title, text) {
  const { offer } = current(race);
  const words = h(
    "div.grow.stack.tight",
    h("h2", title),
    h("p.muted.small", text),
    tokenView(offer),
  );
  return h("div.check-head", offer.card && cardPicture(race.carpet, offer.card, offer), words);
}

export function checkPanel(race) {
  const { player, offer } = current(race);
  const djinn = race.view.checking.usable_djinn;
  const spendable = Math.min(djinn, offer.most_djinn);
  const call = (matched, more) => race.move({ type: "call", matched, ...more }, player.number);

  /** A match that needs Djinn still asks the player, who may keep them and miss (M13). */
  function matchWithDjinn() {
    if (spendable === 1) return call(true, { djinn: 1 });
    const choices = Array.from({ length: spendable }, (_, index) => index + 1);
    const asked = sheet(tr("How many Djinn does it need?"), (close) =>
      h(
        "div.actions",
        choices.map((count) =>
          button(trn("{count} Djinn", "{count} Djinn", count), () => close(count), {
            big: true,
            icon: "djinn",
          }),
        ),
      ),
    );
    return asked.then((count) => count && call(true, { djinn: count }));
  }

  function overrule({ verdict }, close) {
    const matched = verdict.verdict !== "match";
    async function onclick() {
      const reason = await askText(
        matched ? tr("Overrule: call it a match") : tr("Overrule: call it a miss"),
        tr("The reason"),
        { yes: tr("Overrule"), maxlength: 180 },
      );
      if (reason)
        close({
          overruled: {
            matched,
            note: tr("Overruled. {reason}", { reason: reason.replace(/\s+/g, " ") }),
          },
        });
    }
    return button(tr("Overrule"), onclick, { icon: "edit" });
  }

  /** A photo with another card in it is most likely of another player's fold. */
  function objection({ card_in_photo: card, card_in_photo_key: key }) {
    const other = race.view.offers.find((one) => one.card_key === key);
    const holder = race.view.meeples[other?.claimed_by];
    return {
      title: holder
        ? tr("That is {name}'s card", { name: holder.name })
        : tr("That is another card"),
      text: tr("The card in the photo is {card}, and {name} claimed {claimed}.", {
        card: inWords(card),
        name: player.name,
        claimed: inWords(offer.card),
      }),
      yes: tr("It is {name}'s fold", { name: player.name }),
    };
  }

  function moveFor({ overruled, verdict }) {
    if (overruled) return { type: "call", ...overruled };
    if (verdict.face && offer.card) return { type: "show", face: verdict.face };
    return { type: "call", matched: verdict.verdict === "match", djinn: verdict.djinn_used };
  }

  /** The sheet keeps its photo until the move has counted. */
  function judge(photo) {
    function commit(attempt) {
      return new Promise((made) =>
        race.move(moveFor(attempt), player.number, () => made(true)).then(() => made(false)),
      );
    }
    return judgeFold({
      carpet: race.carpet,
      deck: race.saved.deck,
      card: offer.card,
      djinn,
      title: tr("{name}'s fold", { name: player.name }),
      photo,
      objection: offer.card && objection,
      more: overrule,
      commit,
    });
  }

  const holds = player.no_djinn
    ? tr("A cobra forbids Djinn this round.")
    : trn("Holds {count} Djinn.", "Holds {count} Djinn.", djinn);
  return [
    heading(race, tr("Check {name}", { name: player.name }), holds),
    h(
      "div.actions",
      button(trc("verdict", "Match"), () => call(true), { kind: "good", icon: "check" }),
      button(trc("verdict", "Miss"), () => call(false), { kind: "danger", icon: "cross" }),
    ),
    h(
      "div.check-ways",
      photoButton({ label: tr("Photo"), big: false, onphoto: (photo) => judge(photo) }),
      button(tr("Live or tap"), () => judge(), { icon: "tap" }),
      spendable > 0 && button(tr("With Djinn"), matchWithDjinn, { icon: "djinn" }),
    ),
  ];
}

export function djinnPanel(race) {
  const { player } = current(race);
  const needed = race.view.checking.djinn_needed;
  const spend = (accept) => () => race.move({ type: "spend", accept }, player.number);
  return [
    heading(
      race,
      trn("{name}, spend {count} Djinn?", "{name}, spend {count} Djinn?", needed, {
        name: player.name,
      }),
      tr("The fold matches with their help. Keeping them is a miss, which earns a Djinn."),
    ),
    h(
      "div.actions",
      button(trn("Spend {count} Djinn", "Spend {count} Djinn", needed), spend(true), {
        kind: "primary",
        icon: "djinn",
      }),
      button(tr("Keep them, and miss"), spend(false)),
    ),
  ];
}

export function pushPanel(race) {
  const { player } = current(race);
  function choice({ move }) {
    const other = race.view.meeples[move.meeple];
    const element = button(other.name, () => race.move(move, player.number));
    element.firstChild.setAttribute("aria-hidden", "true");
    element.append(h("i.visually-hidden", tr("Push {name}", { name: other.name })));
    element.prepend(meepleBadge(other));
    return element;
  }
  const pushes = race.table.moves.filter(({ move }) => move.type === "push");
  return [
    heading(
      race,
      tr("{name} pushes", { name: player.name }),
      tr("Choose another meeple to move back."),
    ),
    h("div.actions", pushes.map(choice)),
  ];
}
