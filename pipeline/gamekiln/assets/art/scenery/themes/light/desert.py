"""Sand over layered rock, with pyramids and mesas in the heat."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Bricks, Cobbles, Strata, Strewn
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Clouds, Disc, Hills, Peaks, Sky

_CACTI = """
    ....00... ....... ......00..00....
    ....00... ....... ....0000000000..
    ....00..0 ....... ..000..0000..000
    0...00..0 ...00.. .00...000000...0
    0...00..0 ...00.. .0...00.00.00...
    0...00000 0..00.. ....00..00..0...
    00..00... 0..00.0 ....0...00......
    .00000... 00000.0 ........00......
    ....00... ...0000 .......00.......
    ....00... ...00.. .......00.......
    ....00... ...00.. .......00.......
    ....00... ...00.. ......000.......
    ....00... ...00.. ......000.......
"""

THEME = Theme(
    ramps=Ramps(
        ground="3a1a26 57262e 7d372f a8523a c97446 e39a5c",
        cap="6b352c c98546 e8b35e f7d683 fff3bd",
        plank="33191f 61352c 8c5a3c b98655 e0b884",
        plant="1f3a38 2f5f48 4a8850 74ad5c b0d47c",
        stone="57302f 99664f c29468 e0bd88 f7e6b8",
        accent="1f5560 2f8a8a 5cc0b0 d96a7c f7b0b0",
        floor="b9824e d9a965 e6bc76 eecb88 f8e0a6",
        patch="c2925c b98a5c d1a673 d9b280 e6c493",
        roof="3a1a26 8f4634 b5603e cc7c4c eeae6e",
    ),
    ground=Strata("54444332443325444443233325444332", 4),
    cap="""
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee
        ddeeddddddddeeedddddddddeedddddd
        ddddddcddddddddddddcdddddddddcdd
        cdddddddccccddddddddddccccdddddc
        bccddcccbbbbcccdddccccbbbbccdccb
        .bbccbbb....bbbcccbbbb....bbcbb.
        ...bb..........bbb..........b...
    """,
    corner=4,
    rough=True,
    platform="""
        .fffffff ffffffffffffffff
        fjjtsjjj jjjfjjjfjjjfjjjf
        fiistiii jiifiiifjiifiihf
        fhhtshhh ihhfhhgfihhfhhgf
        .ffsrfff ssrsssrsssrsssrs
        ...rq... ffffffffffffffff
        ...r.... ................
        ...q.... ................
    """,
    standing="""
        .....pppppp... ............... .............. ......... ........
        ....pttsssrp.. ............... .............. ......... ........
        .....pssrqp... ............... .............. ......... ........
        .....psrsqp... ............... .............. ......... ........
        .....psrsqp... ............... .............. ......... ........
        .....psrsqp... ..ssts......... ....ppppp..... ......... ........
        .....psrsqp... .s....s..tts... ..pptttssp.... ..h...i.. ........
        .....psrrqp... .s..s.s.s...s.. .ptssssrrqp... h..h.h..i ..r..s..
        ....ppsrsqpp.. .r..r.r.r.s.r.s .pssrrrrqqppp. .hh.hh.h. s.r.r..r
        ...pttsssrrp.. ptsstsstsstsstp psrrrrqqqpssrp ...hghg.. .rq.q.r.
        ...psrrrqqqp.. .pqqpqqpqqpqqp. prrqqqqqqprqqp ....gg... ..qqqq..

        ......kkkkk.....kkkk......
        ....kkoonnmk..kknoonkk....
        ..kkonnnmmmmkknnnnmmnnkk..
        .konnmmlklmmlnmmmlklmmnnk.
        konmlkkk.kklmmmlkk.kklmmnk
        knmkk..kknnmlllmnnkk..klmk
        kmk...konmmlfggflmnnk..klk
        .k...konmlkkfihfkklmnk..k.
        .....knmlk..fihf..klmk....
        .....kmlk...fhgf...klk....
        .....kmk...fiihf....k.....
        ......k....fihgf..........
        ...........fhggf..........
        ...........fiihf..........
        ..........fiihf...........
        ..........fhggf...........
        ..........fiihf...........
        ..........fihgf...........
        ..........fhggf...........
        ..........fiihf...........
        ..........fiihgf..........
        ..........fhgggf..........
        ..........fiihgf..........
        .......m..fiihgf..n.......
        ......n.mfiihhggfm.m......
    """,
    hanging="""
        .g...g. ..h. .2332
        .g...g. ..g. ..22.
        ..g..gg .hg. .....
        ..g...g ..g. ...c.
        ..g.... ..gh .....
        .g..... ...g ...b.
    """,
    buried="""
        ...4444.. ...4.4.4..... .......... .4444444
        .44311344 4..4.4.4..44. ...3333... .4111113
        43114411. .4444444444.4 .33444433. .4141413
        4314134.. 4..4.4.4..444 3444433332 .4114113
        .431134.. ...3.3.3..... .22222222. .4141413
        ..3333... ............. .......... .3333333
    """,
    vista=(
        Layer(
            "Sky",
            0,
            (
                Sky("58b6c8 9bd6cc f3e7b4 fbcf94", 0.33),
                Disc("fff3c4 fffadf fffadf", 0.27, 0.72, 19, halo="cfe8c8 eef2cc"),
            ),
            overhead=(Sky("48a2cc 58b6c8", 0, 5),),
        ),
        Layer(
            "Clouds",
            0.04,
            (Clouds("e6e6c8 fdf8e2", 3, (0.65, 0.9), (100, 9)),),
            drift=-3,
            overhead=(Clouds("e6e6c8 fdf8e2", 7, (0.05, 0.85), (100, 9)),),
        ),
        Layer("Pyramids", 0.08, (Peaks("e8b48e fbd8a4", 0.33, (36, 76), 3, slope=0.95, jagged=0),)),
        Layer("Mesas", 0.16, (Hills("dc9c84 ecb48e", 0.3, 26, 44, terraces=2),)),
        Layer("Dunes", 0.28, (Hills("ebb578 f8d294", 0.28, 13, 100),)),
        Layer(
            "Cacti",
            0.45,
            (
                Hills("d0935f e3ae70", 0.21, 11, 80, figures=_CACTI, count=8),
                Hills("b97a58 cc9062", 0.11, 9, 40, terraces=1),
                Hills("9c6150 b07456", 0.04, 6, 25),
            ),
        ),
    ),
    classic={
        "pico8": [[12, 15, 7], [15, 7], [4, 9], [4, 14], [9, 15], [4, 4, 9]],
        "sweetie16": [[10, 11, 12], [11, 12], [3, 4], [2, 3], [4, 12], [2, 3, 3]],
        "endesga32": [[17, 18, 2, 19], [2, 19], [3, 30], [31, 30], [3, 2], [4, 31, 3]],
    },
    floor=Strewn(
        "C",
        """
        ..DDD.. .... B DD...
        DDBBBDD .DD. . ..DDD
        ....... DBBD . ...BB
        """,
    ),
    patch=Bricks("GHHI", (11, 8)),
    patch_cover=0.3,
    roof=Cobbles("LMNN", (16, 11), seed=2),
    decals="""
        ......... ..A.... .r..r.. ..ttt.t.t.. ....m.. ........
        ..sss.... ..AA... r.r.r.r .ttsttttttt .m.nm.. ..EE....
        .stsrq... ...A..A .qrqrq. .ssAs.s.s.. ..mnl.m .EDDB...
        .srrqq.sq ...AAA. ..qqq.. ..AA.A.A... ..lmlm. ..BB..ED
        .AAAAA.AA ....A.. ..AAA.. ........... ..AAAA. ......BB
    """,
    water="#2090e8",
)
