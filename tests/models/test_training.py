"""A few steps of every net, from scenes to ONNX files that the reader can run."""

import shutil
import threading
from itertools import count, islice

import numpy as np
import pytest

from magicfold import read
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.models import loader

for package in ("torch", "onnx", "pytorch_optimizer"):
    pytest.importorskip(package, reason="the train extra is not installed")

pytestmark = pytest.mark.slow


def train(root, folder, *words):
    from magicfold.models.training.__main__ import main

    few = ["--designs", "2", "--steps", "3", "--cores", "1"]
    main([str(folder), "--weights", str(root / "weights"), *few, *words])


@pytest.fixture(autouse=True)
def _shipped_nets_afterwards():
    yield
    loader.use(loader.SHIPPED)


def outputs(folder, name, inputs):
    loader.use(folder)
    return loader._session(name).run(None, {key: each.numpy() for key, each in inputs.items()})


def test_every_net_goes_on_from_the_shipped_one_and_its_export_reads_a_photo(root, tmp_path):
    from magicfold.models.training.__main__ import TASKS, first_net
    from magicfold.models.training.run import Run

    train(root, tmp_path)
    run = Run(tmp_path)
    made = photograph(own_carpet(), shape=(2, 2), size=(640, 480))
    cells = [cell for row in read(made.image_rgb, carpet=own_carpet()).grid for cell in row]
    assert sorted(cell.icon for cell in cells) == sorted(made.face.icons)

    assert tuple(TASKS) == loader.NAMES
    tasks = {name: kind(kind.shelf.load(run)) for name, kind in TASKS.items()}
    for name, task in tasks.items():
        file = f"{name}.onnx"
        assert (run.nets / file).read_bytes() != (loader.SHIPPED / file).read_bytes()
        example = task.example(task.batch(np.random.default_rng(0))[: len(task.net.INPUTS)])
        inputs = dict(zip(task.net.INPUTS, example, strict=True))
        for weights, nets in ((root / "weights", loader.SHIPPED), (run.nets, run.nets)):
            floats = first_net(name, run, weights).eval().shipped(*example)
            for exact, exported in zip(floats, outputs(nets, name, inputs), strict=True):
                miss = np.abs(exact.detach().numpy() - exported).mean()
                assert miss < 0.15 * np.abs(exported).mean() + 1e-3, (name, nets)


def test_a_run_whose_time_is_up_goes_on_to_the_same_net(root, tmp_path, capsys):
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    train(root, whole, "--nets", "card_comparer")
    shutil.copytree(whole / "twins", broken / "twins", ignore=shutil.ignore_patterns("*.pt"))
    for _ in range(2):
        train(root, broken, "--nets", "card_comparer", "--minutes", "0")
        assert "The time is up" in capsys.readouterr().out
    assert not (broken / "nets/card_comparer.safetensors").exists()
    train(root, broken, "--nets", "card_comparer")
    for file in ("nets/card_comparer.safetensors", "nets/card_comparer.onnx"):
        assert (broken / file).read_bytes() == (whole / file).read_bytes()


def test_two_cores_make_the_same_scenes_as_one(tmp_path):
    from magicfold.models.training.run import Run
    from magicfold.models.training.scenes import VIEWS

    runs = [Run(tmp_path / str(cores), cores=cores) for cores in (1, 2)]
    for run in runs:
        VIEWS.fill(run, 1)
    one, two = ([scene.jpeg.tobytes() for scene in VIEWS.get(run, 0)] for run in runs)
    assert len(one) == 12
    assert one == two


@pytest.mark.parametrize("native", [True, False])
def test_bfloat16_is_used_only_where_the_processor_has_it(monkeypatch, native):
    import torch

    from magicfold.models.training.__main__ import has_bfloat16

    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    assert has_bfloat16(torch.device("cpu")) is native


def test_a_net_is_exported_when_its_minutes_are_over_and_is_not_trained_again(
    root, tmp_path, capsys
):
    words = ["--nets", "locator", "--steps", "1000", "--batch", "2", "--minutes-a-net", "0.0001"]
    train(root, tmp_path, *words)
    assert "locator 1: " in capsys.readouterr().out
    assert (tmp_path / "nets/locator.safetensors").exists()
    train(root, tmp_path, *words)
    assert "locator" not in capsys.readouterr().out


def test_earlier_batches_fill_the_wait_for_a_new_one_but_not_for_ever():
    import torch

    from magicfold.models.training.batches import echoed

    asked = threading.Event()

    def made():
        yield [torch.tensor(0)]
        asked.wait()
        yield from ([torch.tensor(number)] for number in count(1))

    feed = echoed(made(), "cpu")
    first = [int(batch[0]) for batch in islice(feed, 10)]
    asked.set()
    assert first == [0] * 10
    assert int(next(feed)[0]) == 1


def test_four_views_in_one_picture_keep_their_own_targets(monkeypatch, tmp_path):
    import torch

    from magicfold.models.training import locator_task
    from magicfold.models.training.run import Run
    from magicfold.models.training.scenes import VIEWS

    VIEWS.fill(run := Run(tmp_path), 1)
    losses = {}
    for share in (0, 1):
        monkeypatch.setattr(locator_task, "_TILED_SHARE", share)
        task = locator_task.LocatorTask(VIEWS.load(run))
        pictures, *targets = task.batch(np.random.default_rng(0))
        channels = task.net().head.out_channels
        maps = pictures[:, None, ::4, ::4, 0].repeat(1, channels, 1, 1) / 255
        losses[pictures.shape[1]] = torch.stack(list(task.loss([maps], targets).values()))
    assert torch.allclose(losses[128], losses[256])


def test_a_run_that_keeps_all_of_its_start_exports_those_weights(root, tmp_path):
    from safetensors.numpy import load_file

    train(root, tmp_path, "--nets", "card_comparer", "--keep", "1", "--rate", "100")
    first, kept = (
        load_file(folder / "card_comparer.safetensors")
        for folder in (root / "weights", tmp_path / "nets")
    )
    assert all(np.allclose(kept[name], first[name], atol=1e-4) for name in first)
