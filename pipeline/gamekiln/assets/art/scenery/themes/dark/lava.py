"""A cavern of basalt, with volcanoes smouldering far off."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Cobbles
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Clouds, Hills, Peaks, Sky, Specks, Stalks

THEME = Theme(
    ramps=Ramps(
        ground="0d0710 21141f 382833 54404c 725d68 988288",
        cap="1a0f1a 574a5c 7d7080 a89ba3 dbcfc9",
        plank="140c14 57403f 8c6a58 c29a6e f0cf98",
        plant="1f1014 452020 703428 9c5234 c47f4a",
        stone="120b1c 2e2245 4a3a69 70599a a892cc",
        accent="1a0a10 2e0e14 5c1818 a8381a f08a2c",
        floor="1c1018 2e1d25 3d2930 473137 574044",
        patch="4a2020 7a2c1a 331c22 3d2428 4d2e2e",
        roof="0d0710 483c4f 655869 827586 b5a8ad",
    ),
    ground=Cobbles("x345", (8, 12), 1.2, seed=3),
    cap="""
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        eeeeeeedaeeeeeeeeeedaeeeeedaeeee
        ddddcddcaeddddcddddcaedddccaeddd
        ccdccccbadccdccccccbadcccbbadccc
        bccbbbbaabcccbbbccbaabbbbaaabccb
        abbaaaayxabbbaaabbaxyaaaayx.abba
        .aa......aaaa...aa...........aa.
    """,
    corner=3,
    rough=True,
    platform="""
        .fffffff ffffffffffffffff
        fjjjjjjj jjjjjjjjjjjjjjjj
        fiejiiii iiiiiiejiiiiiiej
        fhhhhhhh hfhhhfhhhfhhhfhh
        ffgffffg fgfffgfffgfffgff
        .fhf.fgf g.g.g.g.g.g.g.g.
        ..fhfgf. ffffffffffffffff
        ...fff.. ................
    """,
    standing="""
        ....pppp..... ......... ............. ............. ........
        ...pttssp.... ......... ............. ............. ........
        ...psrrqp.... .m....m.. ............. ............. ........
        ...psrrqpppp. .lm..ml.. ............. ............. ........
        ppppsrrqptssp ..lm.m..m ....0000..... ............. ........
        ptspsrqqpsrqp m..lml.ml ..00554400... ............. ........
        psrpsrrqpsrqp .mm.mlml. .0554x44330.. ...aaaa...... ........
        psrpsrrqpsrqp ...mmlk.. .054x433330.. ..adddca..... ..n...m.
        psqpsqrqpsqqp ....mlk.. 0544yx33x3300 .adccccba.aa. m.m..m..
        psrpsrrqpsrqp ....mlk.. 04433x3332054 .accbbbbaadca .ml.ml.m
        prqprqqqprqqp ...mllkk. 0333332222033 .abbbbbbaabba ..llkll.

        ..aaaaaa..aa. ...............
        .aeedddcaadca ....m..........
        .addcccccccba ....lm....m....
        .abbbbbbbbbba .m...m...ml....
        ..aadcdcbbaa. .lm..ml.ml...m.
        ...adcdcbba.. ..lm.mlml...ml.
        ...adcdcbba.. ...lmmml..mml..
        ...adcxcbba.. ....lmmlmmll...
        ...adxyxbba.. .....nmlll.....
        ...adcxcbba.. .....nml.......
        ...adcdcbba.. ....nmlk.......
        ...adcdabba.. ....nmlk.......
        ...adcaacba.. ....nmllk......
        ...adcdcbba.. .....nmlk......
        ...adcdcbba.. .....nmlk......
        ..aadcdcbbaa. .....nmlk......
        .aeedddcccbba ....nmmllk.....
        .adccccbbbbba ..nnmlk.llkk...
    """,
    hanging="""
        .gh. 0344330 .l...l
        g..h .04330. .l...m
        .gh. ..000.. ..m..l
        .h.. ....... ..l...
        .gh. ....... ..l...
        g..h ....... ......
        .gh. ....... ......
    """,
    buried="""
        w....... ...000.. ......w ..3333.
        .wx..... ..0qqp0. ..w..wx .344443
        ..xyx..w .0qrqpp0 ...xxx. .303403
        ....xyx. .0pqppp0 ...yx.. .344443
        .....x.. ..00000. ..xw... ..3.3.3
        .....ww. ........ .w..... .......
    """,
    vista=(
        Layer("Sky", 0, (Sky("2a0d1e 451324 6a1c24 942f1c", 0.28),), overhead=(Sky("1c0918 451324", 0, 6),)),
        Layer(
            "Smoke",
            0.04,
            (Clouds("331022 5a2028", 6, (0.58, 0.85), (90, 18)),),
            drift=-4,
            overhead=(Clouds("331022 5a2028", 9, (0.2, 0.9), (90, 18)),),
        ),
        Layer("Volcanoes", 0.1, (Peaks("3d1420 521c26", 0.28, (75, 125), 2, 0.8, "8a2a1a c24e1c", crater=True),)),
        Layer("Crags", 0.22, (Peaks("2e1120 3d1724", 0.18, (25, 62), 11, 1.9),)),
        Layer(
            "Embers",
            0.3,
            (Specks("7a2a1c b04a20 e07a2c", 60),),
            drift=7,
            overhead=(Specks("7a2a1c b04a20 e07a2c", 60),),
        ),
        Layer(
            "Cavern",
            0.45,
            (
                Stalks("1c0c18 2c1220", 2, (16, 24), sway=6),
                Hills("1c0c18 3a1620", 0.93, 17, 17, hanging=True),
                Hills("1c0c18 3a1620", 0.1, 16, 34, terraces=2),
            ),
            overhead=(Hills("1c0c18 3a1620", 0.12, 16, 34, terraces=2),),
        ),
    ),
    classic={
        "pico8": [[0, 2], [0, 1], [0, 1, 8, 9], [0, 1], [8, 9], [0, 0, 2]],
        "sweetie16": [[0, 1, 2], [0, 1], [0, 15, 2, 3], [0, 15], [2, 3], [0, 0, 1]],
        "endesga32": [[25, 6, 5, 7], [25, 6], [6, 5, 0, 9], [25, 6], [0, 9], [25, 25, 6]],
    },
    floor=Cobbles("BCCD", (16, 11), 1.4, seed=5),
    patch=Cobbles("GHIJ", (8, 6), 1.3),
    patch_cover=0.33,
    roof=Cobbles("LMNN", (8, 8), 1.4, seed=8),
    decals="""
        w....... ......... .b....b ..A.... .......
        .ww..... ..443.... ..bbbb4 ..AA... ..rq...
        ..wxw..w .45433... .4AAAA4 ...A..A .rqqp.q
        ....wxw. .43333.43 .A....A ...AAA. .AAAA.A
        .....w.. .AAAAA.AA ....... ....A.. .......
    """,
    water="#3a86b4",
    thorns="spikes",
    patch_resembles="lava",
)
