"""The hull of a station in orbit. From above, its deck has windows onto the stars."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Bricks, Drawn
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Disc, Hills, Nebula, Peaks, Sky, Specks

THEME = Theme(
    ramps=Ramps(
        ground="0a0c1c 171c33 28324f 44536f 63768f 8fa3b8",
        cap="141a30 5c6c8a 9aabc2 cfdbe6 f7fbff",
        plank="1a1428 7a3f2c c46f30 f0a545 ffdf94",
        plant="0f2e3d 17575e 238a7a 4cc49a a8f2c9",
        stone="0e1124 333d5c 566585 8596b0 c4d2e0",
        accent="123a6b 1f6bb0 45aae8 9ae4ff e0564f",
        floor="141930 252d4c 303b5c 374366 465578",
        patch="456f9c 1a2a50 22365f 2b4570 35568a",
        roof="080a18 4a5a78 6d7f9c 8a9cb5 cfdbe6",
    ),
    ground=Drawn(
        """
        55555555555555555555555255555552
        54444444444444444444443254444432
        54244444444444444444243254222432
        54444444444444444444443254555432
        54444444444444444444443254222432
        54244444444444444444243254555432
        53333333333333333333333254222432
        22222222222222222222222254555432
        33332333333333323333333254444432
        55552555555555525555555254444432
        44442444444444424444444254w4v432
        22222222222222222222222254444432
        55555555555555555555555254444432
        54444444444444444444443254444432
        53333333333333333333333253333332
        22222222222222222222222222222222
        55555552555555555555555255555555
        44444432544444222244443254444444
        44442432544422555522443254244444
        44444432544253uuuu35243254444444
        4444443254253uvuuuu3523254444444
        4444443254253uuuuuu3523254444444
        44444432544253uuuu35243254444444
        44444432544422333322443254444444
        44442432544444222244443254244444
        33333332533333333333333253333333
        22222222222222222222222222222222
        55555555555555525555555555555552
        54444444444444325424242444444432
        54444444444444325424242444444432
        53333333333333325333333333333332
        22222222222222222222222222222222
        """
    ),
    cap="""
        aaaaaaaaaaaaaaaa
        eeeeeeeeeeeeeeed
        dddddddddddddddc
        cbcccccccccccbcb
        iiffiiffiiffiiff
        hffhhffhhffhhffh
        aaaaaaaaaaaaaaaa
    """,
    corner=3,
    rough=False,
    platform="""
        .fffffff ffffffffffffffff
        fjjjjjjj jjjjjjjjjjjjjjjj
        fiiiiiii iiiiiiiiiiiiiiii
        fhgfffff fffhhffffffhhfff
        .fhgf.gh .hg..gh..hg..gh.
        ..fhghg. hg....ghhg....gh
        ...fffff ffffffffffffffff
    """,
    standing="""
        .....y.. ............ .............. .......... ..........
        .....s.. ............ .............. .......... ..........
        .....r.. .pppppppppp. .............. ...uuuu... ..........
        ...ssrss ptssssssssrp .............. ..ux..vu.. ..........
        .....r.. psuuuuuuuuqp .............. .ux..o.vu. ..........
        ....srs. psuwwuvuuuqp .............. .uw.nm..u. ..........
        .....r.. psuuuuuwvuqp .pp........pp. .u.o.mn.u. ..........
        .....r.. prqqqqqqqqqp ptsppppppppsrp .u..nm..u. ..........
        ....prp. .ppsnsiswpp. psrssssssssrqp .u...l..u. ..pppppp..
        ...psrqp ..psrrrrqp.. psrppppppppqqp ptssssrrqp .ptsssrrp.
        ...psrqp ..psrrrrqp.. psrp......prqp psrrwrrqqp psqpqpqpqp

        ...pp......... .........................
        ..ptsp......y. .........................
        ..ptssp....s.. .........................
        ..ptsssp..r... .........................
        ..ptssssprr... ppppppppppppppppppppppppp
        ..pttssssp.... pxwwpwwvpwwvpwvvpwvvpvvup
        ...ptsssrrp... pwwvpwvvpwvvpvvupvvupvuup
        ...pttssrrrp.. ppppppppppppppppppppppppp
        ....pttsrrrqp. pwwvpwvvpvvupvvupvuupvuup
        .....ppssrrqqp pwvvpvvupvvupvuupvuupuuup
        ......pppqqqqp ppppppppppppppppppppppppp
        .....psrpppp.. ...........psp...........
        .....psrp..... ...........psp...........
        .....psrp..... ..........psrqp..........
        ....psrrqp.... ..........psrqp..........
        ...psp..pqp... .........psp.pqp.........
        ..ptsp..prqp.. ........ptsp.prqp........
    """,
    hanging="""
        q..........q .pppppp ..prp.
        .q........q. .prsrqp ..prp.
        ..rr....rr.. ..vxxv. .psrqp
        ....rrrr.... ...uu.. .puwup
        ............ ....... ..ppp.
    """,
    buried="""
        .000000000. ..0000.. 03333330
        0uuuuu0l0g0 .033330. 00000000
        00000000000 03011030 03333330
        0uuu0uu0000 03011030 00000000
        .000000000. .033330. 03333330
        ........... ..0000.. ........
    """,
    vista=(
        Layer(
            "Void",
            0,
            (Sky("070818 0c0e2a 141238", 0, 6), Specks("262c5c 4a5590 8f9cd1", 260)),
            overhead=(Sky("070818 070818", 0, 2), Specks("262c5c 4a5590 8f9cd1", 320)),
        ),
        Layer(
            "Nebula",
            0.04,
            (Nebula("171545 241a57 372068 4d2a78", 0.56, 120), Nebula("101f4a 13305c 18456b", 0.22, 70)),
            overhead=(Nebula("101f4a 13305c 18456b", 0.5, 120),),
        ),
        Layer(
            "Planets",
            0.09,
            (
                Disc("1f1a45 5a4080 9468a0", 0.6, 0.7, 30, belts=True, ring="544a88 3d3870 756aa6"),
                Disc("1c2c54 2c4a75 456f94", 0.14, 0.82, 10, craters=4),
            ),
        ),
        Layer(
            "Stars",
            0.16,
            (Specks("4a5590 9fb0e0 eef4ff", 60, glints=12),),
            drift=-2,
            overhead=(Specks("4a5590 9fb0e0 eef4ff", 70, glints=14),),
        ),
        Layer("Moon", 0.3, (Peaks("151a38 20274c", 0.1, (16, 42), 9, 0.7), Hills("0f132b 1d2447", 0.08, 9, 50))),
    ),
    classic={
        "pico8": [[0, 1, 13], [1, 1, 2], [2, 13, 6], [13, 7], [0, 1]],
        "sweetie16": [[0, 8, 14], [8, 8, 1], [15, 14, 13], [14, 12], [0, 15]],
        "endesga32": [[25, 24, 22], [24, 23, 27], [24, 27, 28], [22, 19], [24, 23]],
    },
    floor=Drawn(
        """
        EEEEEEEEEEEEEEEB
        EDDDDDDDDDDDDDCB
        EDBDDDDDDDDDBDCB
        EDDDDDDDDDDDDDCB
        EDDDDDDDDDDDDDCB
        EDDDDCDDDDDDDDCB
        EDDDCDDDDDDDDDCB
        EDDDDDDDDDDDDDCB
        EDDDDDDDDDDDDDCB
        EDDDDDDDDDCDDDCB
        EDDDDDDDDCDDDDCB
        EDDDDDDDDDDDDDCB
        EDBDDDDDDDDDBDCB
        EDDDDDDDDDDDDDCB
        ECCCCCCCCCCCCCCB
        BBBBBBBBBBBBBBBB
        """
    ),
    patch=Drawn(
        """
        IHHHHHHHHHHHHHHH
        H...............
        H....G..........
        H...G...........
        H..G.G..........
        H...G...........
        H...............
        H...............
        H...............
        H...............
        H...............
        H...............
        H...............
        H...............
        H...............
        H...............
        """
    ),
    patch_cover=0.5,
    roof=Bricks("LMMN", (16, 8)),
    decals="""
        AAAAAAAA g..g.. AAAAAA gg..gg..
        AEEEEEEA .g..g. AuvvuA g..gg..g
        AAAAAAAA ..g..g AAAAAA ..gg..gg
        AEEEEEEA .g..g. ...... ........
        AAAAAAAA g..g.. ...... ........
    """,
    water="#2a9cc8",
    thorns="spikes",
    patch_resembles="pit",
)
