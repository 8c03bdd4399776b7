// The server's refusals serve programs and the terminal too. The page leaves out what a player
// cannot use: names of fields, command lines and the numbers of rulings.

const RULING = /\s*\((?:our )?(?:rul(?:e|ing) )?[MVBF]\d{1,2}\)(?=\.?(?:\s|$))/gi;
const COMMAND = /(?:^|[\s`(])--[a-z]{2}|(?::|\brun|\bwith|`) ?`?(?:magicfold|pip) [a-z]|\/docs\b/i;
const FIELD = /"([\w.]+)"(?=: | is missing| must be| is not a field)/g;
/** @type {[RegExp, string][]} */
const PHRASES = [
  [/: String should have at least 1 character/g, " cannot be empty"],
  [
    /: (?:String|List|Value) should have at (most|least) (\d+) (\w+)[^.]*/g,
    " can have at $1 $2 $3",
  ],
  [/: Input should be less than or equal to/g, " can be at most"],
  [/: Input should be greater than or equal to/g, " must be at least"],
  [/: Input should be a valid (?:integer|number)[^.]*/g, " must be a number"],
  [/: (?:Input|String) should/g, " should"],
];

/** "seats.0.first_name" is "The first name". @param {string} _ @param {string} path */
function fieldInWords(_, path) {
  const names = path.split(".").filter((part) => !/^\d+$/.test(part));
  return `The ${(names.pop() ?? "entry").replaceAll("_", " ")}`;
}

/** A sentence without its command line, or nothing if that is all that it says.
 * @param {string} sentence */
function withoutCommand(sentence) {
  if (!COMMAND.test(sentence)) return sentence;
  const clauses = sentence.split(/(?=, or |: |; )/);
  const kept = clauses.slice(
    0,
    clauses.findIndex((clause) => COMMAND.test(clause)),
  );
  return kept.length ? `${kept.join("")}.` : "";
}

/** @param {string} message @param {string} [code] @returns {string} */
export function plainWords(message, code) {
  if (code === "bad_request") {
    const named = message.replace(FIELD, fieldInWords);
    message = PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), named);
  }
  const sentences = message.replace(RULING, "").replace(/([.?!]) (?=[A-Z/])/g, "$1\n");
  return sentences.split("\n").map(withoutCommand).filter(Boolean).join(" ") || message;
}
