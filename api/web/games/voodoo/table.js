// The table of Voodoo: the dice, one's hand, and what each player suffers from.

import { button } from "../../components/controls.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { component, tr, trNodes, trn } from "../../lib/words.js";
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
      text:
        local.length > 1
          ? tr("{name} is cursed with {curse}. {text}", {
              name: table.seats[seat].name,
              curse: component(name),
              text,
            })
          : tr("You are cursed with {curse}. {text}", { curse: component(name), text }),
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
    { "aria-label": tr("The dice") },
    h("p", trNodes("{name} has the doll", { name: seatName(table, view.active) })),
    h(
      "div.voodoo-dice",
      dice,
      blanks,
      dice.length + blanks.length === 0 && tr("No dice are left."),
    ),
    rolling && view.hand.curses.length > 0 && oddsLine(context),
    declared &&
      curseCard(
        declared,
        h(
          "span.row",
          trNodes("at {victims}", {
            victims: h(
              "span.row",
              declared.victims.map((seat) => marker(seat)),
            ),
          }),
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
    if (castable.length) return fill(line, tr("These dice already pay for a curse."));
    fill(
      line,
      h(
        "span",
        chosen
          ? tr("This reroll pays for a curse: {percent}", {
              percent: percent(chosen.any_curse.at_once),
            })
          : tr("Keep fewer dice to reroll."),
      ),
      chosen !== rerolls[0] &&
        rerolls[0].any_curse.in_the_end.chance > 0 &&
        button(tr("Best keep"), () => keepBest(rerolls[0])),
    );
  }
  // The odds are a nicety, and cannot be had for the ingredients of an owner's own set.
  picked.odds.then(show, () => line.remove());
  return line;
}

function questions({ table }) {
  const face = (name) => [handful([name]), component(name)];
  return {
    target: [tr("Against whom?"), (seat) => seatName(table, seat)],
    wild: [tr("Which dice pay the wild part?"), handful],
    dice: [tr("Which dice do you pay?"), handful],
    die: [tr("Which die?"), face],
    face: [tr("Which ingredient do you want?"), face],
    curse: [tr("Which curse?"), component],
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
      { kind: "primary", "aria-label": `${verb} ${component(name)}` },
    );
  const payableFirst = [...curses].sort((one, other) => other.affordable - one.affordable);
  const payable = (curse) =>
    view.phase === "rolling" && curse.affordable && h("span.badge.good", tr("Stop to cast"));
  return [
    heading(
      tr("Your hand"),
      h(
        "span.muted.small",
        tr("In the decks: {curses}, {artifacts}", {
          curses: trn("{count} curse", "{count} curses", view.decks.curses),
          artifacts: trn("{count} artifact", "{count} artifacts", view.decks.artifacts),
        }),
      ),
    ),
    h(
      "div.stack.tight",
      payableFirst.map((curse) =>
        curseCard(curse, action(tr("Cast"), "cast", "curse", curse.name) || payable(curse)),
      ),
      artifacts.map((artifact) =>
        artifactCard(artifact, action(tr("Use"), "use", "artifact", artifact.name)),
      ),
      curses.length + artifacts.length === 0 && h("p.muted", tr("Empty. Two dice buy a card.")),
    ),
  ];
}

function turn(context) {
  const { view, table, local, offered, play } = context;
  const [responder] = view.responders;
  if (local.includes(responder)) {
    const { name } = table.seats[view.active];
    const decline = button(tr("Let it happen"), () => play({ type: "decline" }, responder));
    return {
      prompt: view.declared
        ? tr("{name} casts {curse}. Use an artifact?", {
            name,
            curse: component(view.declared.name),
          })
        : tr("{name} has stopped rolling. Use an artifact?", { name }),
      actions: [decline],
    };
  }
  if (offered("roll").length) {
    return {
      prompt: reminder(view, "before_roll") ?? tr("Your turn."),
      actions: [
        offer(context, tr("Roll the dice"), offered("roll"), { kind: "primary", icon: "dice" }),
      ],
    };
  }
  if (offered("stop").length) {
    const kept = keptDice(context);
    const reroll = offered("reroll").find(({ keep }) => String(keep) === String(kept));
    const count = view.dice.length - kept.length - (view.free_reroll ? 0 : 1);
    const price = view.free_reroll ? tr("This reroll is free.") : tr("A reroll costs a die.");
    return {
      prompt: offered("reroll").length
        ? tr("Tap dice to keep. {price}", { price })
        : tr("No reroll is left."),
      actions: [
        button(
          reroll ? trn("Reroll {count} die", "Reroll {count} dice", count) : tr("Reroll"),
          () => play(reroll),
          {
            disabled: !reroll,
          },
        ),
        offer(context, tr("Stop rolling"), offered("stop"), { kind: "primary" }),
      ],
    };
  }
  const canSpend = ["cast", "draw_curse", "draw_artifact"].some((type) => offered(type).length);
  return {
    prompt:
      reminder(view, "before_pass") ??
      (canSpend ? tr("Spend your dice.") : tr("Nothing is left to buy.")),
    actions: [
      offer(context, tr("Draw curse"), offered("draw_curse")),
      offer(context, tr("Draw artifact"), offered("draw_artifact")),
      offer(context, tr("Pass doll"), offered("pass_doll"), { kind: canSpend ? null : "primary" }),
    ],
  };
}

/** Remembering a duty is the game, so the page gives no more than a nudge. */
function reminder(view, when) {
  const count = view.curses.filter(
    (curse) => curse.when === when && curse.victims.includes(view.seat),
  ).length;
  return count ? trn("Mind your curse.", "Mind your curses.", count) : null;
}

function player(context, seat) {
  const { view, table } = context;
  const { score, curses, artifacts } = view.players[seat];
  const row = (curse) =>
    h(
      "li",
      curse.caster === null ? drawing("skull") : marker(curse.caster),
      h("span.grow", h("strong", `${component(curse.name)}. `), curse.text),
      curse.lapsed && h("span.badge.bad", tr("forgot it")),
      lapseButtons(context, seat, curse),
    );
  const suffering = afflictions(view, seat);
  return h(
    "section.panel.game-player",
    { class: seat === view.active ? "active" : null },
    h(
      "header",
      seatName(table, seat),
      seat === view.target_card && h("span.badge.warn", drawing("target"), tr("Target Card")),
      h(
        "strong.voodoo-score",
        { role: "img", "aria-label": trn("{count} point", "{count} points", score) },
        score,
      ),
    ),
    h(
      "p.muted.small",
      tr("Holds {curses} and {artifacts}", {
        curses: trn("{count} curse", "{count} curses", curses),
        artifacts: trn("{count} artifact", "{count} artifacts", artifacts),
      }),
    ),
    suffering.length > 0 && h("ul.voodoo-afflictions", suffering.map(row)),
  );
}
