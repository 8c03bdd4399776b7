import contextlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from magicfold.api.evaluating import evaluate
from magicfold.box.own_carpet import own_carpet
from magicfold.datasets.scenes.folds import photograph
from magicfold.errors import LimitError, MagicfoldError
from magicfold.own_layout import OWN_LAYOUT
from magicfold.vision.evaluate.labels import MAX_PHOTOS, parse_labels

LINES = [
    '{"photo": "a.jpg", "shape": [1, 2], "icons": ["blue lamp", "red camel"]}',
    '{"photo": "é.jpg", "expect": "retake"}',
]


@pytest.fixture(scope="module")
def scene():
    return photograph(own_carpet(), seed=0, shape=(2, 2), size=(640, 480))


@pytest.fixture
def folder(tmp_path, scene):
    """Writes labels beside a photo of a fold and one of a bare table."""
    (photos := tmp_path / "photos").mkdir()
    Image.fromarray(scene.image_rgb).save(photos / "fold.jpg", quality=95)
    Image.new("RGB", (320, 240), "tan").save(photos / "bare.jpg")

    def labelled(*labels):
        (photos / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
        return photos

    return labelled


def test_each_outcome_is_counted_and_each_failure_is_drawn(folder, scene, cli):
    icons = [str(icon) for icon in scene.face.icons]
    photos = folder(
        {"photo": "fold.jpg", "shape": [2, 2], "icons": icons[::-1], "kind": "easy"},
        {"photo": "fold.jpg", "face": ", ".join(icons)},
        {"photo": "fold.jpg", "expect": "retake"},
        {"photo": "bare.jpg", "expect": "retake"},
        {"photo": "bare.jpg", "face": "red camel"},
        {"photo": "bare.jpg", "face": "red camel", "expect": "read-or-retake"},
        {"photo": "gone.jpg", "face": "red camel"},
    )
    result = cli("evaluate", photos, "--json")
    totals = [result.json[name] for name in ("photos", "readable", "right", "wrong", "errors")]
    assert (totals, result.code) == ([7, 4, 1, 2, 1], 2)
    assert result.json["groups"]["kind easy"] == {"right": 1, "retake": 0, "wrong": 0, "error": 0}
    failures = result.json["failures"]
    assert [failure["outcome"] for failure in failures] == ["wrong", "wrong", "retake", "error"]
    assert all(Image.open(failure["picture"]).width >= 480 for failure in failures[:3])


def test_earlier_pictures_are_never_replaced_unasked(folder, cli):
    photos = folder({"photo": "bare.jpg", "face": "red camel"})
    assert "0 of 1 readable" in cli("evaluate", photos).out
    assert "magicfold-failures-2" in cli("evaluate", photos).out
    assert "already exists" in cli("evaluate", photos, "--out", "magicfold-failures").err
    assert cli("evaluate", photos, "--out", "magicfold-failures", "--overwrite").code == 0


def test_a_label_names_a_carpet_file_or_a_folder_to_enroll(folder, scene):
    photos = folder(*({"photo": "fold.jpg", "face": str(scene.face), "carpet": c} for c in "ab"))
    own_carpet().save(photos / "a.carpet")
    with pytest.raises(MagicfoldError, match='carpet "b"'):
        evaluate(photos)
    (photos / "b").mkdir()
    (photos / "b/layout.txt").write_text(str(OWN_LAYOUT))
    Image.fromarray(photograph(own_carpet(), kind="scan").image_rgb).save(photos / "b/flat.png")
    result = evaluate(photos)
    assert (len(result.trials), result.wrong, result.errors) == (2, 0, 0)
    assert result.groups()["carpet a"]["right"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_labels_read_alike_however_they_are_saved(encoding, ending):
    assert parse_labels((ending.join(LINES) + 2 * ending).encode(encoding)) == parse_labels(
        "\n".join(LINES)
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fold.jpg, red camel", "JSON"),
        ('{"face": "red camel"}', "photo"),
        ('{"photo": "a", "expect": "maybe"}', "expect"),
        ('{"photo": "a"}', "icons"),
        ('{"photo": "a", "shape": [2, 2], "icons": ["red camel"]}', "shape"),
        ('{"photo": "a", "face": "red camle"}', "Did you mean"),
    ],
)
def test_a_bad_label_is_named_by_its_line(line, cause):
    with pytest.raises(MagicfoldError, match=f"line 3: .*{cause}"):
        parse_labels(f"{LINES[0]}\n\n{line}")[1].truth(OWN_LAYOUT)


def test_too_many_labels_are_refused():
    with pytest.raises(LimitError):
        parse_labels("{}\n" * (MAX_PHOTOS + 1))


VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=12), st.lists, max_leaves=4
)
FIELDS = st.sampled_from(["photo", "carpet", "expect", "shape", "icons", "face", "line"])


@given(st.binary() | st.dictionaries(FIELDS, VALUES).map(lambda d: json.dumps({"photo": "a"} | d)))
def test_any_labels_file_is_read_or_refused(content):
    with contextlib.suppress(MagicfoldError):
        for label in parse_labels(content):
            assert label.truth(OWN_LAYOUT) or label.expect == "retake"
