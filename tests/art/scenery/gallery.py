"""Redraws the pictures of docs/scenery.md: `python -m tests.art.scenery.gallery`."""

from pathlib import Path

from PIL import Image

from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.assets.art.sprites.stage import sprite_files, sprite_look
from gamekiln.graph.themes import TONES
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data

SIDE = """
..............................
..............................
..............................
..............................
.........................#####
..........ccc..............###
.........#####................
..........###.................
...................====.......
..............................
.....===......................
.........................s....
..............==.......#######
..P.....s.............########
############....^^..##########
############..################
############..################
"""
ABOVE = """
##############################
##############################
###..........####............#
#............####............#
#...................c........#
#....##.............s....#...#
#....##..................#...#
#.........P...........####...#
#............................#
#............................#
#.....c......######..........#
#............######......s...#
####.........######..........#
####.........######....#.....#
####.........................#
######.......................#
##############################
"""
KINDS_SIDE = """
..............................
..............................
..............................
..............................
...................####.......
...................!!.........
....%%%....>>>>...............
..............................
.............../##`...........
..P..........([#####])!.......
###___##$$$#############~~~~##
########$$$#############~~~~##
########################`~~/##
##############################
##############################
##############################
##############################
"""
KINDS_ABOVE = """
##############################
##############################
#..............%%%...........#
#..~~~~~~......%%%...@@@@....#
#.~~~&&&~~~.........@@@@@....#
#.~~&&&&&&~..........@@......#
#.~~~&&&&~~...P..........$$..#
#...~~~~~...............$$$$.#
#...............!!!!.....$$..#
#............................#
#..____.......>>>>>v.........#
#..______.....A....v....%....#
#...____......A....v....%....#
#.............A<<<<<....%%%..#
#............................#
#............................#
##############################
"""
LEGEND = {"#": "solid", "=": "oneway", "P": "Hero", "c": "Coin", "s": "Slime", "^": "Spikes"}
LEGEND |= {"/": "slope_up", "`": "slope_down", "(": "slope_up_low", "[": "slope_up_high", "]": "slope_down_high"}
LEGEND |= {")": "slope_down_low", "_": "ice", "~": "water", "&": "deep_water", "@": "pit", "!": "thorns", "$": "lava"}
LEGEND |= {"%": "breakable", ">": "conveyor_right", "<": "conveyor_left", "A": "conveyor_up", "v": "conveyor_down"}
SCREEN = (480, 270)


def screen(theme, genre, movement, rows, seed):
    entities = {
        "Hero": {"sprite": "auto", "components": {"PlayerInput": {}, movement: {}}},
        "Coin": {"sprite": "auto", "body": "area", "components": {"Collectible": {}}},
        "Slime": {"sprite": "auto"},
        "Spikes": {"sprite": "auto", "body": "area"},
    }
    graph = {"name": "Gallery", "genre": genre, "settings": {"scenery": theme, "seed": seed}, "entities": entities}
    files, assets = Files(Path()), {}
    legend = {cell: name for cell, name in LEGEND.items() if cell in rows}
    game = validate_data(graph | {"level": {"map": rows.split(), "legend": legend}}, files).game
    for name, entity in game.entities.items():
        assets |= sprite_files(name, entity, sprite_look(game, name), files)
    return draw_level(game, game.levels[0], assets, view=(0, 4, 960, 540)).resize(SCREEN, Image.Resampling.NEAREST)


def save_sheet(path, *how):
    names = sorted(TONES)
    sheet = Image.new("RGB", (SCREEN[0] * 3, SCREEN[1] * -(-len(names) // 3)), "#2a2745")
    for index, theme in enumerate(names):
        sheet.paste(screen(theme, *how, seed=index), (index % 3 * SCREEN[0], index // 3 * SCREEN[1]))
    sheet.save(path, optimize=True)


def save_kinds(path):
    sheet = Image.new("RGB", (SCREEN[0] * 2, SCREEN[1] * 2))
    for column, theme in enumerate(("forest", "dungeon")):
        sheet.paste(screen(theme, "platformer", "PlatformerMovement", KINDS_SIDE, 0), (column * SCREEN[0], 0))
        sheet.paste(screen(theme, "topdown", "TopDownMovement", KINDS_ABOVE, 0), (column * SCREEN[0], SCREEN[1]))
    sheet.save(path, optimize=True)


if __name__ == "__main__":
    save_kinds("docs/images/terrain.png")
    save_sheet("docs/images/themes.png", "platformer", "PlatformerMovement", SIDE)
    save_sheet("docs/images/themes-above.png", "topdown", "TopDownMovement", ABOVE)
