// One ruling: naming its card, its verdict over the photo, and every word that was said on it.

import { photoButton } from "../components/camera.js";
import { cardChoices, pickCard } from "../components/card-picker.js";
import { djinnChoice, djinnQuestion } from "../components/claim.js";
import { button, notice, whileBusy } from "../components/controls.js";
import { toast } from "../components/dialog.js";
import { pickFace, pickIcon } from "../components/face-picker.js";
import { photoView } from "../components/photo-view.js";
import { cardPicture } from "../components/pictures.js";
import { outcome, verdictView } from "../components/verdict.js";
import { api } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { go, returnAddress } from "../lib/router.js";
import { shrunk } from "../lib/shrink.js";
import { play } from "../lib/sound.js";
import { tr, trNodes, trc, trn } from "../lib/words.js";
import { appealButton } from "./appeals.js";
import { askReason, askVerdict, latest, makeRuling, playersAt } from "./folds.js";
import { keptNote, send } from "./outbox.js";
import { connectionNotice, named, signer, timeOfDay } from "./parts.js";
import { whereOf, wordTitle } from "./ruling-list.js";

const BY = {
  camera: trc("how it was judged", "from the photo"),
  face: trc("how it was judged", "from the icons tapped in"),
  eye: trc("how it was judged", "by eye"),
};

export async function renderRuling(root, route, feed, id) {
  const path = `${feed.path}/rulings/${id}`;
  const fresh = latest.path === feed.path && latest.ruling?.id === id ? latest.ruling : null;
  latest.ruling = null;
  const body = h("div.stack");
  const then = returnAddress(route);
  let shown;

  async function show(ruling, { sound = false } = {}) {
    const word = ruling.words.at(-1);
    shown = word.entry;
    const carpet = word.carpet ? await feed.carpet(word.carpet) : null;
    const table = feed.table(ruling.round, ruling.table);
    const back =
      then ??
      (table ? `${feed.address}/table/${ruling.round}/${ruling.table}` : `${feed.address}/rulings`);
    const photo = ruling.photo && `${path}/photo`;
    const view = {
      feed,
      ruling,
      word,
      carpet,
      photo,
      back,
      then,
      amend,
      undo,
      mayJudge: feed.mayJudge(table),
    };
    route.setTitle(whereOf(feed, ruling) ?? tr("Ruling"), { back });
    const step = view.mayJudge && needsCard(word) ? cardStep(view) : verdictStep(view);
    fill(body, view.mayJudge && whoseFold(view), step, trail(view));
    if (sound && word.verdict !== "retake") play(word.verdict === "match" ? "match" : "miss");

    async function undo() {
      if (!(await feed.undo(word.entry))) return;
      if (ruling.words.length > 1) await show(await api.get(path));
      else go(back, { replace: true });
    }
  }

  async function amend(changes, { quiet = false } = {}) {
    const ruling = await send({
      path: `${path}/amendments`,
      body: changes,
      text: tr("a change to ruling {id}", { id }),
    });
    if (!ruling) return toast(keptNote());
    await show(ruling, { sound: !quiet });
    if (!quiet) scrollTo(0, 0);
  }

  await show(fresh ?? (await api.get(path)), { sound: Boolean(fresh) });
  fill(root, connectionNotice(feed, route.signal), body);
  // An undo from a message, or another judge, may change the ruling while it is on the screen.
  async function follow() {
    const asked = shown;
    const ruling = await api.get(path, null, { signal: route.signal }).catch(() => null);
    if (ruling && asked === shown && ruling.words.at(-1).entry !== shown) await show(ruling);
  }
  feed.addEventListener("change", follow, { signal: route.signal });
}

function needsCard({ by, card, details }) {
  return by === "camera" && !card && Boolean(details?.reading?.shape_certain);
}

/** The Djinn that the player holds, or null until somebody says. */
function djinnHeld({ djinn, details }) {
  return details?.djinn_unsaid ? null : djinn;
}

