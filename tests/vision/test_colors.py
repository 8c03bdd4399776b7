import numpy as np

from magicfold.vision.color_names import color_names, unsuitability
from magicfold.vision.colors import color_evidence


def swatch(color, gains=(1, 1, 1)):
    return np.array([color, np.mean([color, (200, 200, 200)], 0)], np.float32) * np.float32(gains)


def test_the_sure_cells_tell_the_light_and_so_the_color_of_a_doubtful_one():
    cool, warm_light = (120, 120, 150), (1.15, 1, 0.8)
    warm = np.multiply(cool, warm_light)
    rivals = np.array([swatch(cool), swatch(warm)])
    others = [(60, 140, 70), (180, 60, 60), (70, 90, 190)]

    def winner(gains):
        seen = np.array([swatch(warm, (1.03, 1, 0.96)), *(swatch(c, gains) for c in others)])
        enrolled = [rivals, *(swatch(color)[None] for color in others)]
        return color_evidence(seen, enrolled, [np.ones(len(e)) for e in enrolled])[0].argmax()

    assert winner(warm_light) == 0
    assert winner((1, 1, 1)) == 1


def test_colors_get_their_everyday_names_and_no_name_twice():
    vivid = [(200, 40, 40), (40, 80, 200), (230, 190, 40), (120, 50, 170), (230, 140, 180)]
    assert color_names(np.array(vivid)) == ("red", "blue", "yellow", "purple", "pink")
    assert sorted(color_names(np.array([(30, 80, 200), (20, 40, 120)]))) == ["blue", "blue-2"]


def test_a_name_with_no_hue_has_no_say():
    navy = np.array([(20, 30, 110)])
    assert unsuitability("dark blue", navy) < unsuitability("crimson", navy)
    assert unsuitability("desert", navy) is None
