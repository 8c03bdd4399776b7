import contextlib
import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, PngImagePlugin

from magicfold.errors import LimitError, MagicfoldError, NotFoundError
from magicfold.vision.photo.decode import decode, strip


def _picture():
    """Four colored quarters with grain, so that every turn and mirror differs."""
    quarters = np.array([[(200, 50, 50), (50, 160, 70)], [(50, 80, 200), (230, 200, 60)]])
    pixels = quarters.repeat(96, axis=0).repeat(128, axis=1)
    return (pixels + np.random.default_rng(0).integers(-6, 7, (192, 256, 1))).astype(np.uint8)


PICTURE = _picture()
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL.TiffImagePlugin")
KINDS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF"]


def saved(pixels, kind="JPEG", **options):
    if kind == "HEIF":
        pytest.importorskip("pillow_heif").register_heif_opener()
        options["enc_params"] = {"preset": "ultrafast"}
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(
        file := io.BytesIO(),
        kind,
        **{"quality": 92, "speed": 10, **options} if kind != "TIFF" else options,
    )
    return file.getvalue()


def assert_same(image, expected=PICTURE, within=5):
    assert image.dtype == np.uint8
    assert image.shape == expected.shape
    assert np.abs(image.astype(int) - expected).mean() < within


def refusal(photo, kind=MagicfoldError):
    with pytest.raises(kind) as caught:
        decode(photo)
    assert "\n" not in caught.value.message
    return caught.value


def png_chunk(name, content):
    return (
        struct.pack(">I", len(content))
        + name
        + content
        + struct.pack(">I", zlib.crc32(name + content))
    )


def in_other_primaries(matrix):
    linear = ((PICTURE / 255 + 0.055) / 1.055) ** 2.4 @ np.array(matrix).T
    return np.round((1.055 * linear ** (1 / 2.4) - 0.055) * 255).astype(np.uint8)


IN_P3 = in_other_primaries([(0.8225, 0.1775, 0), (0.0332, 0.9668, 0), (0.0171, 0.0724, 0.9105)])


