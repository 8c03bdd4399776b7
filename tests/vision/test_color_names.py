import numpy as np

from magicfold.vision.enroll.color_names import color_names, unsuitability


def test_colors_get_their_everyday_names_and_no_name_twice():
    vivid = [(200, 40, 40), (40, 80, 200), (230, 190, 40), (120, 50, 170), (230, 140, 180)]
    assert color_names(np.array(vivid)) == ("red", "blue", "yellow", "purple", "pink")
    assert sorted(color_names(np.array([(30, 80, 200), (20, 40, 120)]))) == ["blue", "blue-2"]


def test_a_name_with_no_hue_has_no_say():
    navy = np.array([(20, 30, 110)])
    assert unsuitability("dark blue", navy) < unsuitability("crimson", navy)
    assert unsuitability("desert", navy) is None
