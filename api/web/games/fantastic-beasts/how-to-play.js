// The three games of Fantastic Beasts, as one would explain them at the table.

import { tr } from "../../lib/words.js";

/** @typedef {import("../../components/rules.js").RulesSection} RulesSection */
/** @typedef {{level: string, goal: number, needed_roll: number}} View */

const APPARITION = tr("The squares with a blue ring are one step from each other.");
const JOKERS = tr("A joker stands for any color.");

/** @param {{view: View}} table @returns {(RulesSection | false)[]} */
export function howToPlay({ view }) {
  return view.level === "certified" ? asATeam(view) : asRivals(view);
}

/** @param {View} view @returns {(RulesSection | false)[]} */
function asRivals({ level, goal }) {
  const pays = level === "apprentice";
  return [
    [tr("The goal"), tr("Be the first to capture {goal} beasts.", { goal })],
    [
      tr("Your turn"),
      tr("Roll the die, and tap a glowing square to move that many steps."),
      APPARITION,
      tr("The token where you land is turned over for all to see."),
      pays ? tr("If it is a resource, you keep it.") : tr("If it is a beast, you capture it."),
      pays && tr("If it is a beast, pay its price to capture it. If you cannot, it stays there."),
      pays && JOKERS,
    ],
    pays && [
      tr("Spells"),
      tr("You draw one each turn, and keep them secret."),
      tr("Cast up to three in a turn, before or after you move."),
    ],
  ];
}

/** @param {View} view @returns {RulesSection[]} */
function asATeam(view) {
  return [
    [
      tr("The goal"),
      tr("Capture every beast together. You all lose if the Salem frieze fills up."),
    ],
    [
      tr("Each action is one of these"),
      `${tr("Step to the next square.")} ${APPARITION}`,
      tr("Collect the resource that your square offers. An event follows."),
      tr("Roll {needed_roll} or more to clear a Salem token off your square. An event follows.", {
        needed_roll: view.needed_roll,
      }),
      tr("Use your character's power, if it asks for an action."),
    ],
    [
      tr("Capturing"),
      tr("Players on a beast's square pay its price together. It takes no action."),
      JOKERS,
    ],
    [
      tr("Salem"),
      tr("A Salem token on your square stops you leaving, collecting and capturing."),
      tr("After each round the offers move on, and one of their squares gets a Salem token."),
      tr("A token that is due on a beast, or on another token, goes to the Salem frieze."),
      tr("Reaching an orange space brings out a Second Salemer, who makes the game harder."),
    ],
  ];
}
