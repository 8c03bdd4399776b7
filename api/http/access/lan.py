"""The hall's network: where phones can reach this laptop."""

from dataclasses import dataclass
from ipaddress import IPv4Address
from urllib.parse import quote

import ifaddr

# Adapters of containers, virtual machines and tunnels, which no phone in the hall can reach.
# macOS calls the one for its virtual machines bridge100. All of them are still offered, but last.
_VIRTUAL_ADAPTERS = (
    *("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vnic", "vbox"),
    *("tun", "utun", "tailscale", "wg"),
)
_VIRTUAL_WORDS = ("virtualbox", "vmware", "hyper-v", "vethernet")


@dataclass(frozen=True)
class Lan:
    """How the server meets phones. With no `address`, it does so on every network."""

    port: int
    https: bool = True
    address: str | None = None
    certificate_sha256: str = ""

    def addresses(self) -> list[str]:
        """Asked anew each time, since the hotspot is often switched on after the server."""
        return [self.address] if self.address else own_addresses()

    def url(self, host: str) -> str:
        return f"{'https' if self.https else 'http'}://{host}:{self.port}"


def own_addresses() -> list[str]:
    """This laptop's IPv4 addresses, the likeliest for a hall first. Finding them sends nothing."""
    found = [
        (_is_virtual(adapter.nice_name), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = sorted(
        (virtual, address.is_link_local, not address.is_private, -int(address), str(address))
        for virtual, address in found
        if not address.is_loopback
    )
    return list(dict.fromkeys(row[-1] for row in ranked))


def _is_virtual(adapter: str) -> bool:
    name = adapter.lower()
    return name.startswith(_VIRTUAL_ADAPTERS) or any(word in name for word in _VIRTUAL_WORDS)


def join_url(base_url: str, token: str) -> str:
    """The token follows the `#`, which keeps it out of request logs and Referer headers."""
    return f"{base_url}/#/join/{quote(token, safe='')}"
