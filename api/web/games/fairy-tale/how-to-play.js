// Fairy Tale, as one would explain it at the table.

/** @param {{mode_options: {deck: string, partnership: string}}} table
 * @returns {(import("../../components/rules.js").RulesSection | false)[]} */
export function howToPlay({ mode_options: { deck, partnership } }) {
  return [
    ["The goal", "Have the most points after four rounds. Only your open cards score."],
    [
      "A round",
      "Keep one card from your hand and pass the rest on, until you have five picks.",
      "Play three of them, one at a time. Everyone reveals together. The other two are lost.",
    ],
    [
      "When cards are revealed",
      deck === "expert" && "Hunt comes first: it closes the fitting cards that were just revealed.",
      "Open turns one of your closed cards face up again.",
      "Close then turns one of your open cards face down, even the card that asks for it.",
      "You must open and close if you can.",
    ],
    [
      "Points",
      "A plain number is what the card is worth.",
      "A number with × counts once for each of your open cards that it names.",
      deck === "expert" && "A number with ? counts only if you meet its condition at the end.",
      "Tap a played card to read it, and a score to see how it adds up.",
    ],
    partnership !== "none" && [
      "Partners",
      "You and the player opposite add your scores. Your cards do not count for each other's.",
      partnership === "garfield" && "Each Shadow card that you play swaps a card between you.",
    ],
  ];
}
