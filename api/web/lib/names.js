// Players' names where there is little room.

/** The letters of `text` as people count them, so that no emoji or accent is cut in two.
 * @param {string} text */
function letters(text) {
  if (!Intl.Segmenter) return [...text];
  return [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment);
}

/**
 * Each name in at most `room` letters, and no two alike: "Christopher" and "Christina" in six are
 * "Ch…oph" and "Ch…ina". Names that nothing else tells apart get their place in the list.
 * @param {string[]} names
 * @param {number} room
 * @returns {string[]}
 */
export function shortNames(names, room = 8) {
  const spelled = names.map((name) => letters(name.trim()));
  /** @param {string[]} name */
  const cut = (name) => (name.length <= room ? name : [...name.slice(0, room - 1), "…"]).join("");
  let short = spelled.map((name) =>
    cut(name.length <= room ? name : letters(name.join("").split(/\s+/)[0])),
  );
  /** @param {number} index */
  const rivalsOf = (index) => spelled.filter((_, at) => at !== index && short[at] === short[index]);
  short = short.map((name, index) =>
    rivalsOf(index).length && spelled[index].length > room
      ? byDifference(spelled[index], rivalsOf(index), room)
      : name,
  );
  return short.map((name, index) => {
    if (!rivalsOf(index).length) return name;
    const place = String(index + 1);
    return [...spelled[index].slice(0, room - place.length), place].join("");
  });
}

/** The start of `name`, and then the part where it leaves the most similar of its rivals.
 * @param {string[]} name @param {string[][]} rivals @param {number} room */
function byDifference(name, rivals, room) {
  const shared = Math.max(
    ...rivals.map((rival) => name.findIndex((letter, at) => letter !== rival[at])),
  );
  const head = Math.floor((room - 1) / 2);
  const tail = room - 1 - head;
  const from = Math.max(head, Math.min(shared, name.length - tail));
  return [...name.slice(0, head), "…", ...name.slice(from, from + tail)].join("");
}
