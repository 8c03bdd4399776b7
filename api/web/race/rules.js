// How to race, for the table.

import { showRules } from "../components/rules.js";

/** @param {{own_cards: boolean, races?: number}} race Before it is set up, `races` is not known. */
export function showRaceRules({ own_cards: fromBox, races }) {
  return showRules("How to race", [
    ["The goal", "Be the first to fly to the Sky Palace."],
    [
      "Fold",
      fromBox
        ? "Turn up four cards from the box, each with a numbered token. Leave the phone alone."
        : "The phone turns up four cards, each with a numbered token.",
      "Fold your carpet until it shows one card's icons and no others, in any order. Four icons must make a square.",
      fromBox
        ? "Done? Take the card and its token, and lay the card beside your fold. The first to do so turns the sand timer."
        : "Done? Tap your name under that card. The first claim starts a timer of 30 seconds.",
      "A claim is for good: hands off the carpet.",
    ],
    [
      "Check",
      fromBox && "When the sand has run out, take one photo of the table.",
      "Carpets are checked from token 1 up.",
      "A match flies you one space for each cloud on the card and on the token. Token 1 also pushes another meeple back.",
      "A miss, or no card at all, earns a Djinn.",
    ],
    [
      "Djinn",
      "Each Djinn that you spend mends one wrong icon, but one icon must be truly right.",
      "You can hold three.",
    ],
    [
      "The track",
      "End a move on a shortcut, and you take it.",
      "End it on a cobra, and it bites: go back, lose Djinn, or fold the next round with one hand or no Djinn.",
    ],
    [
      "The Shadow Rider",
      "With two or three players it races too. It takes the lowest token left, never misses, and can win.",
    ],
    races !== 1 && [
      "A Championship",
      "Three races. Those who reach the palace score 5, 3, 2 and 1, and the most points win.",
    ],
  ]);
}
