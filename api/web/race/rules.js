// How to race, for the table.

import { showRules } from "../components/rules.js";
import { tr, trc } from "../lib/words.js";

/** @param {{own_cards: boolean, races?: number}} race Before it is set up, `races` is not known. */
export function showRaceRules({ own_cards: fromBox, races }) {
  return showRules(tr("How to race"), [
    [tr("The goal"), tr("Be the first to fly to the Sky Palace.")],
    [
      trc("step of a round", "Fold"),
      fromBox
        ? tr("Turn up four cards from the box, each with a numbered token. Leave the phone alone.")
        : tr("The phone turns up four cards, each with a numbered token."),
      tr(
        "Fold your carpet until it shows one card's icons and no others, in any order. Four " +
          "icons must make a square.",
      ),
      fromBox
        ? tr(
            "Done? Take the card and its token, and lay the card beside your fold. The first to " +
              "do so turns the sand timer.",
          )
        : tr("Done? Tap your name under that card. The first claim starts a timer of 30 seconds."),
      tr("A claim is for good: hands off the carpet."),
    ],
    [
      trc("step of a round", "Check"),
      fromBox && tr("When the sand has run out, take one photo of the table."),
      tr("Carpets are checked from token 1 up."),
      tr(
        "A match flies you one space for each cloud on the card and on the token. Token 1 " +
          "also pushes another meeple back.",
      ),
      tr("A miss, or no card at all, earns a Djinn."),
    ],
    [
      tr("Djinn"),
      tr("Each Djinn that you spend mends one wrong icon, but one icon must be truly right."),
      tr("You can hold three."),
    ],
    [
      tr("The track"),
      tr("End a move on a shortcut, and you take it."),
      tr(
        "End it on a cobra, and it bites: go back, lose Djinn, or fold the next round with " +
          "one hand or no Djinn.",
      ),
    ],
    [
      tr("The Shadow Rider"),
      tr(
        "With two or three players it races too. It takes the lowest token left, never " +
          "misses, and can win.",
      ),
    ],
    races !== 1 && [
      tr("A Championship"),
      tr(
        "Three races. Those who reach the palace score 5, 3, 2 and 1, and the most points " +
          "win.",
      ),
    ],
  ]);
}
