"""Uses a built folder with no Python on the PATH: the demo, and then the page as it opens.

python desktop/try_folder.py dist/magicfold
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="{}"/></svg>'
_SYMBOLS = {"tent": "M1 8h7L4 1z", "bar": "M1 3h7v3H1z"}
_PATIENCE_SECONDS = 300


def try_folder(folder: Path) -> None:
    program = folder.resolve() / ("magicfold.exe" if os.name == "nt" else "magicfold")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
        env |= dict.fromkeys(("PATH", "HOME", "USERPROFILE", "MAGICFOLD_CACHE"), home)
        env["MAGICFOLD_DATA"] = str(Path(home, "data"))

        def run(*words: str) -> None:
            subprocess.run([program, *words], env=env, cwd=home, check=True)

        run("doctor", "--no-camera")
        run("demo")
        run("simulate", "voodoo", "--games", "2", "--language", "fr")
        Path(home, "symbols").mkdir()
        for name, path in _SYMBOLS.items():
            Path(home, "symbols", f"{name}.svg").write_text(_SVG.format(path))
        run(
            "carpet",
            "design",
            "--name",
            "own",
            "--size",
            "2x2",
            *(f"symbols/{n}.svg" for n in _SYMBOLS),
        )
        with subprocess.Popen([program], env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                _use_page(next(line.strip() for line in server.stdout if "/#/join/" in line))
            finally:
                server.terminate()


def _use_page(link: str) -> None:
    url, token = link.split("/#/join/")
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def ask(path: str, body: object = None, language: str = "en") -> bytes:
        content = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json", "Accept-Language": language}
        request = Request(url + path, content, headers)
        return bytes(browser.open(request, None, _PATIENCE_SECONDS).read())

    assert b"shell.js" in ask("/")
    assert ask("/static/shell.js")
    assert ask("/swagger/swagger-ui.css")
    assert json.loads(ask("/v1/session", {"token": token}))["role"] == "organizer"
    assert json.loads(ask("/v1/solve", {"card": "red, ?"}))["solvable"]
    assert json.loads(ask("/v1/matches", {"game": "voodoo", "seats": [{}, {}, {}]}))["id"]
    ask("/v1/events", {"name": "Cup", "players": list("ABCDE")})
    ask("/v1/events/cup/rounds", {})
    assert ask("/v1/events/cup/exports/seating.pdf", language="ko").startswith(b"%PDF")
    assert "양탄자" in ask("/static/lib/catalogue.js", language="ko").decode()


if __name__ == "__main__":
    try_folder(Path(sys.argv[1]))
