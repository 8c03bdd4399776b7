// The table of Voodoo: the dice, one's hand, and what each player suffers from.

import { button } from "../../components/controls.js";
import { api } from "../../lib/api.js";
import { fill, h, plural } from "../../lib/dom.js";
import { drawing } from "../drawings.js";
import { heading, marker, narrow, seatName } from "../pieces.js";
import { afflictions, disputeQuestion, knownLapses, lapseButtons } from "./lapses.js";
import { artifactCard, curseCard, die, handful, percent } from "./pieces.js";

export { howToPlay } from "./how-to-play.js";

export const hasSecrets = () => true;
export const isForAll = (view) => Boolean(view.dispute);

export function idleMove({ moves }) {
  const types = moves.map(({ move }) => move.type);
  return types.includes("decline") && !types.some((type) => ["use", "report"].includes(type))
    ? { type: "decline" }
    : null;
}

export function draw(context) {
  const { view } = context;
  return {
    main: [
      scoreTrack(view),
      knownLapses(context),
      tray(context),
      view.hand && view.phase !== "over" && hand(context),
    ],
    side: view.players.map((_, seat) => player(context, seat)),
    headlines: cursesInForce(context),
    inView: ".voodoo-lapse, .voodoo-card button, button.voodoo-die",
    ...(view.dispute ? disputeQuestion(context) : turn(context)),
  };
}

function cursesInForce({ view, table, local }) {
  return local.flatMap((seat) =>
    afflictions(view, seat).map(({ name, text }) => ({
      seats: [seat],
      kind: "bad",
      text: `${local.length > 1 ? `${table.seats[seat].name} is` : "You are"} cursed with ${name}. ${text}`,
    })),
  );
}

function scoreTrack({ players, big_skulls: skulls, winning_score: goal }) {
  const space = (score) =>
    h(
      "div",
      { class: skulls.includes(score) ? "skull" : score === goal ? "goal" : null },
      skulls.includes(score) ? drawing("skull") : h("b", score),
      h(
        "span",
        players.map((one, seat) => Math.min(one.score, goal) === score && marker(seat)),
      ),
    );
  return h(
    "div.voodoo-track",
    { "aria-hidden": true },
    Array.from({ length: goal + 1 }, (_, score) => space(score)),
  );
}

const keptDice = ({ view, picked }) => view.dice.filter((_, index) => picked.kept?.has(index));

function tray(context) {
  const { view, table, offered, picked, redraw } = context;
  if (view.phase === "over") return null;
  const rolling = offered("reroll").length > 0;
  function keep(index) {
    picked.kept ??= new Set();
    if (!picked.kept.delete(index)) picked.kept.add(index);
    redraw();
  }
  const dice = view.dice.map((face, index) =>
    die(
      face,
      rolling
        ? {
            onclick: () => keep(index),
            "aria-pressed": Boolean(picked.kept?.has(index)),
            "data-key": `die${index}`,
          }
        : {},
    ),
  );
  const blanks = Array.from(
    { length: view.phase === "ready" ? view.players[view.active].dice : 0 },
    () => h("span.voodoo-die.blank"),
  );
  const { declared } = view;
  return h(
    "section.voodoo-tray",
    { "aria-label": "The dice" },
    h("p", seatName(table, view.active), " has the doll"),
    h("div.voodoo-dice", dice, blanks, dice.length + blanks.length === 0 && "No dice are left."),
    rolling && view.hand.curses.length > 0 && oddsLine(context),
    declared &&
      curseCard(
        declared,
        h(
          "span.row",
          "at",
          declared.victims.map((seat) => marker(seat)),
        ),
      ),
  );
}

function oddsLine(context) {
  const { view, picked, redraw } = context;
  const line = h("div.voodoo-odds-line");
  picked.odds ??= api.post("/v1/games/voodoo/odds", {
    dice: view.dice,
    hand: view.hand.curses.map((curse) => curse.cost.join("+")),
    free_reroll: view.free_reroll,
    rerolls_left: view.rerolls_left,
  });
  function keepBest({ keep }) {
    picked.kept = new Set(
      keep.map((face, index) => view.dice.indexOf(face) + index - keep.indexOf(face)),
    );
    redraw();
  }
  function show({ castable, rerolls }) {
    const chosen = rerolls.find(({ keep }) => String(keep) === String(keptDice(context)));
    if (castable.length) return fill(line, "These dice already pay for a curse.");
    fill(
      line,
      h(
        "span",
        chosen
          ? `This reroll pays for a curse: ${percent(chosen.any_curse.at_once)}`
          : "Keep fewer dice to reroll.",
      ),
      chosen !== rerolls[0] &&
        rerolls[0].any_curse.in_the_end.chance > 0 &&
        button("Best keep", () => keepBest(rerolls[0])),
    );
  }
  // The odds are a nicety, and cannot be had for the ingredients of an owner's own set.
  picked.odds.then(show, () => line.remove());
  return line;
}

