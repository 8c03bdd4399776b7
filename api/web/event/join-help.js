// The three things that stop a phone from joining, and what to do about each.

import { h } from "../lib/dom.js";
import { tr } from "../lib/words.js";

const on = (system, text) => [h("strong", `${system}: `), text];

export function certificateSteps() {
  return [
    on("iPhone", tr("tap Show Details, then visit this website.")),
    on(tr("Android and Chrome"), tr("tap Advanced, then Proceed.")),
  ];
}

export function joinHelp({
  https = location.protocol === "https:",
  certificate_sha256: fingerprint,
  links,
} = {}) {
  const { port } = new URL(links?.[0]?.url ?? location);
  const topic = (title, ...lines) =>
    h(
      "details",
      h("summary", title),
      h(
        "div.stack.tight.small",
        lines.map((line) => line && h("p", line)),
      ),
    );
  return h(
    "section.panel.join-help",
    h("h2", tr("If a phone cannot join")),
    topic(
      tr("Use one Wi-Fi, or a hotspot"),
      tr(
        "The laptop and the phones must be on one network. It needs no internet. Guest Wi-Fi " +
          "often keeps devices apart; then turn on a phone's hotspot, or the laptop's, and " +
          "join everything to that. A phone's hotspot takes only a few devices, so bring a " +
          "travel router for a large hall.",
      ),
      tr(
        "If a phone says that the network has no internet, choose to stay connected, and " +
          "turn off its mobile data and any VPN.",
      ),
      tr(
        "When the laptop changes network its address changes too, and phones must scan the " +
          "new code.",
      ),
    ),
    topic(
      tr("Let the laptop's firewall through"),
      tr(
        "The first time, the laptop asks whether magicfold or Python may accept connections. " +
          "Allow it.",
      ),
      on(
        "Windows",
        tr(
          "tick both private and public networks, since a hotspot counts as public. If you said no, open Windows Security, then Firewall, then Allow an app.",
        ),
      ),
      on(
        "macOS",
        tr("click Allow, or change it under System Settings, Network, Firewall, Options."),
      ),
      on(
        "Linux",
        tr("open the port, for example with: {command}", {
          command: `sudo ufw allow ${port || 8000}/tcp`,
        }),
      ),
    ),
    https &&
      topic(
        tr("Pass the certificate warning"),
        tr(
          "Each browser warns once that the connection is not private. That is because the " +
            "laptop made its own certificate, which no authority can vouch for offline. The " +
            "connection is encrypted, and phones need that for the live camera.",
        ),
        ...certificateSteps(),
        on("Firefox", tr("tap Advanced, then Accept the Risk and Continue.")),
        fingerprint && [
          tr("To be sure that it is this laptop, compare the certificate's SHA-256:"),
          " ",
          h("code.breakable", fingerprint),
        ],
      ),
  );
}
