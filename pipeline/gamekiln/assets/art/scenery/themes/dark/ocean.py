"""A reef on the sea bed, with kelp and a wreck in the shafts of light."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Cobbles, Strata, Strewn
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Billows, Hills, Nebula, Rays, Sky, Specks, Stalks

_WRECKS = """
    ..................0............. ..........................
    ..................0............. ..........................
    ............0000000000000....... ..........................
    .............10000000.00........ ..........................
    ......0......100.0000..0........ ..........................
    ......0......10...00............ .1000000000000000.........
    ...0000000....0...0............. ..10000000000000..........
    ....1000.0........0............. ...100.....100............
    ....10.0..........0........00000 ...100.....100............
    ......0...........0.......100000 ...100.....100......10....
    0.....0...........0.......101010 ...100.....100......100...
    .000..0...........0......1000000 ...100.....100......100...
    ...11111111111..111111111000000. ...100.....100......100...
    ....0000000000..000000000000000. ...100.....100......100...
    .....00100100000.0010010010000.. ...100.....100......100...
    ......000000000000000000000000.. ..10000...10000....10000..
    ........000000000000000000000... 00000000000000000000000000
"""

THEME = Theme(
    ramps=Ramps(
        ground="0a1228 14213f 223659 35547a 4a7596 6fa0b5",
        cap="4a3a4f a38468 d1b585 ecd9a6 fff6d6",
        plank="141a2e 4f4648 85705c bba078 ead9a6",
        plant="0c3038 145a4f 228562 48b273 92dc8c",
        stone="1f2247 4a4580 7468ad a595d1 d9cdf0",
        accent="571f4f 993a68 d65c7c f58f8f ffd0b8",
        floor="0d2742 153a56 1a4562 1f4e6b 2a607a",
        patch="14404f 144a52 185557 1f635c 2c7a66",
        roof="0c1030 443f7a 62589c 8374b8 b8a8e0",
    ),
    ground=Cobbles("2345", (11, 8), 0.92, seed=6),
    cap="""
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee
        dddcddddddeddddddxddddcdddddeddd
        cddddddcddddddcddddddddddcdddddd
        bccddccbbccddddccbbcddccbbccddcc
        abbccbbaabbccccbbaabccbbaabbccbb
        .aabbaa..aabbbbaa..abbaa..aabbaa
    """,
    corner=4,
    rough=True,
    platform="""
        ..ffffff ffffffffffffffff
        ffjjjjjj jjjjjnojjjjfjjjj
        .fiitiii iiihinmniiifitii
        fhhhhhhh hhhhhhmhhghfhhhh
        .fffffff fffffflfffffffff
        ...lm... ......m......l..
        ....l... ......l.........
    """,
    standing="""
        .....y....... ............ ...o.... ............ ........... ........
        .y...x...y... ............ ...n...o ............ ........... ........
        .xw..xw..x... ...ppp...... ..nm...n ............ ........... ........
        ..w.ywv.xw... ..ptpsp..... ..m...nm ............ ........... ........
        y.xw.wv.wv..y ..pssrp.ppp. o.mn..m. ............ ........... ........
        xw.wwwvwv..xw ..psrqpptpsp n..m..mn ...pppppp... ........... ........
        .ww.vwwv..wv. ppppsrqpssrp mn.ml..m .pptststspp. ........... ....o...
        ..vww.wvwwv.. ptpssrqpsrqp .m..l.lm ptsrsrsrsrqp ...2222.... .o..n...
        ....vwwvv.... pssrprqpsrqp .lm.l.l. psrsrsrsrqqp ..245542.22 .n..n..o
        .....wvu..... psrqprqpsrqp ..l.ll.l prsrqrqrqqqp .2454433245 ..n.m.n.
        ....uwvuu.... prqqpqqprqqp ..lklkl. .pqqqqqqqqp. .2443333233 ..mlmlm.

        .....o...... ..................
        .....no..... ..................
        ....nm...... ..................
        .oo.m....... ..................
        ..nnm..o.... .......y...y......
        ....mnn..... ...y..xw..xw..y...
        ....lm...... ...xw.xw.xw..xw...
        .....m....o. y...wwxwvww.xw...y
        ..oo.m....n. xw..vwwwwwvxwv..xw
        ...nnm...nm. .ww..vwwvwwwv..xw.
        .....lmo.m.. .vwwx.wwv.wv.xwwv.
        .....mnn.m.o ..vvwwwwv.wwwwvv..
        ....lm...mn. ....vvwwwwwwvv....
        .oo.m..o.l.. .y....vwwwvv....y.
        ..nnm...nm.. .xww...wwvu...xwv.
        ....lmn..l.. ..vwwwwwwvuwwwvu..
        ....lm...l.. ....vvvwwvuvvu....
        .....l..l... .......wvvu.......
        .....lk.l... ......uwvvuu......
    """,
    hanging="""
        ..lm...l. .vwv..v ..l.
        ..m....lm ..w...w ..mn
        .nm....m. ..x...x .nm.
        ..mn..nm. ..w.... ..m.
        ..m....n. ...x... ..mn
        ...m..... ....... ...m
        ...n..... ....... ...o
    """,
    buried="""
        ...4444.. ...4.4.4..... ..4.4.4. ...000..
        .44311344 4..4.4.4..44. .4343434 ..0qqp0.
        43114411. .4444444444.4 .4343434 .0qrqpp0
        4314134.. 4..4.4.4..444 ..43434. .0pqppp0
        .431134.. ...3.3.3..... ...333.. ..00000.
        ..3333... ............. ........ ........
    """,
    vista=(
        Layer("Water", 0, (Sky("14507a 104670 0e3c66 0c3056", 0.1),), overhead=(Sky("104670 14507a", 0, 4),)),
        Layer(
            "Light",
            0.05,
            (Rays("1a5a82", 7, 0.25),),
            drift=2,
            overhead=(Nebula("1a5a82", 0.65, 70, (90, 8)), Hills("1a5a82 1a5a82", 0.1, 14, 50)),
        ),
        Layer("Wreck", 0.12, (Hills("0c3056 174a70", 0.42, 30, 80, terraces=2, figures=_WRECKS, count=3),)),
        Layer(
            "Reef",
            0.24,
            (
                Stalks("0f4c64 165a70", 12, (12, 16), (0.35, 0.7), 5, leafy=True),
                Billows("12284f 1d315c 2b3a6b", 0.2, 12),
            ),
        ),
        Layer("Motes", 0.32, (Specks("2a6f94 4f9cb8", 70),), drift=-5, overhead=(Specks("2a6f94 4f9cb8", 140),)),
        Layer(
            "Kelp",
            0.45,
            (Stalks("0a3340 0f4a4c", 7, (16, 22), (0.3, 0.75), 6, leafy=True), Hills("091c38 102c4a", 0.09, 12, 45)),
        ),
    ),
    classic={
        "pico8": [[1], [13], [0, 1], [0, 1, 3], [12], [0, 0, 3]],
        "sweetie16": [[8, 9], [9], [15, 14], [0, 7, 7], [10], [0, 15, 7]],
        "endesga32": [[16], [22], [24, 23], [24, 15, 14], [17], [25, 15, 14]],
    },
    floor=Strata("CCCCDEBCCCCCCDBC", 7),
    patch=Strewn(
        "H",
        """
        .J ..J I..
        .I J.I ...
        I. I.G ..G
        """,
        7,
    ),
    patch_cover=0.33,
    roof=Cobbles("LMNO", (6, 6), 0.95, seed=3),
    decals="""
        v...v... ..rrr. ...m... ......... .EE... ..q.q.
        .v.uv..v .rqrqr m..m..m ..443.... E..E.. .qr.rq
        .uvu.vu. .rqrqr .m.l.m. .44333... E..E.. ..qqq.
        ..uuuu.. ..qqq. .l.l.l. .33333.43 .EE..E ...q..
        ..AAAA.. ..AAA. .AAAAA. .AAAAA.AA ...... ..AAA.
    """,
    water="#2f9fc4",
)
