"""Live judging of a rendered 1280×720 video: frames fully read a second, in CPU time.

Usage: python benchmarks/watch.py
"""

import tempfile
import time
from pathlib import Path

import cv2

from magicfold.api.watching import watch
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.datasets.scenes.videos import HANDS_OFF, TAKE_SECONDS, take, write_video
from magicfold.vision.live.frames import FRAMES_A_SECOND

TAKES = 4


def main() -> None:
    cv2.setNumThreads(1)
    carpet = own_carpet()
    scenes = [photograph(carpet, seed=n, shape=(2, 2), size=(1280, 720)) for n in range(TAKES)]
    with tempfile.TemporaryDirectory() as folder:
        frames = (frame for n, scene in enumerate(scenes) for frame in take(scene, seed=n))
        video = write_video(Path(folder) / "folds.avi", frames)
        next(watch(video, "?, ?, ?, ?", carpet=carpet))  # loads the models
        start = time.process_time()
        sightings = list(watch(video, "?, ?, ?, ?", carpet=carpet))
        seconds = time.process_time() - start
    print(f"{len(sightings)} frames read in {seconds:.2f} s, decoding included")
    print(
        f"{len(sightings) / seconds:.1f} frames a second on one core; {FRAMES_A_SECOND} are needed"
    )
    print(f"{sum(each.verdict is not None for each in sightings)} of {TAKES} folds were called")
    for sighting in sightings:
        if sighting.verdict:
            number, into = divmod(sighting.seconds, TAKE_SECONDS)
            face, truth = sighting.verdict.face, scenes[int(number)].face
            right = face and truth and sorted(face.icons) == sorted(truth.icons)
            outcome = "read right" if right else "READ WRONG" if face else "a cell in doubt"
            print(
                f"fold {number + 1:.0f}: {outcome}, {into - HANDS_OFF:.2f} s after the hand let go"
            )


if __name__ == "__main__":
    main()
