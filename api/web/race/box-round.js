// A round with the box's own cards: one photo of the table, and a tap for each token.

import { photoButton } from "../components/camera.js";
import { button } from "../components/controls.js";
import { sheet, toast } from "../components/dialog.js";
import { cardPicture, reward } from "../components/pictures.js";
import { judgeTable } from "../components/table-judge.js";
import { foldTitle, tableView } from "../components/table-view.js";
import { fill, h, plural } from "../lib/dom.js";
import { fileDraft } from "../lib/file-drafts.js";
import { shortNames } from "../lib/names.js";
import { tokenView } from "./folding.js";
import { meepleBadge } from "./meeples.js";
import { cobraNotices } from "./rounds.js";

/** @typedef {import("./types.js").Race} Race */
/** @typedef {import("./types.js").Meeple} Meeple */
/** Judged with no Djinn held. @typedef {import("../components/attempt.js").Verdict} Fold */
/**
 * What is known of a round before its tokens are tapped. By hand, it has no photo and no folds.
 * @typedef {{round: string, photo?: Blob, folds: Fold[], seats: (number | null)[]}} RoundSeen
 */

const CLOUDS = [1, 2, 3];
const NOBODY = -1;

/** The last one loaded or made, so that a redraw shows it at once. @type {RoundSeen | null} */
let latest = null;

/** @param {Race} race */
export function takePanel(race) {
  const { view, saved, carpet, people, signal } = race;
  const element = h("div.stack.box-round");
  const round = `${saved.id}/${view.race}/${view.round}`;
  /** @type {ReturnType<typeof fileDraft<RoundSeen>>} */
  const kept = fileDraft("race-round");

  /** @param {RoundSeen} seen */
  function keep(seen) {
    latest = seen;
    if (!signal.aborted) draw();
    return kept.save(seen);
  }

  /** @param {Blob} photo */
  async function onphoto(photo) {
    /** @param {{photo: Blob, folds: Fold[]}} judged */
    async function commit({ photo, folds }) {
      const seats = await race.whoseFolds(folds.map((fold) => fold.center_xy));
      void keep({ round, photo, folds, seats: withLastDeduced(seats, people) });
    }
    await judgeTable({ carpet, photo, deck: saved.deck, title: "The round", commit });
  }

  /** @param {RoundSeen} seen @param {number} index @param {number} seat */
  function tie(seen, index, seat) {
    const others = seen.seats.map((one) => (one === seat && seat !== NOBODY ? null : one));
    const seats = others.map((one, at) => (at === index ? seat : one));
    return keep({ ...seen, seats: withLastDeduced(seats, people) });
  }

  /** @param {RoundSeen} seen */
  function photoOf(seen) {
    const names = people.map((person) => shortName(race, person));
    /** @param {Fold} _ @param {number} index */
    const label = (_, index) => names[seen.seats[index] ?? NOBODY] ?? "?";
    /** @param {Fold} _ @param {number} index */
    async function onfold(_, index) {
      if (people[seen.seats[index] ?? NOBODY]?.token) return toast("Undo that token first.");
      const entered = people.filter(({ token }) => token).map(({ number }) => number);
      const seat = await sheet(
        "Whose fold is this?",
        (/** @type {(seat: number) => void} */ close) => ownerButtons(people, close, entered),
      );
      if (seat != null) await tie(seen, index, seat);
    }
    const { photo, folds } = seen;
    return photo && h("div.round-photo", tableView({ photo, folds, label, onfold }));
  }

  function draw() {
    const anyTaken = people.some(({ token }) => token != null);
    /** @type {RoundSeen} */
    const byHand = { round, folds: [], seats: [] };
    const seen = latest?.round === round ? latest : anyTaken && byHand;
    element.classList.toggle("entering", Boolean(seen));
    if (!seen) {
      return fill(
        element,
        cobraNotices(race),
        h("p.muted.center", "Deal and fold. When the sand has run out, lay each card by its fold."),
        photoButton({ label: "Photograph the table", onphoto }),
        button("Enter the round by hand", () => keep(byHand), { kind: "quiet", icon: "tap" }),
      );
    }
    const unknown = seen.seats.indexOf(null);
    const retake = photoButton({ label: "New photo", kind: "quiet", big: false, onphoto });
    if (unknown >= 0) {
      return fill(
        element,
        photoOf(seen),
        h("h2", `Whose is fold ${unknown + 1}?`),
        ownerButtons(people, (seat) => tie(seen, unknown, seat), seen.seats),
        retake,
      );
    }
    const isWaiting = people.some(({ number, token }) => !token && seen.seats.includes(number));
    const done = () => race.move({ type: "time_up" });
    return fill(
      element,
      photoOf(seen),
      h("h2", "Who took which token?"),
      h(
        "ul.takes",
        people.map((person) =>
          takeRow(race, person, seen.folds[seen.seats.indexOf(person.number)]),
        ),
      ),
      h(
        "div.actions",
        anyTaken ? h("span") : retake,
        button("Nobody else has a card", done, {
          kind: isWaiting ? undefined : "primary",
          disabled: !anyTaken,
        }),
      ),
    );
  }

  draw();
  if (latest?.round !== round) {
    void kept.load().then((seen) => {
      if (seen?.round !== round || latest?.round === round || signal.aborted) return;
      latest = seen;
      draw();
    });
  }
  return element;
}

