// Voodoo, as one would explain it at the table.

/** @param {{view: {winning_score: number, big_skulls: number[]}}} table
 * @returns {import("../../components/rules.js").RulesSection[]} */
export function howToPlay({ view }) {
  return [
    ["The goal", `Curse the others for points. The first to ${view.winning_score} wins.`],
    [
      "Your turn",
      "Roll the dice. You may keep some and roll the rest again, but each reroll costs a die.",
      "Stop, and spend them: cast a curse whose ingredients you have, or draw a card for two dice.",
      "An ∗ in a cost is any one die. Dice that you do not spend are lost.",
      "Pass the doll.",
    ],
    [
      "Curses",
      "A cursed player really has to do what the card says, for as long as it lasts.",
      "The last victim holds the Target Card, and cannot be picked as the next one.",
      "If you catch your victim forgetting, tap Caught them: you score again, and the curse ends.",
      "The victim may deny it. Then the other people vote, and a tie goes to the victim.",
    ],
    [
      "Skulls and artifacts",
      view.big_skulls.length > 0 &&
        `At ${view.big_skulls.join(", ")} points you get a curse that lasts all game.`,
      "Anyone may catch you forgetting that kind, which costs you points.",
      "An artifact works once. Its card says when, and some answer another player's move.",
    ],
  ];
}
