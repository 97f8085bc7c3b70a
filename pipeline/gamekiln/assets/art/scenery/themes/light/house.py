"""Indoors: pine boards and rugs, plaster between beams, and daylight in the windows."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.interiors import Arcade, Fittings, Wall
from gamekiln.assets.art.scenery.materials import Bricks, Drawn
from gamekiln.assets.art.scenery.theme import Theme

_WINDOW = """
    0000000000000000000000000 .....................
    .33333111110111113333330. .....................
    .33331111110111111333330. .....................
    .33331221110111111133330. .000000000000000000..
    .33311122110111111113330. .022222222222222220..
    .33311111110111221113330. .021111111111111120..
    .33111111110112222111330. .021111111111221120..
    .33111111110111111111330. .021111411111221120..
    .33000000000000000000330. .021114441111111120..
    .33111111110111111111330. .021144444114111120..
    .33111111110111111111330. .021444444444411120..
    .33311441110111111113330. .024444444444444420..
    .33344444110111144413330. .022222222222222220..
    .33344444440144444443330. .000000000000000000..
    .33344444440444444443330. .....................
    0000000000000000000000000 .....................
    .00000000000000000000000. .....................
"""
_LAMP = """
    .....0..... ...0...
    .....0..... ..000..
    ....000.... ..333..
    ...01110... .33433.
    ..0111110.. .34343.
    .011111110. 3343433
    00000000000 34.3.43
    ...22222... 3..4..3
    ....222.... ...3...