function questions({ table }) {
  const face = (name) => [handful([name]), name];
  return {
    target: ["Against whom?", (seat) => seatName(table, seat)],
    wild: ["Which dice pay the wild part?", handful],
    dice: ["Which dice do you pay?", handful],
    die: ["Which die?", face],
    face: ["Which ingredient do you want?", face],
    curse: ["Which curse?", String],
  };
}

function offer(context, label, moves, properties) {
  const choose = async () => context.play(await narrow(moves, questions(context)));
  return moves.length > 0 && button(label, choose, properties);
}

function hand(context) {
  const { view, offered } = context;
  const { curses, artifacts } = view.hand;
  const action = (verb, type, field, name) =>
    offer(
      context,
      verb,
      offered(type).filter((move) => move[field] === name),
      { kind: "primary", "aria-label": `${verb} ${name}` },
    );
  const payableFirst = [...curses].sort((one, other) => other.affordable - one.affordable);
  const payable = (curse) =>
    view.phase === "rolling" && curse.affordable && h("span.badge.good", "Stop to cast");
  return [
    heading(
      "Your hand",
      h(
        "span.muted.small",
        `In the decks: ${plural(view.decks.curses, "curse")}, ${plural(view.decks.artifacts, "artifact")}`,
      ),
    ),
    h(
      "div.stack.tight",
      payableFirst.map((curse) =>
        curseCard(curse, action("Cast", "cast", "curse", curse.name) || payable(curse)),
      ),
      artifacts.map((artifact) =>
        artifactCard(artifact, action("Use", "use", "artifact", artifact.name)),
      ),
      curses.length + artifacts.length === 0 && h("p.muted", "Empty. Two dice buy a card."),
    ),
  ];
}

function turn(context) {
  const { view, table, local, offered, play } = context;
  const [responder] = view.responders;
  if (local.includes(responder)) {
    const what = view.declared ? `casts ${view.declared.name}` : "has stopped rolling";
    const decline = button("Let it happen", () => play({ type: "decline" }, responder));
    return {
      prompt: `${table.seats[view.active].name} ${what}. Use an artifact?`,
      actions: [decline],
    };
  }
  if (offered("roll").length) {
    return {
      prompt: reminder(view, "before_roll") ?? "Your turn.",
      actions: [
        offer(context, "Roll the dice", offered("roll"), { kind: "primary", icon: "dice" }),
      ],
    };
  }
  if (offered("stop").length) {
    const kept = keptDice(context);
    const reroll = offered("reroll").find(({ keep }) => String(keep) === String(kept));
    const count = view.dice.length - kept.length - (view.free_reroll ? 0 : 1);
    const price = view.free_reroll ? "This reroll is free." : "A reroll costs a die.";
    return {
      prompt: offered("reroll").length ? `Tap dice to keep. ${price}` : "No reroll is left.",
      actions: [
        button(reroll ? `Reroll ${plural(count, "die", "dice")}` : "Reroll", () => play(reroll), {
          disabled: !reroll,
        }),
        offer(context, "Stop rolling", offered("stop"), { kind: "primary" }),
      ],
    };
  }
  const canSpend = ["cast", "draw_curse", "draw_artifact"].some((type) => offered(type).length);
  return {
    prompt:
      reminder(view, "before_pass") ?? (canSpend ? "Spend your dice." : "Nothing is left to buy."),
    actions: [
      offer(context, "Draw curse", offered("draw_curse")),
      offer(context, "Draw artifact", offered("draw_artifact")),
      offer(context, "Pass doll", offered("pass_doll"), { kind: canSpend ? null : "primary" }),
    ],
  };
}

/** Remembering a duty is the game, so the page gives no more than a nudge. */
function reminder(view, when) {
  const count = view.curses.filter(
    (curse) => curse.when === when && curse.victims.includes(view.seat),
  ).length;
  return count ? `Mind your ${count === 1 ? "curse" : "curses"}.` : null;
}

function player(context, seat) {
  const { view, table } = context;
  const { score, curses, artifacts } = view.players[seat];
  const row = (curse) =>
    h(
      "li",
      curse.caster === null ? drawing("skull") : marker(curse.caster),
      h("span.grow", h("strong", `${curse.name}. `), curse.text),
      curse.lapsed && h("span.badge.bad", "forgot it"),
      lapseButtons(context, seat, curse),
    );
  const suffering = afflictions(view, seat);
  return h(
    "section.panel.game-player",
    { class: seat === view.active ? "active" : null },
    h(
      "header",
      seatName(table, seat),
      seat === view.target_card && h("span.badge.warn", drawing("target"), "Target Card"),
      h("strong.voodoo-score", { role: "img", "aria-label": plural(score, "point") }, score),
    ),
    h("p.muted.small", `Holds ${plural(curses, "curse")} and ${plural(artifacts, "artifact")}`),
    suffering.length > 0 && h("ul.voodoo-afflictions", suffering.map(row)),
  );
}
