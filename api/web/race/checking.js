// After the folding: each carpet is checked in token order, then Djinn and pushes are settled.

import { photoButton } from "../components/camera.js";
import { button } from "../components/controls.js";
import { askText, sheet } from "../components/dialog.js";
import { judgeFold } from "../components/judging.js";
import { cardPicture } from "../components/pictures.js";
import { h } from "../lib/dom.js";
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
  return h("div.check-head", cardPicture(race.carpet, offer.card, offer), words);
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
    const asked = sheet("How many Djinn does it need?", (close) =>
      h(
        "div.actions",
        choices.map((count) =>
          button(`${count} Djinn`, () => close(count), { big: true, icon: "djinn" }),
        ),
      ),
    );
    return asked.then((count) => count && call(true, { djinn: count }));
  }

  function overrule({ verdict }, close) {
    const matched = verdict.verdict !== "match";
    async function onclick() {
      const reason = await askText(
        `Overrule: call it a ${matched ? "match" : "miss"}`,
        "The reason",
        { yes: "Overrule", maxlength: 180 },
      );
      if (reason)
        close({ overruled: { matched, note: `Overruled. ${reason.replace(/\s+/g, " ")}` } });
    }
    return button("Overrule", onclick, { icon: "edit" });
  }

  async function judge(photo) {
    const title = `${player.name}'s fold`;
    const attempt = await judgeFold({
      carpet: race.carpet,
      card: offer.card,
      djinn,
      title,
      photo,
      more: overrule,
    });
    if (!attempt) return;
    if (attempt.overruled) return call(attempt.overruled.matched, { note: attempt.overruled.note });
    const { verdict } = attempt;
    if (verdict.face) return race.move({ type: "show", face: verdict.face }, player.number);
    return call(verdict.verdict === "match", { djinn: verdict.djinn_used });
  }

  const holds = player.no_djinn ? "A cobra forbids Djinn this round." : `Holds ${djinn} Djinn.`;
  return [
    heading(race, `Check ${player.name}`, holds),
    h(
      "div.actions",
      button("Match", () => call(true), { kind: "good", icon: "check" }),
      button("Miss", () => call(false), { kind: "danger", icon: "cross" }),
    ),
    h(
      "div.check-ways",
      photoButton({ label: "Photo", big: false, onphoto: judge }),
      button("Live or tap", () => judge(), { icon: "tap" }),
      spendable > 0 && button("With Djinn", matchWithDjinn, { icon: "djinn" }),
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
      `${player.name}, spend ${needed} Djinn?`,
      "The fold matches with their help. Keeping them is a miss, which earns a Djinn.",
    ),
    h(
      "div.actions",
      button(`Spend ${needed} Djinn`, spend(true), { kind: "primary", icon: "djinn" }),
      button("Keep them, and miss", spend(false)),
    ),
  ];
}

export function pushPanel(race) {
  const { player } = current(race);
  function choice({ move }) {
    const other = race.view.meeples[move.meeple];
    const element = button(other.name, () => race.move(move, player.number), {
      "aria-label": `Push ${other.name}`,
    });
    element.prepend(meepleBadge(other));
    return element;
  }
  const pushes = race.table.moves.filter(({ move }) => move.type === "push");
  return [
    heading(race, `${player.name} pushes`, "Choose another meeple to move back."),
    h("div.actions", pushes.map(choice)),
  ];
}
