"""Uses the installed wheel as a person would: the demo, `judge`, `watch`, `print` and `serve`."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from PIL import Image

import magicfold
from magicfold.datasets.scenes.folds import photograph
from magicfold.datasets.scenes.videos import take, write_video

MATCH, RETAKE = 0, 3


def run(*words: str, allowed: tuple[int, ...] = (0,)) -> int:
    done = subprocess.run(["magicfold", *words], capture_output=True, text=True, check=False)
    if done.returncode not in allowed:
        sys.exit(f"magicfold {words} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.returncode


def judge_photos_and_a_video() -> str:
    """Each photo against its own icons. A retake is fair now and then; a miss never is."""
    matched = []
    for seed in range(5):
        scene = photograph(magicfold.open_carpet(), seed=seed, shape=(2, 2), size=(800, 600))
        assert scene.face is not None
        card = ", ".join(map(str, scene.face.icons))
        Image.fromarray(scene.image_rgb).save(photo := f"{seed}.jpg", quality=90)
        words = ("judge", photo, "--card", card, "--overlay", f"{seed}.png")
        if run(*words, allowed=(MATCH, RETAKE)) == MATCH:
            matched.append((scene, card))
        Image.open(f"{seed}.png").verify()
    print(f"The wheel matched {len(matched)} of 5 photos.")
    assert len(matched) >= 3
    scene, card = matched[0]
    run("watch", str(write_video(Path("fold.avi"), take(scene))), "--card", card, "--once")
    return card


def serve(card: str) -> None:
    command = ["magicfold", "serve", "--no-browser", "--port", "0"]
    token = subprocess.check_output(["magicfold", "token"], text=True).strip()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            url, browser = server.stdout.readline().split()[-1], build_opener(ProxyHandler({}))

            def ask(path: str, body: object = None) -> bytes:
                headers = {"Content-Type": "application/json", "Idempotency-Key": path}
                headers["Authorization"] = f"Bearer {token}"
                content = None if body is None else json.dumps(body).encode()
                return bytes(browser.open(Request(url + path, content, headers), None, 120).read())

            assert b"/v1/judge" in ask("/openapi.json")
            assert json.loads(ask("/v1/solve", {"card": card}))["solvable"]
            ask("/v1/events", {"name": "Cup", "players": list("ABCDE")})
            ask("/v1/events/cup/rounds", {})
            assert ask("/v1/events/cup/exports/seating.pdf").startswith(b"%PDF")
        finally:
            server.terminate()


def main() -> None:
    assert "site-packages" in magicfold.__file__, magicfold.__file__
    run("doctor", "--no-camera")
    run("demo")
    card = judge_photos_and_a_video()
    run("solve", "--card", card, "--picture", "lesson.png")
    Image.open("lesson.png").verify()
    run("print", "kit", "--out", "kit.pdf")
    assert Path("kit.pdf").read_bytes().startswith(b"%PDF")
    serve(card)


if __name__ == "__main__":
    main()
