// The other games: `#/games` is the lobby, and the rest of the address names a screen.

import { useStyles } from "../lib/dom.js";

const SCREENS = new Map([
  ["new", "./setup.js"],
  ["match", "./match.js"],
  ["score", "./fairy-tale/scorer.js"],
  ["odds", "./voodoo/odds.js"],
]);
const STYLES = [
  "games.css",
  "fairy-tale/tale.css",
  "voodoo/voodoo.css",
  "fantastic-beasts/city.css",
];

export async function render(root, route) {
  const [screen] = await Promise.all([
    import(SCREENS.get(route.parts[0]) ?? "./lobby.js"),
    ...STYLES.map((file) => useStyles(import.meta.url, file)),
  ]);
  await screen.render(root, route);
}