"""

THEME = Theme(
    ramps=Ramps(
        ground="2a1620 47282a 6b4034 96603f b98150 d6a468",
        cap="3a1c22 8a4e34 c0803f e2ac62 f8dc9c",
        plank="2e1a1f 5e3829 8f5a33 bf8746 e6b96c",
        plant="1b4338 2a6645 3f8a4b 64ad52 9bd068",
        stone="343a4e 59657a 7f8e9c a8b5b8 d9dfd2",
        accent="4a2038 8a3c4c c4605c 5f86b0 f4e6c8",
        floor="a87c58 cca47c e2c09a e8caa6 f2dab8",
        patch="b8604c dc8c72 e49a7c f0c08c f8dca8",
        roof="221220 4e3034 66423c 7a5244 a87858",
    ),
    ground=Bricks("1334", (32, 5)),
    cap="""
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeec
        dddddcccdddddddddddddccdddddbddb
        cccccccccccccccccccccccccccccccb
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
    """,
    corner=1,
    rough=False,
    platform="""
        ffffffff ffffffffffffffff
        fjjjjjjj jjjjjjjjjjjjjjjj
        fiiiiiii iiihhhiiiiiiihii
        fhhhhhhh hhhhhhhhhhhhhhhh
        ffffffff ffffffffffffffff
        ..fhgf.. ................
        ..fgf... ................
        ..ff.... ................
    """,
    standing="""
        ...k..k.... ............ ..........
        ..knkkok... ............ ..........
        .kkmnnmkk.. ............ ..........
        konkmlknok. ............ ..........
        .kmmllmmk.. ............ ffffffffff
        ..kkllkk... ..uuuuuuuu.. fjjjjjjjif
        ..uuuuuu... ..uxxxxxyu.. ffffffffff
        ..uwwwvu... .uuuuuuuuuu. .fhf..fgf.
        ..uwwvvu... .uyywwwwwvu. .fhffffgf.
        ...uvvu.... .uuuuuuuuuu. .fhf..fgf.

        ffffffffffffffff ......................
        fjjjjjjjjjjjjjif ......................
        fhffffffffffffgf ......................
        fhfwwfxfffyyffgf ......................
        fhfwvfxfnfyyfwgf ......................
        fhfwvfxfmfyyfvgf ......................
        fijjjjjjjjjjjjhf ......................
        fhffffffffffffgf ....uuuu..............
        fhfxxfffwfffffgf ....uyyuuu....k.......
        fhfxxfyfwfnnffgf ....uyyu.u...knk......
        fhfxxfyfvfmmfwgf ....uxxuu....uvu......
        fijjjjjjjjjjjjhf ffffffffffffffffffffff
        fhggggggfggggggf fjjjjjjjjjjjjjjjjjjjif
        fhhiiihhfhiiihgf ffffffffffffffffffffff
        fhhhhhjhfjhhhhgf ..fhf............fgf..
        fhhhhhhhfhhhhhgf ..fhf............fgf..
        ffffffffffffffff ..fhf............fgf..
        .fgf........fgf. ..fhf............fgf..
    """,
    hanging="""
        ..g.. ..g...
        ..g.. ..g...
        .lml. ..q...
        lmnml .qsq..
        m.n.m qtsrq.
        ..m.. qsrrq.
        ..... .qqq..
    """,
    buried="""
        ..222.. 2...2
        .23332. .....
        2332332 .....
        .23332. .....
        ..222.. 2...2
    """,
    vista=(
        Layer(
            "Wall",
            0.1,
            (
                Wall("e6d2ae f2e2c0 f6e8ca", (12, 400), stagger=0),
                Wall("c49c70 dab686 d4ae7e", (14, 400), 0.3, stagger=0),
                Fittings("b88c64 bfe4f4 ffffff e8a498 a4d49c", _WINDOW, 6, 0.58),
            ),
            overhead=(Wall("e6d2ae f2e2c0 f6e8ca ecdab6", (12, 90)),),
        ),
        Layer(
            "Frame",
            0.16,
            (Arcade("c8a074 d4b084 e2c498", 3, 9, 0.84, 0.12),),
            overhead=(Arcade("c8a074 d4b084 e2c498", 3, 9, 0.94, 0.12),),
        ),
        Layer("Lamps", 0.26, (Fittings("b08860 e0a080 fff4c0 8cbc84 a8d098", _LAMP, 5, 0.76, hung=True),)),
        Layer("Posts", 0.4, (Arcade("b88c60 c69c6c d8b484", 2, 16, 0.95, 0.1),)),
    ),
    classic={
        "pico8": [[9, 15, 15, 7], [9, 9, 15], [4, 9, 10], [4, 9, 15]],
        "sweetie16": [[3, 4, 13, 12], [3, 4, 4], [3, 5, 4], [3, 3, 4]],
        "endesga32": [[4, 3, 2, 19], [4, 3, 2], [4, 12, 11], [4, 3, 3]],
    },
    floor=Drawn(
        """
        DDDDDDDDDDBDDDDDDDDDDDDDDDDDDDDD
        CCCCCCCCBCBCBCCCCCCCCCCCCCCCCCCC
        CCCCCCCCCCBCCCCCCCCBBBBCCCCCCCCC
        CCDDDCCCCCBCCCCCCCCCCCCCCCCCCCCC
        CCCCCCCCCCBCCCCDDDCCCCCCCCCCCCCC
        CCCCCCCCBCBCBCCCCCCCCCCCCCBBCCCC
        CCCCCCCCCCBCCCCCCCCCCCCCCCCCCCCC
        BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB
        DDDDDDDDDDDDDDDDDDDDDDDDDDDBDDDD
        CCCCCCCCCCCCCCCCCCCCCCCCCBCBCBCC
        CCCCBBBBCCCCCCCCCCCCCCCCCCCBCCCC
        CCCCCCCCCCCCCCCCCCCDDDCCCCCBCCCC
        DDDCCCCCCCCCCCCCCCCCCCCCCCCBCCCC
        CCCCCCCCCCCBBCCCCCCCCCCCCBCBCBCC
        CCCCCCCCCCCCCCCCCCCCCCCCCCCBCCCC
        BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB
        """
    ),
    patch=Drawn(
        """
        HHHGHHHH
        HHGHGHHH
        HGHHHGHH
        GHHIHHGH
        HGHHHGHH
        HHGHGHHH
        HHHGHHHH
        HHHHHHHI
        """
    ),
    patch_cover=0.3,
    roof=Bricks("LMMN", (32, 8)),
    decals="""
        .BBB. B...B ......
        BBABB ..... BBB...
        .BBB. ..... ..BBBB
    """,
    thorns="spikes",
)
