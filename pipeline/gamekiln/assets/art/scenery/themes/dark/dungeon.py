"""Vaults under the ground: green flagstones, sandstone walls, and arches that go back into the dark."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.interiors import Arcade, Fittings, Wall
from gamekiln.assets.art.scenery.materials import Bricks, Drawn
from gamekiln.assets.art.scenery.theme import Theme

_WINDOW = """
    .....000.....
    ...0011100...
    ..011101110..
    .01211012110.
    .01211012110.
    0112110121110
    0000000000000
    0122110122110
    0122110122110
    0122210122210
    0222210222210
    0000000000000
    0222220222220
    0222220222220
    0222220222220
    0000000000000
"""
_BANNER = """
    .0.........0. ...0...
    0000000000000 ..0.0..
    .11222222211. ..0.0..
    .12222222221. ...0...
    .12322222321. ...0...
    .12222322221. ..0.0..
    .12223332221. ..0.0..
    .12233233221. ...0...
    .12223332221. ...0...
    .12222322221. ..0.0..
    .12222222221. ..0.0..
    .12222222221. ...0...
    .12222222221. ...0...
    .12222122221. ...00..
    .12221.12221. 0....0.
    .1221...1221. 0....0.
    .121.....121. .0000..
    .11.......11. .......
"""

THEME = Theme(
    ramps=Ramps(
        ground="140f1a 28202c 43363c 66534e 8a7362 ab9479",
        cap="1a1420 5a4a4a 8a7564 b59f80 dccaa2",
        plank="1c1018 553022 8a5630 c08a48 ecc47a",
        plant="10262a 1c443c 2f6848 4f8c52 86b46a",
        stone="16141f 3c3a4c 5e5d72 8a8a9e bcbecb",
        accent="3a1424 6a2030 9a3a3c c0a070 e4d8b8",
        floor="0f1c26 1b303a 274650 2e525a 3a6468",
        patch="16262e 203a40 29484a 325650 40685a",
        roof="120d18 54443f 77635a 94806c c2ae8c",
    ),
    ground=Bricks("2345", (11, 5)),
    cap="""
        aaaaaaaaaaaaaaaa
        eeeeeeeeeeeeeedb
        edddddddddddddcb
        ddddcdddddddcdcb
        cccccccccccccccb
        aaaaaaaaaaaaaaaa
    """,
    corner=1,
    rough=False,
    platform="""
        ffffffff ffffffffffffffff
        fjjjjjjj jjjjjjjjjjjjjjjf
        fisiiiii isiiihhiiiiiisif
        fhhhhhhh hhhhhhhhhgghhhhf
        ffffffff ffffffffffffffff
        .pqqrp.. ................
        .pqrp... ................
        .prp.... ................
        .pp..... ................
    """,
    standing="""
        ............ ........... .......... .........
        ............ ........... ...ppp.... .........
        ............ ........... ...ptsp... .........
        ............ ........... ..ptssrpp. .........
        ............ ........... ..ptsrsrqp .........
        ....ppp..... ........... ..ptsrsrqp .........
        ...ptssp.... ........... ..ptsrsrqp ....n....
        ..ptssrrppp. .....ppp... ..ptsrsrqp .n..m..n.
        ..psrrrqpsrp .pp.ptsrp.. .ppppppppp .m.nm.m..
        .pprrqqqprqp psrppsrqqp. .ptssrrrqp ..mlmlm..

        ..pppppppppp.. ....................
        .ptttttttsssp. ....................
        .psssrsssrrqp. ....................
        ..pppppppppp.. ....................
        ...ptsrsrqp... ....................
        ...ptsrsrqp... ....................
        ...ptsrsrqp... ....................
        ...ptsrprqp... ....................
        ...ptsprrqp... ....................
        ...ptsrprqp... ....................
        ...ptsrsrqp... ....................
        ...ptsrsrqp... .......pppp.........
        ...ptsrsrqp... ......ptssrp........
        ...ptsrsmqp... ..pppppsrrqppppp....
        ...pnsrmlqp... .ptsssrpppptsssrp...
        ...pmnrlrqp... .psrrrqptspsrrrqppp.
        ..pppppppppp.. ppppppppsrppppppptsp
        .ptnssrrrrqqp. ptsrqpsrrqptssrqpsqp
    """,
    hanging="""
        .qr. rqqqrqqqqr .lm..l.
        q..r .q..q..q.. .l...lm
        .qr. ..qqrqq... ml...l.
        .r.. ...q.q.... .lm....
        .qr. ....r..... .l.....
        q..r ....q..... .......
        .qr. .......... .......
    """,
    buried="""
        ..0.... ..33333. ......
        ..00... .3000003 0.....
        ...0..0 .3030303 .00..0
        ...000. .3030303 ...00.
        ....0.. .3030303 ...0..
        ....00. .4444444 ..0...
    """,
    vista=(
        Layer(
            "Wall",
            0.05,
            (Wall("0d1420 141e2c 172332 1a2838", (24, 12)), Fittings("0a0f1a 1f3a50 2c5468", _WINDOW, 5, 0.62)),
            overhead=(Wall("0d1420 141e2c 172332 1a2838", (24, 12)),),
        ),
        Layer(
            "Vaults",
            0.14,
            (Arcade("16222e 1d2e3a 253a46", 6, 14, 0.76),),
            overhead=(Arcade("16222e 1d2e3a 253a46", 6, 14, 0.8),),
        ),
        Layer("Banners", 0.24, (Fittings("101820 381c2c 4e2434 6a5240", _BANNER, 6, 0.72, hung=True),)),
        Layer("Pillars", 0.4, (Arcade("1b2a32 253840 314a50", 3, 24, 1.02),)),
    ),
    classic={
        "pico8": [[0, 0, 0, 1], [0, 1, 1], [0, 2, 2, 4], [0, 1, 5]],
        "sweetie16": [[0, 0, 0, 8], [0, 15, 15], [0, 1, 1, 2], [0, 15, 14]],
        "endesga32": [[25, 25, 24, 23], [25, 24, 23], [25, 7, 6, 5], [24, 23, 22]],
    },
    floor=Drawn(
        """
        DDDDDDDDDDDDDDCB
        DCCCCCCCCCCCCCCB
        DCCCCCCCCCCCCCCB
        DCCBBBBBBBBBCCCB
        DCCBCCCCCCCCDCCB
        DCCBCCCCCCCCDCCB
        DCCBCCCCCCCCDCCB
        DCCBCCCCCCCCDCCB
        DCCBCCCCCCCCDCCB
        DCCBCCCCCCCCDCCB
        DCCBCCCCCCCCDCCB
        DCCBCCCCCCCCDCCB
        DCCCDDDDDDDDDCCB
        DCCCCCCCCCCCCCCB
        CCCCCCCCCCCCCCCB
        BBBBBBBBBBBBBBBB
        """
    ),
    patch=Bricks("GHHI", (8, 8), stagger=0),
    patch_cover=0,
    roof=Bricks("LMMN", (16, 8)),
    decals="""
        ..A.... ........ ...... .....A
        ..AA... ..rq.... ..m... ...AA.
        ...A..A .rrqq... m.l.m. AAA...
        ...AAA. .AAAA.rq .lll.. ..A...
        ....A.. ......AA ...... ...A..
    """,
    water="#2f7fb0",
    thorns="spikes",
)