function cardStep(view) {
  const { ruling, word, carpet, photo, amend } = view;
  const djinn = djinnChoice(tr("Djinn held"), djinnHeld(word));
  const name = (card) => card && whileBusy(choices, () => amend({ card, djinn: djinn.value }));
  const choices = cardChoices(carpet, ruling.cards, name);
  const saved = ruling.cards.length > 0;
  const tapIn = async () => name(await pickCard({ carpet, title: tr("Tap the card in") }));
  return [
    h(
      "div.fold-preview",
      photoView({
        carpet,
        photo,
        grid: word.details.reading.grid,
        card: word.details.card_corners_xy,
      }),
    ),
    djinn,
    h(
      "div.row.spread",
      h("h2", tr("Which card?")),
      saved && button(tr("Another card"), tapIn, { kind: "quiet", icon: "plus" }),
    ),
    saved
      ? choices
      : [
          button(tr("Tap the card in"), tapIn, { kind: "primary", big: true, icon: "tap" }),
          h("p.muted.small", tr("It joins the event's deck, and is then offered on every phone.")),
        ],
    h("div.actions", retakeButton(view, ""), overruleButton(view)),
  ];
}

function verdictStep(view) {
  const { ruling, word, carpet, photo, amend, mayJudge } = view;
  // An overrule keeps the cells that the camera saw on the photo, but none of its reasoning.
  const reading = ruling.words.findLast(({ by }) => by === "camera")?.details?.reading;
  const byEye = word.why
    ? tr("Overruled by {judge}: {why}", { judge: signer(word.judge), why: word.why })
    : tr("Judged by eye, by {judge}.", { judge: signer(word.judge) });
  const reason = word.by === "eye" ? byEye : word.reason;
  const verdict = word.details ?? {
    verdict: word.verdict,
    djinn_used: word.djinn_used,
    reason,
    reading: carpet && reading,
  };

  async function oncell(position, cell) {
    const icon = await pickIcon({ carpet, candidates: cell.candidates });
    if (!icon || (cell.sure && icon === cell.candidates[0])) return;
    const why = cell.sure ? await askReason(tr("Why correct this cell?")) : "";
    if (why !== undefined) await amend({ taps: { [position]: icon }, why });
  }

  const shown = {
    carpet,
    verdict,
    photo: word.by === "face" ? null : photo,
    oncell: mayJudge && word.by === "camera" ? oncell : null,
    oncard: mayJudge && word.details?.card_source && (() => otherCard(view)),
  };
  const ways = { djinn: djinnActions, retake: retakeActions }[outcome(verdict)] ?? verdictActions;
  return verdictView({
    ...shown,
    actions: [mayJudge && ways(view), appealButton(view.feed, ruling)],
  });
}

function djinnActions(view) {
  const other = button(tr("Other card"), () => otherCard(view), { icon: "cards" });
  return [
    djinnQuestion((djinn) => view.amend({ djinn })),
    h("div.tools", overruleButton(view), other, faceButton(view)),
  ];
}

function retakeActions(view) {
  const { feed, word, amend } = view;
  const unknown = word.details?.reason_code === "unknown_carpet";
  const miss = () =>
    amend({
      verdict: "no_match",
      why: trn(
        "No clear fold after {count} retake",
        "No clear fold after {count} retakes",
        word.details.retakes,
      ),
    });
  const addIt = feed.isOrganizer
    ? h("a", { href: `${feed.address}/box` }, tr("Add the carpet to the event"))
    : tr("Ask the organizer to add the carpet");
  return [
    unknown &&
      notice(
        "info",
        trNodes("The photo is kept. {addCarpet}, then judge it again.", { addCarpet: addIt }),
      ),
    retakeButton(view, "primary"),
    h("p.muted.small.center", tr("Nobody touches the fold. Every attempt is kept.")),
    h(
      "div.tools",
      unknown && button(tr("Judge it again"), () => amend({})),
      faceButton(view),
      overruleButton(view),
    ),
    word.details?.may_rule_miss &&
      button(tr("Rule a miss"), miss, { kind: "danger", icon: "cross" }),
  ];
}

/** At a table, a ruling asks for its player until it has one. */
export function whoseFold({ feed, ruling, amend }) {
  const whose = ([player, name]) =>
    h(
      "button.chip",
      {
        "aria-pressed": player === ruling.player,
        onclick: ({ currentTarget }) =>
          whileBusy(currentTarget, () => amend({ player }, { quiet: true })),
      },
      named(name),
    );
  const players = playersAt(feed, ruling);
  const group = {
    role: "group",
    "aria-label": tr("Whose fold"),
    class: !ruling.player && "unanswered",
  };
  const label = h("span.label", ruling.player ? tr("Whose fold") : tr("Whose fold is it?"));
  return players.length > 0 && h("div.field.whose", group, label, h("div.row", players.map(whose)));
}

