"""Iced cake and wafers, under spun-sugar clouds."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Drawn, Strata, Strewn
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Billows, Clouds, Disc, Hills, Peaks, Sky, Specks

_SWEETS = """
    ....00000.... .......... ............
    ..002222200.. .......... ............
    .02200000220. .......... ............
    .02002220020. ...00000.. ............
    0220220022020 ..0220220. ............
    0200200202020 .022000020 ............
    0200220002020 .000...000 ............
    .02002222020. .020...020 ............
    .02200000020. .000...220 ............
    ..002222200.. .......000 ............
    ....00000.... .......020 ............
    ......2...... .......220 ....0000....
    ......2...... .......000 ..00220000..
    ......2...... .......020 .0022000000.
    ......2...... .......220 .0020000000.
    ......2...... .......000 000000000000
    ......2...... .......020 000000000000
    ......2...... .......220 000000000000
    ......2...... .......000 000000000000
"""

THEME = Theme(
    ramps=Ramps(
        ground="2e1428 47202f 66332f 8c4f3a b0704a e8c08a",
        cap="7a2458 d1508c f582b0 ffb0cf fff0f5",
        plank="57282c a8643c d9984f f2c470 fff0b8",
        plant="1f5560 359488 5cc9a7 9aebc6 e0fff0",
        stone="6b4a8c b89cd1 e0cdee f7eefa ffffff",
        accent="4a2f8c 7a5cd1 a98cf2 f7d060 6fd0f2",
        floor="d9a8a8 f2d0bd f9e0cb fcebd8 fff6ea",
        patch="8fcfbc a6e0c8 b8ecd4 cdf5e0 f7c0d8",
        roof="57183f c9487f ee74a6 f995bd ffd6e6",
    ),
    ground=Strata("44444443332555542444444333255553", 3),
    cap="""
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        eeeeeeddeeeeeeeeeeddeeeeeeeeddee
        dddddddddddyyddddddddddddddddddd
        ddxxddddddddddddddddwddddddmmddd
        cdddddccdddddddcccdddwddccdddddc
        bcdddcbbccddeccbbbccdddcbbcddccb
        abccbbaabcddecbaaabbccbbaabcdcba
        .abbaa..abcdcba...aabbaa.abcdcba
        ..aa.....abcba......aa....abcba.
        ..........aaa..............aaa..
    """,
    corner=4,
    rough=False,
    platform="""
        ..ffffff ffffffffffffffff
        .fjjjjjj jjjjjjjjjjjjjjjj
        fjihiihi ihiihiihiihiihii
        fddddddd ddeedddddddeeddd
        fihhghhg hhghhghhghhghhgh
        .fgggggg gggggggggggggggg
        ..ffffff ffffffffffffffff
    """,
    standing="""
        ...aaaaa.. .............. ............ ........
        ..attccta. .............. ............ ........
        .acctaatca .............. ............ ........
        .atca.acta .............. ............ ........
        .acta.atca .............. ............ ........
        ..aa..acta .............. .....o...... ........
        ......atca .......pppppp. .o...n...o.. ........
        ......acta ..ppppptsttsrp .nn..nm.nn.. ........
        ......atca .ptstspsssssrp ..nm.mm.m..o ..t....y
        ......acta ptssssrpsrsrqp o..mmlml..nm x.s..d.s
        ......atca psrsrrqprrrqqp .nm.mll.mm.. s.s..s.s
        ......acta prrrrqqpqqqqqp ...lllkll... r.r..r.r

        .......aaaaaa....... .....uuuuu.....
        .....aaeeddddaa..... ...uuttwwwuu...
        ....aeeeddddddca.... ..uttwwwtttwu..
        ..aaaeddddddddcaaa.. .utwwwttwwwttu.
        .aeedadddddddcaedca. .utwwtwwwwwwtu.
        aeeddddddcdddddddcca utwwtwwtttwwvsu
        aeddddddccddddddcdca utwwtwtwwwtwvsu
        addddcdddddddcddccba utwwtwtwtwtvvsu
        acdddccdddddccdcccba uwtwwtwwtwtvvsu
        .accccccccccccccbba. .utwwwttwvsvsu.
        ..abbccbbbcccbbbba.. .uwtwwwvvsvvvu.
        ...aaabbaabbbaaaa... ..uwssssvvvvu..
        ......aaptrpa....... ...uuvvvvvuu...
        ........ptrp........ .....uuuuu.....
        ........pcbp........ ......ptp......
        ........ptrp........ ......ptp......
        ........ptrp........ ....nmptpnm....
        ........pcbp........ ....mlkmkml....
        ........ptrp........ ......ptp......
        ........ptrp........ ......psp......
        ........pcbp........ ......psp......
        ........ptrp........ ......psp......
        ........ptrp........ ......prp......
    """,
    hanging="""
        13443331 acddcca. .131...1331
        .134310. .acba... .131....11.
        ..131... .adca... ..1........
        .14431.. aedcba.. ...........
        .13331.. adccba.. ...........
        ..111... .aaaa... ...........
    """,
    buried="""
        ..aaa.. ..000. .00...... ..44.
        .abbba. .03320 0330..00. .4554
        abcbbba 032220 .00..0330 .4543
        .abbba. .0000. ......00. ..33.
    """,
    vista=(
        Layer(
            "Sky",
            0,
            (
                Sky("b4a4f2 d9b8f2 fccbe2 ffe9d6", 0.3),
                Disc("fff0d6 fff8e6 fff8e6", 0.7, 0.74, 17, halo="e8c6f0 f8d8ea"),
                Specks("ecd8fa fff4fc", 40, 0.55, glints=10),
            ),
            overhead=(Sky("9c98ee b4a4f2", 0, 5), Specks("ecd8fa fff4fc", 90, glints=20)),
        ),
        Layer(
            "Clouds",
            0.04,
            (Clouds("f7cdec fff2f8", 5, (0.58, 0.9), (60, 19)),),
            drift=-4,
            overhead=(Clouds("f7cdec fff2f8", 8, (0.05, 0.85), (60, 19)),),
        ),
        Layer("Sundaes", 0.1, (Peaks("cfb0ea e0c2f0", 0.32, (45, 85), 5, 1.1, "f2dcf5 fff6fa", jagged=0.4),)),
        Layer("Floss", 0.2, (Billows("efb4d8 f7c6e0 fddaea", 0.32, 17, 10),)),
        Layer("Mint", 0.32, (Hills("9fd6d2 c2eede e6faf0", 0.23, 16, 70, figures=_SWEETS, count=9),)),
        Layer(
            "Berry",
            0.48,
            (
                Hills("d990c0 efaed2 f7cfe2", 0.13, 13, 60, figures=_SWEETS, count=5),
                Billows("a870b8 bb80c0 cc92cc", 0.04, 9, 5),
            ),
        ),
    ),
    classic={
        "pico8": [[15, 7], [14, 7], [13, 6, 7], [14, 14, 7], [12, 6, 7], [13, 14, 14, 7]],
        "sweetie16": [[11], [12], [13, 13, 12], [3, 4, 4], [6, 5, 12], [2, 3, 4]],
        "endesga32": [[20, 2, 19], [20, 19], [21, 20, 19], [29, 30, 2], [17, 18, 19], [28, 29, 29, 2]],
    },
    floor=Drawn(
        """
        DDDDDDDDCCCCCCCC
        DEEDDDDDCCCCCCCC
        DEDDDDDDCCCCCCCC
        DDDDDDDDCCCCCCCC
        DDDDDDDDCCCCCCCC
        DDDDDDDDCCCCCCCC
        DDDDDDDDCCCCCCCB
        DDDDDDDDCCCCCCBB
        CCCCCCCCDDDDDDDD
        CCCCCCCCDEEDDDDD
        CCCCCCCCDEDDDDDD
        CCCCCCCCDDDDDDDD
        CCCCCCCCDDDDDDDD
        CCCCCCCCDDDDDDDD
        CCCCCCCBDDDDDDDD
        CCCCCCBBDDDDDDDD
        """
    ),
    patch=Strewn(
        "H",
        """
        II J. I GG
        .. .J I ..
        """,
        8,
    ),
    patch_cover=0.3,
    roof=Strewn(
        "N",
        """
        OO x. .y MM O
        .. .x y. .. O
        """,
        8,
    ),
    decals="""
        dd.... ...ddd.. ...... ..i... n.....
        ....n. .dddedd. .ii..j ...... .n..dd
        .w..n. ddeddddd ihh... ih..ii ......
        ..w... .ddddcc. ....i. ....hi ..ww..
        ....xx ...cc... ...ih. ...... ......
    """,
    water="#4fb8f0",
)
