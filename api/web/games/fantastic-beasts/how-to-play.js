// The three games of Fantastic Beasts, as one would explain them at the table.

/** @typedef {import("../../components/rules.js").RulesSection} RulesSection */
/** @typedef {{level: string, goal: number, needed_roll: number}} View */

const APPARITION = "The squares with a blue ring are one step from each other.";
const JOKERS = "A joker stands for any color.";

/** @param {{view: View}} table @returns {(RulesSection | false)[]} */
export function howToPlay({ view }) {
  return view.level === "certified" ? asATeam(view) : asRivals(view);
}

/** @param {View} view @returns {(RulesSection | false)[]} */
function asRivals({ level, goal }) {
  const pays = level === "apprentice";
  return [
    ["The goal", `Be the first to capture ${goal} beasts.`],
    [
      "Your turn",
      "Roll the die, and tap a glowing square to move that many steps.",
      APPARITION,
      "The token where you land is turned over for all to see.",
      pays ? "If it is a resource, you keep it." : "If it is a beast, you capture it.",
      pays && "If it is a beast, pay its price to capture it. If you cannot, it stays there.",
      pays && JOKERS,
    ],
    pays && [
      "Spells",
      "You draw one each turn, and keep them secret.",
      "Cast up to three in a turn, before or after you move.",
    ],
  ];
}

/** @param {View} view @returns {RulesSection[]} */
function asATeam(view) {
  return [
    ["The goal", "Capture every beast together. You all lose if the Salem frieze fills up."],
    [
      "Each action is one of these",
      `Step to the next square. ${APPARITION}`,
      "Collect the resource that your square offers. An event follows.",
      `Roll ${view.needed_roll} or more to clear a Salem token off your square. An event follows.`,
      "Use your character's power, if it asks for an action.",
    ],
    [
      "Capturing",
      "Players on a beast's square pay its price together. It takes no action.",
      JOKERS,
    ],
    [
      "Salem",
      "A Salem token on your square stops you leaving, collecting and capturing.",
      "After each round the offers move on, and one of their squares gets a Salem token.",
      "A token that is due on a beast, or on another token, goes to the Salem frieze.",
      "Reaching an orange space brings out a Second Salemer, who makes the game harder.",
    ],
  ];
}
