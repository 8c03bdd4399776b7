// The odds for a real table: tap in a roll and a hand, and read which reroll is best.

import { button, notice } from "../../components/controls.js";
import { sheet } from "../../components/dialog.js";
import { liveAnswer } from "../../components/latest.js";
import { api } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { recall, remember } from "../../lib/store.js";
import { component, listed, tr, trc } from "../../lib/words.js";
import { loadComponents, ownSet, setChoice } from "../own-set.js";
import { heading } from "../pieces.js";
import { die, handful, percent } from "./pieces.js";

/** A curse's name, or a cost that stands for one. */
const shown = (name) => name.split(" + ").map(component).join(" + ");

export async function render(root, route) {
  route.setTitle(tr("Voodoo odds"), { back: "#/games" });
  const cards = await loadComponents("voodoo");
  const hand = recall("voodoo-hand", []);
  const [held, answer] = [h("div.stack.tight"), liveAnswer(reckon, route.signal)];
  const roll = dicePicker(cards.ingredients, cards.dice, update);

  async function reckon(signal) {
    if (!roll.faces.length || !hand.length) return null;
    const body = {
      dice: roll.faces,
      hand: hand.map(({ name }) => name),
      components: ownSet("voodoo")?.text,
    };
    return results(await api.post("/v1/games/voodoo/odds", body, { signal }));
  }

  function update() {
    remember("voodoo-hand", hand);
    fill(held, hand.map(heldRow));
    return answer.update();
  }

  function heldRow(curse, index) {
    const remove = () => (hand.splice(index, 1), update());
    return h(
      "div.row.voodoo-held",
      h("strong.grow", shown(curse.name)),
      handful(curse.cost),
      button(null, remove, {
        kind: "quiet",
        icon: "cross",
        "aria-label": tr("Remove {name}", { name: shown(curse.name) }),
      }),
    );
  }

  async function add() {
    const curse = await chooseCurse(cards);
    if (curse) hand.push(curse);
    await update();
  }

  fill(
    root,
    h(
      "section.panel.stack.tight",
      heading(tr("Your curses"), button(tr("Add a curse"), add, { kind: "quiet", icon: "plus" })),
      held,
    ),
    h("section.voodoo-tray", h("p", tr("Tap the faces that you rolled")), roll.element),
    answer,
    h("details", h("summary", tr("Use my own cards")), setChoice("voodoo")),
  );
  await update();
}

/** Slots that fill as faces are tapped. A tap on a slot empties it. */
function dicePicker(choices, most, onchange) {
  const faces = [];
  const slots = h("div.voodoo-dice");
  function draw() {
    const filled = faces.map((face, index) =>
      die(face, {
        "aria-label": tr("Remove {name}", { name: component(face) }),
        onclick: () => change(() => faces.splice(index, 1)),
      }),
    );
    fill(
      slots,
      filled,
      Array.from({ length: most - faces.length }, () => h("span.voodoo-die.blank")),
    );
  }
  function change(edit) {
    edit();
    draw();
    onchange();
  }
  const palette = choices.map((face) =>
    die(face, { onclick: () => faces.length < most && change(() => faces.push(face)) }),
  );
  draw();
  return { faces, element: h("div.stack", slots, h("div.voodoo-dice.choices", palette)) };
}

function chooseCurse({ curses, ingredients, dice }) {
  return sheet(tr("Add a curse"), (close) => {
    const cost = dicePicker(
      [...ingredients, "*"],
      dice,
      () => (take.disabled = cost.faces.length < 2),
    );
    const typed = () => close({ name: cost.faces.join(" + "), cost: cost.faces });
    const take = button(tr("Add this cost"), typed, { kind: "primary", disabled: true });
    const choice = ({ name, cost }) =>
      h(
        "button.voodoo-listed",
        { onclick: () => close({ name, cost }) },
        component(name),
        handful(cost),
      );
    return [
      h("section.voodoo-tray", h("p", tr("Tap the cost on your card")), cost.element),
      take,
      h(
        "p.muted.small",
        ownSet("voodoo")
          ? tr("Or take one of your cards:")
          : tr("Or take a curse from our set, where most costs are stand-ins:"),
      ),
      h(
        "div.stack.tight",
        [...curses].sort((a, b) => component(a.name).localeCompare(component(b.name))).map(choice),
      ),
    ];
  });
}

function results({ hand, castable, together, rerolls }) {
  const chance = (odds) =>
    h(
      "td.num",
      h("strong", percent(odds)),
      odds.chance % 1 > 0 && h("div.voodoo-fraction", odds.fraction),
    );
  const row = ({ keep, rolled, any_curse: any, by_curse: each }) =>
    h(
      "tr",
      h(
        "td",
        h(
          "div.row",
          keep.length ? handful(keep) : tr("Nothing"),
          h("span.muted.small", tr("roll {count}", { count: rolled })),
        ),
        hand.length > 1 &&
          hand.map(({ name }, index) =>
            h("div.voodoo-fraction", `${shown(name)}: ${percent(each[index].at_once)}`),
          ),
      ),
      chance(any.at_once),
      chance(any.in_the_end),
    );
  const head = h(
    "tr",
    h("th", trc("dice", "Keep")),
    h("th.num", tr("At once")),
    h("th.num", tr("In the end")),
  );
  return [
    castable.length
      ? notice(
          "good",
          tr("You can cast {curses}.", { curses: listed(castable.map(shown), "or") }),
          together.map((group) => [
            " ",
            tr("The dice pay for {curses} together.", { curses: listed(group.map(shown)) }),
          ]),
        )
      : notice("info", tr("You can cast nothing yet.")),
    rerolls.length > 0 && [
      heading(tr("Rerolls, the best first")),
      h(
        "p.muted.small",
        tr(
          "The odds of casting something: at once after this reroll, and in the end after the " +
            "best further ones.",
        ),
      ),
      h("table.table", h("thead", head), h("tbody", rerolls.map(row))),
    ],
  ];
}
