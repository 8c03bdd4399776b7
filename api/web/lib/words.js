// What the page says, in this phone's language. Texts are literals, so that they can be extracted.

import catalogue from "./catalogue.js";
import { fitted } from "./grammar.js";

/** @typedef {Record<string, any>} Values */

const PARAMETER = /\{(\w+)(?::([^{}]*\|[^{}]*))?\}/;
const COOKIE = "magicfold_language";
const TEN_YEARS = 10 * 365 * 24 * 60 * 60;

/** The language's code, also for `Intl` and `toLocaleString`. */
export const language = catalogue.code;
export const languages = catalogue.choices;

const messages = new Map(Object.entries(catalogue.messages));
/** The gender of each name that `inWords` has given. @type {Map<string, number>} */
const genders = new Map();

/** `tr("{name} has left.", { name })`. @param {string} text @param {Values} [values] */
export function tr(text, values) {
  return pieces(messages.get(text)?.[0], text, values).join("");
}

/** `trn("{count} fold is left.", "{count} folds are left.", folds)`.
 * @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function trn(one, many, count, values) {
  const whole = Math.floor(Math.abs(count));
  const forms = messages.get(one);
  const form = forms?.[catalogue.plurals[whole < 100 ? whole : 100 + (whole % 100)]] ?? forms?.[0];
  return pieces(form, count === 1 ? one : many, { count, ...values }).join("");
}

/** For English that has several meanings: `trc("verdict", "Match")`.
 * @param {string} context @param {string} text @param {Values} [values] */
export function trc(context, text, values) {
  return pieces(lookUp(context, text), text, values).join("");
}

/** A sentence with elements among its values, as children for `h`.
 * @param {string} text @param {Values} values @returns {(string | Node)[]} */
export function trNodes(text, values) {
  return pieces(messages.get(text)?.[0], text, values);
}

/** A name or text from a game's data file. What an owner wrote is in no catalogue, and stays.
 * @param {string} text */
export function component(text) {
  return lookUp("component", text) ?? text;
}

/** "a", "a and b", "a, b and c"; or with "or".
 * @param {unknown[]} things @param {"and" | "or"} conjunction */
export function listed(things, conjunction = "and") {
  if (things.length < 2) return things.join("");
  const values = { others: things.slice(0, -1).join(", "), last: things[things.length - 1] };
  return conjunction === "or"
    ? trc("list", "{others} or {last}", values)
    : trc("list", "{others} and {last}", values);
}

/** "1st", "2nd", and so on. @param {number} place */
export function placeName(place) {
  if (place === 1) return trc("place", "1st");
  const last = [11, 12, 13].includes(place % 100) ? 0 : place % 10;
  if (last === 1) return trc("place", "{place}st", { place });
  if (last === 2) return trc("place", "{place}nd", { place });
  if (last === 3) return trc("place", "{place}rd", { place });
  return trc("place", "{place}th", { place });
}

/** A number with so many decimals. @param {number} value @param {number} decimals */
export function decimal(value, decimals = 1) {
  return withMarks(value.toFixed(decimals));
}

/** An icon, entry, card or face in the server's notation, as people say it. Names that an owner
 * gave stay as given. @param {string} notation */
export function inWords(notation) {
  return notation.replace(/[^,/ ][^,/]*[^,/ ]|[^,/ ]/g, (entry) => {
    const [first, ...rest] = entry.split(" ");
    const symbol = rest.join(" ") || first;
    const gender = Number(lookUp("gender of a symbol, as a number", symbol)) || 1;
    const name = rest.length
      ? iconName(first, symbol, gender)
      : (ways("symbol", first) ?? ways("color", first) ?? [first])[0];
    genders.set(name, gender);
    return name;
  });
}

/** Speak another language on this phone, from now on. @param {string} code */
export function chooseLanguage(code) {
  document.cookie = `${COOKIE}=${code}; path=/; max-age=${TEN_YEARS}; samesite=lax`;
  location.reload();
}

/** @param {string} color @param {string} symbol @param {number} gender */
function iconName(color, symbol, gender) {
  const [adjectives, nouns] = [ways("color of a symbol", color), ways("symbol", symbol)];
  if ((!adjectives && !nouns) || color === "?" || symbol === "?") return `${color} ${symbol}`;
  const values = { color: pick(adjectives ?? [color], gender), symbol: nouns?.[0] ?? symbol };
  return trc("icon", "{color} {symbol}", values);
}

/** @param {string} context @param {string} text */
function lookUp(context, text) {
  return messages.get(`${context}\x04${text}`)?.[0];
}

/** @param {string} context @param {string} name */
function ways(context, name) {
  return lookUp(context, name)?.split("|");
}

/** @param {string[]} forms @param {number} gender */
function pick(forms, gender) {
  return forms[gender - 1] ?? forms[0];
}

/** @param {string} digits */
function withMarks(digits) {
  return digits.replace(
    /[,.]/g,
    (mark) => lookUp(mark === "," ? "between thousands" : "before decimals", mark) ?? mark,
  );
}

/** Text and elements in turn. Without a translation it is English, and takes no other grammar.
 * @param {string | undefined} translation @param {string} english @param {Values} values
 * @returns {(string | Node)[]} */
function pieces(translation, english, values = {}) {
  const [opening, ...rest] = (translation ?? english).split(PARAMETER);
  const done = [];
  let text = opening;
  for (let at = 0; at < rest.length; at += 3) {
    const [name, choices, following] = rest.slice(at, at + 3);
    let value = name in values ? values[name] : `{${name}}`;
    if (choices) value = pick(choices.split("|"), genders.get(value) ?? 1);
    else if (typeof value === "number")
      value = withMarks(name === "count" ? value.toLocaleString("en") : String(value));
    const isElement = Boolean(value?.nodeType);
    const words = isElement ? value.textContent : String(value);
    const [before, after] = fitted(translation ? language : "en", text, words, following);
    if (isElement) done.push(before, value);
    text = isElement ? after : before + words + after;
  }
  return [...done, text];
}
