"""A few steps of every net, from scenes to an ONNX file that the reader can run."""

import shutil

import pytest

from magicfold import read
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.models import loader

for package in ("torch", "onnx", "pytorch_optimizer"):
    pytest.importorskip(package, reason="the train extra is not installed")


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    from magicfold.models.training import cue_store, pair_store, scene_store

    folder = tmp_path_factory.mktemp("runs")
    scene_store.render(folder, range(4), ())
    pair_store.measure(folder)
    cue_store.measure(folder)
    return folder


@pytest.fixture
def nets(tmp_path, monkeypatch):
    for name in loader.NAMES:
        shutil.copy(loader.FOLDER / f"{name}.onnx", tmp_path)
    loader.model_version()  # so that other tests' caches keep the shipped nets' version
    monkeypatch.setattr(loader, "FOLDER", tmp_path)
    loader._session.cache_clear()
    yield tmp_path
    loader._session.cache_clear()


@pytest.mark.parametrize("name", loader.NAMES)
def test_a_net_trains_and_its_export_reads_a_photo(name, runs, nets, cache_dir):
    from magicfold.models.training.export import export
    from magicfold.models.training.train import train

    before = (nets / f"{name}.onnx").read_bytes()
    sees_pictures = name in ("locator", "identifier")
    train(name, runs, 5, bfloat16=False, from_shipped=sees_pictures)
    export(name, runs, nets)
    assert (nets / f"{name}.onnx").read_bytes() != before
    made = photograph(own_carpet(), shape=(2, 2), size=(640, 480))
    cells = [cell for row in read(made.image_rgb, carpet=own_carpet()).grid for cell in row]
    assert sorted(cell.icon for cell in cells) == sorted(made.face.icons)
