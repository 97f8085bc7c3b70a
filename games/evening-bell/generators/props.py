"""The village's buildings and furniture, the bow and the bell. `name` says which to draw."""

from gamekiln.generators.sprite import Clip, Picture, Sprite

INK = "#1f1a33"
WOOD = ("#d9a066", "#a8683c", "#6e3f2a")
PALETTE = {
    **dict(zip("abc", WOOD, strict=True)),
    "Y": "#fff3b0",
    "y": "#ffd24a",
    "d": "#d18f24",
    "w": "#f6f0e4",
    "r": "#f0607a",
    "g": "#2f7a3f",
}
BELL = [
    ".....dd.....",
    "....yYyd....",
    "...yYyyyd...",
    "...yYyyyd...",
    "...yYyyyd...",
    "...yYyyyd...",
    "..yYyyyyyd..",
    "..dddddddd..",
    ".yYYyyyyyyd.",
    ".....cc.....",
]
BOW = [
    "..ba....",
    "..w.ab..",
    "..w..ab.",
    "..w..ab.",
    "..w...r.",
    "..w...r.",
    "..w..ab.",
    "..w..ab.",
    "..w.ab..",
    "..bb....",
]
FLOWERS = [
    "..w.........",
    ".wyw.....r..",
    "..w.....ryr.",
    "..g......r..",
    ".gg..w...gg.",
    "....wyw..g..",
    ".....w......",
    ".....gg.....",
]


def generate(name: str) -> Sprite:
    drawings = {
        "bell": lambda: outlined(BELL),
        "bow": lambda: outlined(BOW),
        "flowers": lambda: Picture.from_rows(FLOWERS, PALETTE),
        "cottage": lambda: house(("#7fa8e8", "#5578c4", "#3b4f94")),
        "store": store,
        "fence": fence,
        "counter": counter,
        "shelf": shelf,
        "belfry": lambda: belfry(None),
    }
    clips = {"idle": Clip([drawings[name]()])}
    if name == "belfry":
        clips["ring"] = Clip([belfry(swing) for swing in (0, 2, 3, 2, 0, -2, -3, -2)], fps=6)
    return Sprite(clips, anchor="center")


def outlined(rows: list[str]) -> Picture:
    picture = Picture(len(rows[0]) + 2, len(rows) + 2)
    stamp(picture, rows, 1, 1)
    picture.outline(INK)
    return picture


def stamp(picture: Picture, rows: list[str], left: int, top: int, lean: int = 0) -> None:
    for y, row in enumerate(rows):
        for x, ink in enumerate(row):
            if ink != ".":
                picture[left + x + round(lean * y / len(rows)), top + y] = PALETTE[ink]


def plank(picture: Picture, x: int, y: int, width: int, height: int) -> None:
    light, middle, dark = WOOD
    picture.rect(x, y, width, height, dark)
    picture.rect(x, y, width - (height > width), height - 1, middle)
    picture.rect(x, y, width if width >= height else 1, 1 if width >= height else height - 1, light)


def house(roof: tuple[str, str, str]) -> Picture:
    light, middle, dark = roof
    picture = Picture(48, 48)
    picture.rect(4, 25, 40, 21, "#f2e3c0")
    picture.rect(4, 25, 40, 3, "#c4a988")
    picture.rect(4, 43, 40, 3, "#8d8799")
    for x in (4, 42):
        plank(picture, x, 25, 2, 19)
    for x in (9, 32):
        picture.rect(x, 30, 7, 8, WOOD[2])
        picture.rect(x + 1, 31, 5, 6, "#ffe28a")
        picture.rect(x + 3, 31, 1, 6, WOOD[2])
        picture.rect(x + 1, 33, 5, 1, WOOD[2])
        plank(picture, x - 1, 38, 9, 2)
    picture.rect(18, 31, 12, 15, WOOD[2])
    for x in (19, 22, 26):
        plank(picture, x, 32, 4 if x == 22 else 3, 14)
    picture[27, 39] = PALETTE["y"]
    for y in range(5, 25):
        inset = max(0, (24 - y) // 4)
        for x in range(1 + inset, 47 - inset):
            is_seam = y % 4 == 0 or (x + y // 4 * 3) % 6 == 0
            picture[x, y] = dark if is_seam else light if y % 4 == 1 else middle
    picture.rect(33, 1, 6, 8, "#8d8799")
    picture.rect(32, 1, 8, 2, "#c2bccc")
    picture.outline(INK)
    return picture


def store() -> Picture:
    picture = house(("#f59a78", "#d95a4a", "#963a42"))
    picture.rect(18, 31, 12, 15, WOOD[2])
    picture.rect(19, 32, 10, 14, INK)
    picture.rect(19, 43, 10, 3, "#e8b45c")
    picture.rect(16, 15, 16, 13, INK)
    plank(picture, 17, 16, 14, 11)
    picture.ellipse(24, 21.5, 4, 4, PALETTE["d"])
    picture.ellipse(24, 21.5, 3, 3, PALETTE["y"])
    picture.rect(23, 20, 1, 3, PALETTE["Y"])
    return picture


def belfry(swing: int | None) -> Picture:
    """With no swing, the bell is missing."""
    picture = Picture(32, 34)
    for x in (4, 25):
        plank(picture, x, 8, 3, 22)
        picture.rect(x - 1, 29, 5, 3, "#8d8799")
    plank(picture, 4, 10, 24, 3)
    for y in range(1, 9):
        picture.rect(9 - y, y, 14 + 2 * y, 1, ("#963a42", "#f59a78", "#d95a4a", "#d95a4a")[y % 4])
    picture.rect(15, 13, 2, 2, "#c2bccc")
    if swing is not None:
        stamp(picture, BELL, 10, 14, swing)
    picture.outline(INK)
    return picture


def fence() -> Picture:
    picture = Picture(16, 16)
    for y in (5, 10):
        plank(picture, 0, y, 16, 2)
    plank(picture, 6, 2, 4, 13)
    picture.outline(INK)
    return picture


def counter() -> Picture:
    picture = Picture(16, 16)
    picture.rect(0, 0, 16, 16, INK)
    picture.rect(0, 1, 16, 7, WOOD[0])
    picture.rect(0, 1, 16, 1, "#f0c890")
    for x in range(0, 16, 4):
        plank(picture, x, 9, 4, 6)
    return picture


def shelf() -> Picture:
    picture = Picture(16, 16)
    picture.rect(0, 0, 16, 16, WOOD[2])
    picture.rect(1, 1, 14, 14, "#3d2630")
    jars = iter(("#f0607a", "#7fd0f0", "#ffd24a", "#8fd66a", "#f6f0e4", "#c86bff"))
    for y in (6, 14):
        plank(picture, 0, y, 16, 2)
        for x in (2, 6, 11):
            picture.rect(x, y - 3, 3, 3, next(jars))
            picture[x + 1, y - 4] = WOOD[0]
    return picture
