"""Accuracy on rendered carpets whose symbols are invented from seeds that training never uses."""

import numpy as np
import pytest

import magicfold
from magicfold.datasets.designs.carpets import design
from magicfold.datasets.scenes.folds import scene

CARPETS, PHOTOS = 8, 15


@pytest.mark.slow
def test_unseen_carpets_are_mostly_read_and_never_wrong():
    readable = right = 0
    for number in range(CARPETS):
        rng = np.random.default_rng([9, number])
        cloth = design(rng)
        flat = scene(rng, cloth, kind="flat", size=(600, 760), split="test")
        carpet = magicfold.enroll(flat.image_rgb, layout=cloth.layout).carpet
        for _ in range(PHOTOS):
            made = scene(rng, cloth, size=(512, 384), split="test")
            face = magicfold.read(made.image_rgb, carpet=carpet).face
            if face:
                assert made.face, f"a {made.kind} photo of carpet {number} has no legal face"
                assert (face.shape, sorted(face.icons)) == (
                    made.face.shape,
                    sorted(made.face.icons),
                )
            readable += made.expect == "read"
            right += made.expect == "read" and face is not None
    assert readable > CARPETS * PHOTOS / 2
    assert right >= 0.85 * readable
