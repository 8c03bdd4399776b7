import shutil

import pytest

from magicfold.api.library import carpets
from magicfold.box.carpet import Carpet
from magicfold.errors import ConflictError, MagicfoldError, NotFoundError, StorageError
from magicfold.own_layout import OWN_LAYOUT


@pytest.fixture
def mine(formats):
    return Carpet.load(formats / "carpet-v1.carpet")


def names():
    return [carpet.name for carpet in carpets.saved_carpets()]


def test_the_default_is_our_own_carpet_until_another_is_chosen(mine):
    assert carpets.open_carpet().is_own
    carpets.save_carpet(mine, "Attic", default=True)
    assert (carpets.open_carpet().name, carpets.open_layout()) == ("Attic", mine.layout)
    assert carpets.open_layout("magicfold") == OWN_LAYOUT
    carpets.remove_carpet(" attic")
    assert (carpets.open_carpet().is_own, names()) == (True, [])


def test_a_saved_carpet_is_not_replaced_unasked(mine):
    carpets.save_carpet(mine, "Attic")
    with pytest.raises(ConflictError):
        carpets.save_carpet(carpets.open_carpet(), "ATTIC")
    assert carpets.open_layout("attic") == mine.layout
    carpets.save_carpet(carpets.open_carpet(), "ATTIC", overwrite=True)
    assert (names(), carpets.open_layout("attic")) == (["ATTIC"], OWN_LAYOUT)


def test_any_name_stays_that_text_and_inside_the_folder(mine, data_dir):
    odd = ["../x", "<script>", "=1+1", "CON", "a/b", "a_b", "김민준", "이서연"]
    for name in odd:
        carpets.save_carpet(mine, name)
    assert sorted(names()) == sorted(odd)
    assert [carpets.open_saved(name).name for name in odd] == odd
    assert (
        len(list(data_dir.rglob("*.carpet"))) == len(list(data_dir.glob("carpets/*"))) == len(odd)
    )


@pytest.mark.parametrize("name", ["", "  ", "a\0b", "x" * 65, "MagicFold"])
def test_an_unfit_name_is_refused(mine, name):
    with pytest.raises(MagicfoldError) as caught:
        carpets.save_carpet(mine, name)
    assert caught.value.code == "bad_name"


@pytest.mark.parametrize(
    "ref", ["atic", "x" * 5000, "a\0b", "."], ids=["typo", "long", "nul", "folder"]
)
def test_an_unknown_carpet_gets_the_saved_names(mine, ref):
    carpets.save_carpet(mine, "Attic")
    with pytest.raises(NotFoundError, match="Attic, magicfold"):
        carpets.open_carpet(ref)


def test_a_name_from_the_network_is_never_a_path(formats):
    path = str(formats / "carpet-v1.carpet")
    assert carpets.open_carpet(path).layout.back
    with pytest.raises(NotFoundError):
        carpets.open_saved(path)


def test_a_layout_file_serves_only_where_no_photo_is_read(tmp_path):
    (path := tmp_path / "layout.txt").write_text("red sun, blue sun")
    assert carpets.open_layout(path).columns == 2
    with pytest.raises(MagicfoldError, match="enroll"):
        carpets.open_carpet(path)


def test_the_first_format_of_the_data_folder_still_opens(formats, data_dir):
    shutil.copytree(formats / "saved-carpets-v1", data_dir / "carpets")
    assert (carpets.open_carpet().name, names()) == ("Attic", ["Attic"])


@pytest.mark.parametrize(
    ("content", "code"), [("{", "damaged_file"), ('{"version": 2}', "newer_version")]
)
def test_an_unreadable_default_is_not_silently_our_own_carpet(mine, data_dir, content, code):
    carpets.save_carpet(mine, "Attic", default=True)
    (data_dir / "carpets/default.json").write_text(content)
    with pytest.raises(StorageError) as caught:
        carpets.open_carpet()
    assert caught.value.code == code
    carpets.set_default("attic")
    assert carpets.open_carpet().name == "Attic"
