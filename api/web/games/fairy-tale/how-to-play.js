// Fairy Tale, as one would explain it at the table.

import { tr } from "../../lib/words.js";

/** @param {{mode_options: {deck: string, partnership: string}}} table
 * @returns {(import("../../components/rules.js").RulesSection | false)[]} */
export function howToPlay({ mode_options: { deck, partnership } }) {
  return [
    [tr("The goal"), tr("Have the most points after four rounds. Only your open cards score.")],
    [
      tr("A round"),
      tr("Keep one card from your hand and pass the rest on, until you have five picks."),
      tr(
        "Play three of them, one at a time. Everyone reveals together. The other two are " +
          "lost.",
      ),
    ],
    [
      tr("When cards are revealed"),
      deck === "expert" &&
        tr("Hunt comes first: it closes the fitting cards that were just revealed."),
      tr("Open turns one of your closed cards face up again."),
      tr("Close then turns one of your open cards face down, even the card that asks for it."),
      tr("You must open and close if you can."),
    ],
    [
      tr("Points"),
      tr("A plain number is what the card is worth."),
      tr("A number with × counts once for each of your open cards that it names."),
      deck === "expert" && tr("A number with ? counts only if you meet its condition at the end."),
      tr("Tap a played card to read it, and a score to see how it adds up."),
    ],
    partnership !== "none" && [
      tr("Partners"),
      tr(
        "You and the player opposite add your scores. Your cards do not count for each " +
          "other's.",
      ),
      partnership === "garfield" && tr("Each Shadow card that you play swaps a card between you."),
    ],
  ];
}