/** With a fold for everybody, the last one needs no asking.
 * @param {(number | null)[]} seats @param {Meeple[]} people */
function withLastDeduced(seats, people) {
  const left = people.filter(({ number }) => !seats.includes(number));
  const isSure = left.length === 1 && seats.filter((seat) => seat == null).length === 1;
  return isSure ? seats.map((seat) => seat ?? left[0].number) : seats;
}

/** @param {Meeple[]} people @param {(seat: number) => unknown} onseat
 * @param {(number | null)[]} tied */
function ownerButtons(people, onseat, tied) {
  /** @param {Meeple} person */
  function choice(person) {
    const element = button(person.name, () => onseat(person.number), {
      disabled: tied.includes(person.number),
    });
    element.prepend(meepleBadge(person));
    return element;
  }
  return h(
    "div.owners",
    people.map(choice),
    button("Not a claim", () => onseat(NOBODY), { kind: "quiet" }),
  );
}

/** @param {Race} race @param {Meeple} person @param {Fold | undefined} fold */
function takeRow(race, person, fold) {
  /** @param {number} token */
  async function take(token) {
    const told = fold ? toldOf(fold) : {};
    const clouds = fold?.clouds ?? (told.matched === false ? null : await askClouds(person));
    if (clouds === undefined) return;
    const seen = fold && { card: fold.card, at: fold.center_xy };
    await race.move({ type: "take", token, clouds, ...seen, ...told }, person.number);
  }
  const tokens = race.view.offers.map(({ token, claimed_by: holder }) =>
    button(String(token), () => take(token), {
      "aria-label": `${person.name} took token ${token}`,
      "aria-pressed": holder === person.number,
      disabled: holder != null || person.token != null,
    }),
  );
  return h(
    "li",
    h(
      "div.taker",
      h("strong", meepleBadge(person), h("span", shortName(race, person))),
      fold ? verdictBadge(fold) : h("span.muted.small", "No fold seen"),
    ),
    fold?.card && cardPicture(race.carpet, fold.card, { small: true }),
    h("div.take-tokens", tokens),
  );
}

/** The race judges a face itself, with the Djinn held at its turn. What Djinn might mend in a
 * face that is not fully known is left to be checked then.
 * @param {Fold} fold @returns {{face?: string, matched?: boolean}} */
function toldOf({ verdict, reason_code: reason, djinn_needed: needed, card, face, clouds }) {
  const isHopeless = verdict === "no_match" && face && !needed;
  if (reason === "ruled_miss" || (isHopeless && !clouds)) return { matched: false };
  if (face && card) return { face };
  return verdict === "match" ? { matched: true } : {};
}

/** @param {Fold} fold */
function verdictBadge(fold) {
  const tone = fold.verdict === "match" ? "good" : fold.djinn_needed ? "warn" : "bad";
  return h("span.badge", { class: tone }, foldTitle(fold));
}

/** @param {Meeple} person @returns {Promise<number | undefined>} */
function askClouds({ name }) {
  return sheet(`How many clouds are on ${name}'s card?`, cloudButtons);
}

/** @param {(clouds: number) => unknown} onclouds */
function cloudButtons(onclouds) {
  /** @param {number} clouds */
  function choice(clouds) {
    const element = button(null, () => onclouds(clouds), {
      big: true,
      "aria-label": plural(clouds, "cloud"),
    });
    element.append(reward({ clouds, djinn: 0 }));
    return element;
  }
  return h("div.cloud-choices", CLOUDS.map(choice));
}

/** @param {Race} race */
export function riderPanel({ view, move }) {
  const offer = view.offers.find(({ claimed_by: holder }) => view.meeples[holder ?? NOBODY]?.rider);
  return [
    h("div.row.spread", h("h2", "The Shadow Rider's card"), tokenView(offer)),
    h("p.muted", `It takes the card left at token ${offer?.token}. How many clouds are on it?`),
    cloudButtons((clouds) => move({ type: "rider_card", clouds })),
  ];
}

/** @param {Race} race @param {Meeple} person */
function shortName({ people }, person) {
  return shortNames(people.map(({ name }) => name))[person.number];
}
