import colorsys

import pytest

from gamekiln.assets.art import color


def test_contrast_matches_the_published_wcag_values():
    assert color.contrast((0, 0, 0), (255, 255, 255)) == pytest.approx(21)
    assert color.contrast(color.parse("#767676"), (255, 255, 255)) == pytest.approx(4.54, abs=0.01)


@pytest.mark.parametrize("text", ["#e8453c", "#54c95a", "#4a96f5", "#a866ee", "#808080"])
def test_a_ramp_runs_from_dark_to_light_through_its_colour(text):
    shades = [color.shade(color.parse(text), steps) for steps in range(-2, 3)]
    levels = [color.luminance(shade) for shade in shades]
    assert levels == sorted(set(levels))
    assert color.to_hex(shades[2]) == text


def test_green_turns_yellow_in_light_and_blue_in_shadow():
    shadow, green, light = (colorsys.rgb_to_hsv(*color.shade((60, 180, 60), steps))[0] for steps in (-1, 0, 1))
    assert light < green < shadow
