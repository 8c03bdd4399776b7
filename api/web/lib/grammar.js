// What a language does to the words next to a parameter. Python does the same in words/grammar.py,
// and one list of cases tests both.

const PARTICLE = /^(["'”’»)」 ]*)(이\(가\)|은\(는\)|을\(를\)|과\(와\)|\(으\)로|\(이\))/;
const [FIRST_SYLLABLE, SYLLABLES, ENDINGS, RIEUL] = [0xac00, 11172, 28, 8];
const DIGITS_READ = "영일이삼사오육칠팔구";

/** @type {Record<string, string>} */
const ELIDED = { le: "l’", la: "l’", de: "d’", que: "qu’", du: "de l’", au: "à l’" };
const ELIDING = /(^|[^\p{L}\d_])(le|la|de|que|du|au) $/iu;

/** The text before a parameter's value and the text after it, as they are beside it.
 * @param {string} code @param {string} before @param {string} value @param {string} after
 * @returns {[string, string]} */
export function fitted(code, before, value, after) {
  const [language] = code.split("-");
  if (language === "ko") return [before, withParticle(value, after)];
  if (language === "fr") return [elided(before, value), after];
  return [before, after];
}

/** @param {string} value @param {string} after */
function withParticle(value, after) {
  const last = value.replace(/["'”’»)」 ]+$/, "").slice(-1);
  const read = /\d/.test(last) ? DIGITS_READ[Number(last)] : last;
  const syllable = read.charCodeAt(0) - FIRST_SYLLABLE;
  if (!(syllable >= 0 && syllable < SYLLABLES)) return after;
  const ending = syllable % ENDINGS;
  return after.replace(PARTICLE, (_, closers, both) => {
    if (both === "(으)로") return closers + (ending === 0 || ending === RIEUL ? "로" : "으로");
    if (both === "(이)") return closers + (ending ? "이" : "");
    return closers + both[ending ? 0 : 2];
  });
}

/** @param {string} before @param {string} value */
function elided(before, value) {
  if (!/^[aeiouàâéèêîïôœ]/i.test(value)) return before;
  return before.replace(ELIDING, (_, start, word) => {
    const short = ELIDED[word.toLowerCase()];
    return start + (/^[A-Z]/.test(word) ? short[0].toUpperCase() + short.slice(1) : short);
  });
}