def p3_profile():
    """The sRGB profile, with Display P3's three primaries in place of its own."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


@pytest.mark.parametrize("kind", [*KINDS, "BMP", "GIF"])
def test_the_kind_is_told_by_content_not_by_name(kind, tmp_path):
    (path := tmp_path / "photo.txt").write_bytes(saved(PICTURE, kind))
    assert_same(decode(path))


@pytest.mark.parametrize("kind", KINDS)
def test_bytes_after_the_image_are_ignored(kind):
    video = b"\0\0\0\x18ftypmp42" + np.random.default_rng(1).bytes(5000)
    assert_same(decode(saved(PICTURE, kind) + video))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_turn_comes_out_upright(kind, orientation):
    stored = {
        1: PICTURE,
        2: PICTURE[:, ::-1],
        3: PICTURE[::-1, ::-1],
        4: PICTURE[::-1],
        5: PICTURE.swapaxes(0, 1),
        6: np.rot90(PICTURE),
        7: PICTURE[::-1, ::-1].swapaxes(0, 1),
        8: np.rot90(PICTURE, -1),
    }[orientation]
    exif = Image.Exif()
    exif[0x0112] = orientation
    assert_same(decode(saved(np.ascontiguousarray(stored), kind, exif=exif.tobytes())))


@pytest.mark.parametrize("exif", [b"Exif\0\0junk", b"Exif\0\0II*\0\xff\xff\xff\x7f"])
def test_damaged_metadata_does_not_cost_the_photo(exif):
    assert_same(decode(saved(PICTURE, exif=exif, icc_profile=b"not a profile")))


@pytest.mark.parametrize("kind", KINDS)
def test_a_color_profile_is_applied(kind):
    assert np.abs(IN_P3.astype(int) - PICTURE).mean() > 8
    assert_same(decode(saved(IN_P3, kind, icc_profile=p3_profile())), within=4)


def test_colors_stated_by_number_are_applied():
    png = saved(IN_P3, "PNG")
    assert_same(decode(png[:33] + png_chunk(b"cICP", bytes([12, 13, 0, 1])) + png[33:]), within=1)
    avif = bytearray(saved(IN_P3, "AVIF"))
    struct.pack_into(">H", avif, avif.index(b"colrnclx") + 8, 12)
    assert_same(decode(bytes(avif)), within=4)


@pytest.mark.parametrize(("transfer", "paper_white"), [(16, 148), (18, 191)])
def test_paper_is_white_in_a_high_dynamic_range_photo(transfer, paper_white):
    png = saved(np.full((8, 8, 3), paper_white, np.uint8), "PNG")
    marked = png[:33] + png_chunk(b"cICP", bytes([9, transfer, 0, 1])) + png[33:]
    assert 250 <= decode(marked).min() <= 255


def test_a_linear_png_is_brightened():
    linear = np.round(((PICTURE / 255 + 0.055) / 1.055) ** 2.4 * 255).astype(np.uint8)
    (info := PngImagePlugin.PngInfo()).add(b"gAMA", struct.pack(">I", 100_000))
    assert_same(decode(saved(linear, "PNG", pnginfo=info)), within=2)


def test_every_depth_and_mode_gives_eight_bit_rgb():
    image = Image.fromarray(PICTURE)
    gray = np.asarray(image.convert("L"))
    as_gray = np.dstack([gray] * 3)
    assert_same(
        decode(cv2.imencode(".png", PICTURE[..., ::-1].astype(np.uint16) * 257)[1].tobytes())
    )
    assert_same(decode(saved(gray.astype(np.uint16) * 257, "PNG")), as_gray)
    assert_same(decode(saved(gray)), as_gray)
    assert_same(decode(saved(image.convert("CMYK"))))
    assert_same(decode(saved(image.quantize(), "PNG")))
    assert_same(decode(saved(image.convert("LA"), "PNG")), as_gray)


def test_a_ten_bit_heic_is_read():
    heif = pytest.importorskip("pillow_heif")
    deep = (PICTURE.astype(np.uint16) * 257).tobytes()
    heif.from_bytes("RGB;16", (256, 192), deep).save(
        file := io.BytesIO(), quality=90, enc_params={"preset": "ultrafast"}
    )
    assert_same(decode(file.getvalue()))


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "AVIF", "HEIF"])
def test_clear_parts_lie_on_white(kind):
    alpha = np.full((192, 256), 255, np.uint8)
    alpha[:96] = 0
    expected = PICTURE.copy()
    expected[:96] = 255
    assert_same(decode(saved(np.dstack([PICTURE, alpha]), kind)), expected)


@pytest.mark.parametrize("kind", ["MPO", "PNG", "WEBP", "AVIF", "HEIF", "GIF"])
def test_the_first_of_several_frames_counts(kind):
    more = [Image.fromarray(255 - PICTURE)]
    assert_same(decode(saved(PICTURE, kind, save_all=True, append_images=more)))


JPEG_STYLES = [{}, {"progressive": True}, {"restart_marker_rows": 1}, {"subsampling": 0}]


@pytest.mark.parametrize("style", JPEG_STYLES)
def test_a_jpeg_with_no_end_marker_keeps_every_pixel(style):
    whole = saved(PICTURE, **style)
    assert np.array_equal(decode(whole[:-2]), decode(whole))


@pytest.mark.parametrize("style", JPEG_STYLES)
@pytest.mark.parametrize("share", [0.01, 0.3, 0.6, 0.9])
def test_a_jpeg_cut_short_is_refused(style, share):
    whole = saved(PICTURE, **style)
    error = refusal(whole[: int(len(whole) * share)])
    assert error.code in ("truncated_image", "damaged_image")


def test_an_end_marker_does_not_hide_a_missing_half():
    whole = saved(PICTURE)
    assert refusal(whole[: len(whole) // 2] + b"\xff\xd9").code == "truncated_image"


def test_a_jpeg_cut_at_a_restart_marker_is_refused():
    whole = saved(PICTURE, restart_marker_rows=1)
    assert refusal(whole[: whole.index(b"\xff\xd5")]).code == "truncated_image"


def test_a_download_that_left_zeros_is_refused():
    whole = saved(PICTURE)
    assert refusal(whole[: len(whole) // 2] + bytes(len(whole) // 2)).code == "truncated_image"


def test_a_photo_that_really_ends_in_mid_gray_is_read():
    gray = np.full((64, 64, 3), 128, np.uint8)
    assert_same(decode(saved(gray)), gray)
    assert_same(decode(saved(gray)[:-2]), gray)


@pytest.mark.parametrize("kind", KINDS[1:])
def test_other_kinds_cut_short_are_refused(kind):
    whole = saved(PICTURE, kind)
    assert refusal(whole[: len(whole) * 2 // 3]).code in ("truncated_image", "damaged_image")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<html>Sign in</html>", "web page"),
        (b"%PDF-1.7", "a PDF. Have the scanner save a JPEG"),
        (b"red camel", "text"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "video"),
    ],
)
def test_a_file_that_is_no_image_says_what_it_is(content, cause):
    assert cause in refusal(content).message


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    assert "gone.jpg" in refusal(tmp_path / "gone.jpg", NotFoundError).message
    assert "folder" in refusal(tmp_path).message


def test_heic_without_the_extra_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert "magicfold[heic]" in refusal(b"\0\0\0\x18ftypheic\0\0\0\0mif1heic").message


def jpeg_claiming(width, height, **style):
    data = bytearray(saved(PICTURE, **style))
    frame = data.index(b"\xff\xc2" if style else b"\xff\xc0")
    struct.pack_into(">HH", data, frame + 5, height, width)
    return bytes(data)


def test_too_many_pixels_are_refused_from_the_header():
    png_header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", 9000, 6000, 8, 2, 0, 0, 0))
    png, webp, avif = (
        saved(PICTURE, "PNG"),
        bytearray(saved(PICTURE, "WEBP")),
        bytearray(saved(PICTURE, "AVIF")),
    )
    struct.pack_into("<HH", webp, 26, 9000, 6000)
    struct.pack_into(">II", avif, avif.index(b"ispe") + 8, 9000, 6000)
    for data in (
        jpeg_claiming(17_000, 12_500),
        jpeg_claiming(9000, 6000, progressive=True),
        png[:8] + png_header + png[33:],
        bytes(webp),
        bytes(avif),
    ):
        assert "megapixels" in refusal(data, LimitError).message


def test_a_baseline_jpeg_may_have_200_megapixels():
    assert refusal(jpeg_claiming(16_384, 12_288)).code == "truncated_image"


def test_a_file_past_100_mb_is_refused(tmp_path):
    with (path := tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(100_000_001)
    assert refusal(path, LimitError).code == "file_too_large"


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("long_side", [12, 30, 64, 100, 200, 1000])
def test_the_size_is_near_the_wish_and_never_enlarged(kind, long_side):
    height, width, _ = decode(saved(PICTURE, kind), long_side=long_side).shape
    assert min(0.9 * long_side, 256) <= width <= min(2 * long_side, 256)
    assert height == pytest.approx(0.75 * width, abs=1)


def test_arrays_are_taken_as_rgb():
    assert np.array_equal(decode(PICTURE), PICTURE)
    assert decode(PICTURE[..., 0]).shape == PICTURE.shape
    for unfit in (PICTURE.astype(float), PICTURE[:0], PICTURE[..., :2], 7):
        assert refusal(unfit).code == "not_an_image"


def test_a_pil_image_comes_out_upright_and_is_left_as_it_was():
    exif = Image.Exif()
    exif[0x0112] = 6
    image = Image.open(io.BytesIO(saved(np.rot90(PICTURE).copy(), exif=exif)))
    assert_same(decode(image))
    assert_same(decode(strip(image)))
    assert (image.size, image.getexif()[0x0112], "exif" in image.info) == ((192, 256), 6, True)
    for mode in ("P", "RGBA", "YCbCr", "HSV"):
        assert_same(decode(Image.fromarray(PICTURE).convert(mode)), within=20)
    assert refusal(Image.new("RGB", (0, 0))).code == "not_an_image"


def test_an_open_file_is_read_from_its_start(tmp_path):
    (path := tmp_path / "photo.jpg").write_bytes(saved(PICTURE))
    with path.open("rb") as file:
        assert_same(decode(file))
        assert_same(decode(file))
    assert "closed" in refusal(file).message
    with path.open() as as_text:
        assert '"rb"' in refusal(as_text).message


@pytest.mark.parametrize(
    ("tags", "name"), [({50706: bytes([1, 4, 0, 0])}, "(DNG)"), ({254: 1, 330: 8}, "raw photo,")]
)
def test_a_raw_photo_is_not_read_from_its_thumbnail(tags, name):
    error = refusal(saved(PICTURE, "TIFF", tiffinfo=tags))
    assert (error.code, name in error.message) == ("raw_photo", True)


def test_a_stripped_photo_is_upright_and_holds_no_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 3, "PhoneMaker"
    exif.get_ifd(0x8825)[1] = "N"
    photo = saved(PICTURE[::-1, ::-1].copy(), exif=exif, comment="at home", xmp=b"<gps/>")
    stripped = strip(photo)
    assert_same(decode(stripped))
    assert [name for name, _ in Image.open(io.BytesIO(stripped)).applist] == ["APP0"]
    assert b"at home" not in stripped


@pytest.mark.parametrize("kind", [*KINDS, "BMP", "GIF"])
@given(st.lists(st.tuples(st.integers(4, 700), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_file_is_read_or_refused(kind, changes):
    if kind not in _SMALL_FILES:
        _SMALL_FILES[kind] = saved(PICTURE[::8, ::8].copy(), kind)
    data = bytearray(_SMALL_FILES[kind])
    for position, value in changes:
        data[position % len(data)] = value
    with contextlib.suppress(MagicfoldError):
        assert decode(bytes(data)).shape[2] == 3


_SMALL_FILES = {}


def test_the_shared_files_give_one_picture_or_a_refusal(shared):
    original = decode(shared / "photos/bazaar/001.jpg")
    files = sorted((shared / "files").glob("*-*"))
    assert len(files) >= 10
    for path in files:
        if path.name.startswith("error"):
            assert path.name in refusal(path).message
        else:
            assert_same(cv2.resize(decode(path), original.shape[1::-1]), original, within=2)
