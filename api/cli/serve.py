"""`magicfold serve`: the web page and the HTTP API."""

import sys
import threading
import webbrowser
from ipaddress import IPv4Address
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from magicfold.api.cli.options import DataOption, new_app
from magicfold.api.cli.output import echo
from magicfold.errors import MagicfoldError
from magicfold.files.storage import data_dir
from magicfold.words import tr

if TYPE_CHECKING:
    from magicfold.api.http.access.lan import Lan
    from magicfold.api.http.server import Opening

app = new_app()

_BLOCKS = " ▄▀█"
_NO_HTTPS = tr(
    "Warning: without HTTPS, anybody on the network can read the traffic and copy "
    "a link, and phones get no live camera (taking a photo still works)."
)


@app.command(epilog="Example: magicfold serve --lan")
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: DataOption = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network join, over HTTPS.")
    ] = False,
    http: Annotated[
        bool, typer.Option("--http", help="With --lan: no certificate warning, and no privacy.")
    ] = False,
    address: Annotated[
        str | None,
        typer.Option(metavar="IP", help="With --lan: only the network where this is our address."),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Host it at this address, as behind a proxy. All need a link then."
        ),
    ] = None,
    cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve HTTPS with this PEM certificate.")
    ] = None,
    key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --cert: its private key.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="Let this site's pages call the API. May be repeated."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the organizer's link.")
    ] = False,
) -> None:
    """Open the web page and the HTTP API: on this computer, for a hall's phones, or hosted."""
    if key and not cert:
        raise MagicfoldError(tr("--key needs --cert."), code="bad_option")
    if cert and http:
        raise MagicfoldError(tr("--http uses no certificate. Leave one out."), code="bad_option")
    if address and not lan:
        raise MagicfoldError(tr("--address needs --lan."), code="bad_option")
    if address:
        _check_address(address)

    from magicfold.api.http import server
    from magicfold.api.http.access.hosting import Hosting

    folder = data or data_dir()

    def on_open(opening: "Opening") -> None:
        _announce(opening, folder)
        if not no_browser and not public_url:
            # With some browsers, the call lasts until they are closed.
            link = opening.organizer_url
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    server.serve(
        folder,
        port=port,
        lan=lan,
        https=not http,
        address=address,
        hosting=Hosting.parse(public_url, allow_origin or ()),
        certificate=cert,
        key=key,
        on_open=on_open,
    )


def _check_address(address: str) -> None:
    try:
        usable = not IPv4Address(address).is_unspecified
    except ValueError:
        usable = False
    if not usable:
        message = tr(
            '--address takes one IPv4 address such as 192.168.1.20, not "{address}".',
            address=address,
        )
        raise MagicfoldError(message, code="bad_option")


def _announce(opening: "Opening", data: Path) -> None:
    echo(tr("magicfold is open at {url}", url=opening.public_url or opening.url))
    echo(tr("Data folder: {folder}", folder=data.resolve()))
    echo("\n" + tr("The organizer's link, which can do anything. Keep it private:"))
    echo(f"{opening.organizer_url}\n")
    if opening.public_url:
        _announce_hosted(opening)
    elif opening.lan:
        _announce_in_hall(opening, opening.lan)
    else:
        echo(tr('Only this computer can reach it, until you choose "Use a phone" on the page.'))
    if opening.lan and opening.lan.certificate_sha256:
        echo(tr("Each browser warns once about the certificate, which was made here."))
        echo(
            tr(
                "Its SHA-256: {certificate_sha256}",
                certificate_sha256=opening.lan.certificate_sha256,
            )
        )
    echo(tr("Press Ctrl+C to stop."))


def _announce_hosted(opening: "Opening") -> None:
    if opening.lan:
        echo(tr("It listens at {url}, and on the network.", url=opening.url))
    else:
        echo(tr("It listens at {url}, for a proxy on this computer.", url=opening.url))
    if str(opening.public_url).startswith("http:"):
        echo(_NO_HTTPS, err=True)


def _announce_in_hall(opening: "Opening", lan: "Lan") -> None:
    if opening.judge_url:
        echo(tr("Judges scan this with their phones:"))
        _print_qr(opening.judge_url)
        echo(opening.judge_url)
    elif lan.addresses():
        echo(tr("The judges' link was revoked. Make a new one on the page below."))
    else:
        echo(tr("This computer is on no network yet. Join one, then open the page below."))
    echo("\n" + tr("Links, phones and help with joining: {url}", url=f"{opening.url}/#/join"))
    if not lan.https:
        echo(_NO_HTTPS, err=True)


def _print_qr(url: str) -> None:
    """Draw in black on white, whatever the terminal's own colors are."""
    import segno

    # Tried beforehand, since the program's streams write an escape for what they cannot encode.
    if b"?" in _BLOCKS.encode(sys.stdout.encoding or "utf-8", errors="replace"):
        echo(tr("(This terminal cannot draw it. The page below shows it.)"))
        return
    rows = [list(row) for row in segno.make(url, error="l").matrix_iter(border=2)]
    rows += [[0] * len(rows)] * (len(rows) % 2)
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = "".join(_BLOCKS[2 * bool(a) + bool(b)] for a, b in zip(upper, lower, strict=True))
        echo(line, fg="black", bg="bright_white")
