// Voodoo, as one would explain it at the table.

import { tr } from "../../lib/words.js";

/** @param {{view: {winning_score: number, big_skulls: number[]}}} table
 * @returns {import("../../components/rules.js").RulesSection[]} */
export function howToPlay({ view }) {
  return [
    [
      tr("The goal"),
      tr("Curse the others for points. The first to {points} wins.", {
        points: view.winning_score,
      }),
    ],
    [
      tr("Your turn"),
      tr(
        "Roll the dice. You may keep some and roll the rest again, but each reroll costs a " +
          "die.",
      ),
      tr(
        "Stop, and spend them: cast a curse whose ingredients you have, or draw a card for " +
          "two dice.",
      ),
      tr("An ∗ in a cost is any one die. Dice that you do not spend are lost."),
      tr("Pass the doll."),
    ],
    [
      tr("Curses"),
      tr("A cursed player really has to do what the card says, for as long as it lasts."),
      tr("The last victim holds the Target Card, and cannot be picked as the next one."),
      tr(
        "If you catch your victim forgetting, tap Caught them: you score again, and the " +
          "curse ends.",
      ),
      tr("The victim may deny it. Then the other people vote, and a tie goes to the victim."),
    ],
    [
      tr("Skulls and artifacts"),
      view.big_skulls.length > 0 &&
        tr("At {scores} points you get a curse that lasts all game.", {
          scores: view.big_skulls.join(", "),
        }),
      tr("Anyone may catch you forgetting that kind, which costs you points."),
      tr("An artifact works once. Its card says when, and some answer another player's move."),
    ],
  ];
}
