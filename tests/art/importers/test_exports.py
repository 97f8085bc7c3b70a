import itertools
import json

import numpy as np
import pytest

from gamekiln.system.errors import GamekilnError
from tests.support.sheets import figure, numbers

TAGS = {"idle": (0, 1), "run": (2, 4), "run fast": (5, 5)}
WHOLE = {"idle": [1, 2], "run": [3, 4, 5], "run_fast": [6]}
LAYERS = {"body": slice(7, 16), "head": slice(0, 7)}


def export(form="", layers=False, split=(), frames=range(6), empty=(), pad=0, restart=False, moved=False, hash=False):
    """As Aseprite would write a six-frame sprite. Some versions `restart` numbers, and have `moved` the tags."""
    form = form or "hero" + " ({layer})" * layers + " #{tag}" * bool(split) + " {frame}.aseprite"
    spans = [range(TAGS[tag][0], TAGS[tag][1] + 1) for tag in split] or [frames]
    listed, cells = [], []
    for name, span in itertools.product(LAYERS if layers else [""], spans):
        for place, number in enumerate(span):
            if number in empty or (name, number) in empty:
                continue
            tag = next(tag for tag, (first, last) in TAGS.items() if first <= number <= last)
            pixels, rows = figure(1) * 0, LAYERS.get(name, slice(None))
            pixels[rows] = figure(number + 1)[rows]
            cells.append(np.pad(pixels[4:14, 4:10], ((pad, pad), (pad, pad), (0, 0))))
            count, width = place if restart else number, 6 + 2 * pad
            words = {"layer": name, "tag": tag, "frame": count, "frame1": count + 1, "tagframe": number - TAGS[tag][0]}
            box = {"x": len(listed) * width, "y": 0, "w": width, "h": 10 + 2 * pad}
            trim = {"spriteSourceSize": {"x": 4, "y": 4, "w": 6, "h": 10}, "sourceSize": {"w": 16, "h": 16}}
            listed.append({"filename": form.format(**words), "frame": box, "duration": 100} | trim)
    gone = np.array(empty if moved else ())
    tags = [{"name": n, "from": a - int(sum(gone < a)), "to": b - int(sum(gone <= b))} for n, (a, b) in TAGS.items()]
    meta = {"frameTags": tags, "layers": [{"name": name, "blendMode": "normal"} for name in LAYERS]}
    content = {"frames": {each.pop("filename"): each for each in listed} if hash else listed, "meta": meta}
    return {"hero.json": json.dumps(content, sort_keys=True), "hero.png": np.hstack(cells)}


NO_FOURTH = WHOLE | {"run": [3, 5]}
ONLY_RUN = {"idle": [3], "run": [3, 4, 5]}
EXPORTS = [
    ({}, WHOLE),
    ({"pad": 2}, WHOLE),
    ({"form": "run {frame}"}, WHOLE),
    ({"form": "hero"}, WHOLE),
    ({"form": "{tag}"}, WHOLE),
    ({"form": "p2_{frame1:03}_v3", "hash": True}, WHOLE),
    ({"form": "{tag}{tagframe}", "hash": True}, WHOLE),
    ({"layers": True}, WHOLE),
    ({"layers": True, "hash": True}, WHOLE),
    ({"layers": True, "form": "{layer}/{tag}/{tagframe}"}, WHOLE),
    ({"layers": True, "form": "{frame}"}, WHOLE),
    ({"layers": True, "form": "{layer}"}, WHOLE),
    ({"layers": True, "split": TAGS, "restart": True, "hash": True}, WHOLE),
    ({"split": TAGS, "restart": True}, WHOLE),
    ({"split": TAGS, "restart": True, "form": "{frame}"}, WHOLE),
    ({"split": ["run fast", "run", "idle"], "restart": True}, WHOLE),
    ({"split": ["run"], "restart": True}, ONLY_RUN),
    ({"frames": range(2, 5)}, ONLY_RUN),
    ({"frames": range(2, 5), "layers": True}, ONLY_RUN),
    ({"frames": range(1, 4)}, {"idle": [2], "run": [3, 4]}),
    ({"empty": [3]}, NO_FOURTH),
    ({"empty": [3], "form": "{frame1}"}, NO_FOURTH),
    ({"empty": [3], "moved": True}, NO_FOURTH),
    ({"empty": [3], "split": TAGS, "restart": True}, NO_FOURTH),
    ({"empty": [5], "moved": True}, {"idle": [1, 2], "run": [3, 4, 5]}),
]


@pytest.mark.parametrize(("options", "expected"), EXPORTS, ids=[str(options) for options, _ in EXPORTS])
def test_export_options_do_not_change_the_sprite(load, warnings, options, expected):
    packed = load("hero.json", export(**options))
    assert (numbers(packed), warnings) == (expected, [])
    assert (packed.frames("run")[0] == figure(3)).all()


def test_a_layer_that_is_empty_in_some_frames(load):
    packed = load("hero.json", export(layers=True, empty=[("body", 2), ("head", 3)]))
    assert numbers(packed) == WHOLE
    assert [int(frame[..., 3].any(axis=1).sum()) for frame in packed.frames("run")] == [3, 7, 10]


def test_frames_that_do_not_say_where_they_came_from_are_not_guessed_in_silence(load, warnings):
    load("hero.json", export(frames=range(2, 4), restart=True))
    assert "does not say which: they were taken for 'idle'" in warnings[0]
    load("hero.json", export(layers=True, form="hero"))
    assert "several layers" in warnings[1]
    with pytest.raises(GamekilnError, match="names do not say which"):
        load("hero.json", export(frames=range(2, 4), form="hero"))


def test_a_layer_for_each_clip_is_not_stacked(load):
    files = export(form="hero ({layer}) {frame}", layers=True, frames=range(2))
    content = json.loads(files["hero.json"].replace("body", "idle").replace("head", "run"))
    content["meta"]["frameTags"] = []
    assert numbers(load("hero.json", files | {"hero.json": json.dumps(content)})) == {"idle": [1, 2], "run": [1, 2]}


def test_texture_packers_multipacks(load):
    def page(*names):
        return [{"filename": name, "frame": {"x": 16 * n, "y": 0, "w": 16, "h": 16}} for n, name in enumerate(names)]

    first, second = page("run/0002.png", "idle/0001.png"), page("run/0001.png")
    second[0]["rotated"] = True
    images = {"art/hero-0.png": np.hstack([figure(3), figure(1)]), "art/hero-1.png": np.rot90(figure(2), -1)}
    phaser = {"textures": [{"image": "hero-0.png", "frames": first}, {"image": "hero-1.png", "frames": second}]}
    linked = {
        "art/hero-0.json": json.dumps({"frames": first, "meta": {"related_multi_packs": ["hero-1.json"]}}),
        "art/hero-1.json": json.dumps({"frames": second, "meta": {"related_multi_packs": ["hero-0.json"]}}),
    }
    for path in ("art/hero.json", "art", "art/hero-1.json"):
        packed = load(path, images | linked | {"art/hero.json": json.dumps(phaser)})
        assert numbers(packed) == {"idle": [1], "run": [2, 3]}
        assert (packed.frames("run")[0] == figure(2)).all()
