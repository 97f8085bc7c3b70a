"""Rooftops of a city at night, trimmed with light."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Bricks, Drawn
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Disc, Sky, Skyline, Specks

THEME = Theme(
    ramps=Ramps(
        ground="07051a 120e2b 1d1940 2c2859 3e3a78 5b58a3",
        cap="0a2a4a 14608c 1fa8cc 4ee6f0 d8ffff",
        plank="2a0a3a 6b1a72 b52a9c f257c0 ffc4ee",
        plant="0c2a38 12505a 1a8078 35b896 8af0c4",
        stone="0a081e 2a2850 45457a 6b70a6 a4aed6",
        accent="3d1466 7030b0 a862f0 f2b04e ffe9a8",
        floor="0e0a24 191438 211b46 282152 382c70",
        patch="1c6a94 161a3e 1a2650 1e3260 265080",
        roof="06041a 2c2859 3e3a78 4d4990 f257c0",
    ),
    ground=Drawn(
        """
        55555555555555525555555555555552
        54444444444444325444444444444432
        54244444444424325422222222224432
        54444444444444325455555555554432
        54444444444444325422222222224432
        54444444444444325455555555554432
        53333333333333325422222222224432
        22222222222222225455555555554432
        55555552555555525444444444444432
        54444432544444325444444444444432
        54cd4432544444325444222222222222
        54444432544444325442444444444432
        54444432542424322224444444w4v432
        54444432544444325444444444444432
        53333332533333325333333333333332
        22222222222222222222222222222222
        55555555555555555555555255555552
        54444444444444444444443254444432
        54244444444444444444243254222432
        54444422222222224444443254211532
        54444244444444442444443254211532
        22222444444444444222222254455532
        53333333333333333333333254444432
        22222222222222222222222254444432
        55555552555555555555555254444432
        54444432544444444444443254444432
        54242432544444444444443254h44432
        54242432542222222222443254444432
        54242432544555555555543254444432
        54444432544444444444443254444432
        53333332533333333333333253333332
        22222222222222222222222222222222
        """
    ),
    cap="""
        cccccccccccccccc
        eeeeeeeeeeeeeeee
        dddddddddddddddd
        bbbbbbbbbbbbbbbb
        aaaaaabbbbaaaaaa
        ......aaaa......
    """,
    corner=2,
    rough=False,
    platform="""
        .hhhhhhh hhhhhhhhhhhhhhhh
        hjjjjjjj jjjjjjjjjjjjjjjj
        hiiiiiii iiiiiiiiiiiiiiii
        pssrpggg gggggggggggggggg
        prrqpfff ffffggffffffggff
        .ppp.... ................
    """,
    standing="""
        ....i.. .............. .......... ............. ...........
        ....r.. .............. .......... ............. ...........
        ..rrsrr .............. .......... ............. ...........
        ....r.. .............. .......... ............. .....n..o..
        ...rsr. .pppppppppppp. .......... ............. ..o.nm.nm..
        ....r.. ptssssssssssrp .......... ............. ...nm.mm..n
        ....r.. psrpppprrrrrqp ..pppppp.. ............. .nn.mlml.m.
        ....r.. pspqsqqprppprp .psssssrp. ............. ..mmlllml..
        ...prp. pspqqsqprrrrqp .prpppp.pp .ppp......ppp ..ppppppp..
        ...prp. psrpppprrppprp .psrp..... psrpppppppsrp ..psvvvqp..
        ..psrqp prqqqqqqqqqqqp .psrp..... psrrssssssrqp ..prrrqqp..
        ..prqqp .pp........pp. ppsrpp.... prqpppppppqqp ...ppppp...

        .gggggggggggggggggggggggg. ..pppppppp. ..............
        ghhhhhhhhhhhhhhhhhhhhhhhhg .prrrrrrrrp ..............
        ghffffffffffffffffffffffhg .prppbddddb .pppppppppppp.
        ghffffjffddffjjjjfddddffhg .prp..bbbb. ptsssssssssrqp
        ghffffjfdffdfffjffffdfffhg .prp....... psgggggggggfqp
        ghffffjfddddffjffffdffffhg .prp....... psgjjijjijgfqp
        ghfjffjfdffdfjffffdfffffhg .prp....... psgggggggggfqp
        ghffjjffdffdfjjjjfddddffhg .prp....... psppppppprrrqp
        ghffffffffffffffffffffffhg .prpuuuu... pspdpipnprwrqp
        ghfvvvvvvvvffvvvffvvvvvfhg .prpuwwu... pspcphpmprrrqp
        ghhhhhhhhhhhhhhhhhhhhhhhhg .prpuvuu... psppppppprprqp
        .gggggggggggggggggggggggg. .prpuwwu... pspnpdpiprprqp
        ....prp............prp.... .prpuuvu... pspmpcphprrrqp
        ....prpq..........qprp.... .prpuuuu... psppppppprrrqp
        ....prp.qqq....qqq.prp.... .prp....... psrrrrrrrrrqqp
        ....prp....qqqq....prp.... .prp....... psrpppppprrqqp
        ....prp.qqq....qqq.prp.... .prp....... psrpqqqqprrqqp
        ....prpq..........qprp.... psrqp...... prqqqqqqqqqqqp
        ...psrqp..........psrqp... psrqp...... .pp........pp.
    """,
    hanging="""
        q............q ..q....q. .prp....
        q............q .pppppppp .prp....
        .q..........q. .pcddddcp .prpppp.
        .qr........rq. ..bbbbbb. .psrrrqp
        ...rr....rr... ......... ..pppppp
        .....rrrr..... ......... ........
    """,
    buried="""
        .0000000000. .000000 b.......
        0bbbbb0g0g00 0322230 b.......
        000000000000 0232320 bbbbb...
        0bbb0bb00u00 0223220 ....b...
        .0000000000. 0232320 ....bbbc
        ............ .000000 ........
    """,
    vista=(
        Layer(
            "Sky",
            0,
            (
                Sky("0b0626 1c0c44 421563 7a2070", 0.3),
                Specks("3a2a78 7a5cb8 c8b8f0", 80, 0.55, glints=4),
                Disc("8c2478 cc4680 e8747c", 0.47, 0.62, 44, slats=True),
            ),
            overhead=(Sky("05031a 0b0626", 0, 4), Specks("3a2a78 7a5cb8 c8b8f0", 220, glints=12)),
        ),
        Layer("Far", 0.1, (Skyline("38175e 4a1e70 64308c", 0.28, (15, 78), (14, 28), 0.35),)),
        Layer("Middle", 0.22, (Skyline("22124a 35206a 2c5a94 76307e", 0.16, (20, 92), (20, 36), 0.3),)),
        Layer("Near", 0.4, (Skyline("130c30 241a52 1a5f80 7a2670 7a5a48", 0.05, (18, 72), (30, 52), 0.2),)),
    ),
    classic={
        "pico8": [[0, 1, 8, 14], [2], [1, 1, 13], [0, 0, 2]],
        "sweetie16": [[0, 1, 2, 3], [8, 9], [15, 8, 9], [0, 8, 1]],
        "endesga32": [[25, 24, 27, 28, 29], [23, 22], [24, 23, 28], [25, 24, 16]],
    },
    floor=Bricks("ECCC", (16, 16), stagger=0),
    patch=Bricks("GHHI", (8, 8), stagger=0),
    patch_cover=0.32,
    roof=Bricks("LMMN", (16, 8)),
    decals="""
        EEEEEEEE g..g.. ..EEEE.. b...... ........
        EAAAAAAE .g..g. .EAAAAE. b...... uu.uu.uu
        EDDDDDDE ..g..g EADDDDAE bbbb... ........
        EAAAAAAE ..g..g EADDDDAE ...b... uu.uu.uu
        EDDDDDDE .g..g. .EAAAAE. ...bbbb ........
        EAAAAAAE g..g.. ..EEEE.. ....... ........
    """,
    water="#1f8fd0",
    thorns="spikes",
)