async function otherCard({ ruling, carpet, amend }) {
  const card = await pickCard({ carpet, cards: ruling.cards });
  if (card) await amend({ card });
}

/** Where a judge named another card than the camera did, only the judge knows which was wrong. */
function teachButton({ word: { card, details }, amend }) {
  if (!details?.card_disputed) return null;
  async function teach() {
    await amend({ card, learn: true }, { quiet: true });
    toast(tr("Noted. The camera asks about this card until a second photo agrees."));
  }
  return button(tr("The camera misnamed the card: teach it"), teach, {
    kind: "quiet",
    icon: "cards",
  });
}

function verdictActions(view) {
  const { word, back, amend } = view;
  const refereed = word.by !== "eye";
  return [
    refereed && djinnChoice(tr("Djinn held"), djinnHeld(word), (djinn) => amend({ djinn })),
    h("a.button.primary.big", { href: back }, tr("Done")),
    h(
      "div.tools",
      overruleButton(view, { overrules: true }),
      refereed && [
        button(tr("Other card"), () => otherCard(view), { icon: "cards" }),
        faceButton(view),
      ],
    ),
    teachButton(view),
  ];
}

function retakeButton({ feed, ruling, word, then }, kind) {
  const { round, table, player } = ruling;
  const { card, carpet, details } = word;
  const earlier = { djinn: djinnHeld(word), retakes: details?.retakes, retake_of: ruling.id };
  const fields = { round, table, player, card, carpet, ...earlier };
  const onphoto = async (photo) =>
    makeRuling(feed, fields, { photo: await shrunk(photo), retaken: ruling, then });
  return photoButton({ label: tr("Retake"), onphoto, kind, big: Boolean(kind) });
}

function faceButton({ ruling, word, carpet, amend }) {
  async function tapIn() {
    const face = await pickFace({ carpet, value: word.details?.face ?? "" });
    const card = face && (word.card ?? (await pickCard({ carpet, cards: ruling.cards })));
    if (!card) return;
    const why = word.verdict === "retake" ? "" : await askReason(tr("Why change what shows?"));
    if (why !== undefined) await amend({ face, card, why });
  }
  return button(tr("Tap it in"), tapIn, { icon: "tap" });
}

function overruleButton({ amend }, { overrules = false } = {}) {
  const label = overrules ? tr("Overrule") : tr("By eye");
  const title = overrules ? tr("Overrule the verdict") : tr("Judge by eye");
  const overrule = () => askVerdict(title, { reason: true, commit: amend });
  return button(label, overrule, { icon: "eye" });
}

function trail({ feed, ruling, word, carpet, undo, mayJudge }) {
  function line(one, index) {
    const before = ruling.words[index - 1];
    const onlyThePlayer =
      before && one.player !== before.player && !one.why && one.reason === before.reason;
    const held =
      one.by !== "eye" &&
      one.card &&
      djinnHeld(one) != null &&
      trn("{count} Djinn held", "{count} Djinn held", one.djinn);
    const facts = [
      signer(one.judge),
      timeOfDay(one.time),
      !onlyThePlayer && [held, one.model && tr("model {version}", { version: one.model })],
    ]
      .flat()
      .filter(Boolean);
    const what = onlyThePlayer
      ? one.player
        ? trNodes("Folded by {name}", { name: named(feed.name(one.player)) })
        : tr("Its player has another fold")
      : needsCard(one)
        ? tr("Photo read")
        : [h("strong", wordTitle(one)), ` ${BY[one.by]}`];
    return h(
      "li",
      h("div", what),
      one.why && h("q", one.why),
      h("div.muted.small", facts.join(" · ")),
    );
  }
  const title = [tr("Ruling {id}", { id: ruling.id }), ruling.player && feed.name(ruling.player)]
    .filter(Boolean)
    .join(" · ");
  return h(
    "section.panel.stack",
    h(
      "div.row.spread",
      h("h3.grow", title),
      mayJudge && button(tr("Undo"), undo, { kind: "quiet", icon: "undo" }),
    ),
    h(
      "div.row.trail-row",
      h("ol.ruling-trail.grow", ruling.words.map(line)),
      word.card && carpet && cardPicture(carpet, word.card, { small: true }),
    ),
  );
}
