"""Deep snow on blue ice, high among the peaks."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Cobbles, Strewn
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Clouds, Disc, Peaks, Pines, Sky, Specks

THEME = Theme(
    ramps=Ramps(
        ground="141a38 212a52 30427a 43649e 5c8cc2 92c4e6",
        cap="3a4f8a 93addc c6daf2 eef6fc ffffff",
        plank="261a2b 4f3338 7a5045 a67656 d1a274",
        plant="122a3a 1c4850 2a6a62 458f74 78b88c",
        stone="262b4a 4d567a 727f9f 9fadc4 d0dae6",
        accent="5c1f3a 9c3048 d6525a f09450 ffd98a",
        floor="a4b9e0 cbdcf2 e0ecf8 ecf4fc ffffff",
        patch="93b8e0 9fcdec aedaf2 c4e8f8 eefaff",
        roof="182044 3f5a96 5478b5 6f9cd1 e6f4ff",
    ),
    ground=Cobbles("2345", (11, 11), 1.5, seed=9),
    cap="""
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee
        eeeeddeeeeeeeeeedddeeeeeeeeddeee
        dddddddddeeddddddddddddeeddddddd
        ddddccddddddddddcccddddddddccddd
        cddcbbccddddddccbbbccddddccbbcdc
        bccbaabbccddccbbaaabbccccbbaabcb
        abba..aabbccbbaa...aabbbbaa..aba
        .aa.....aabbaa.......aaaa.....a.
    """,
    corner=4,
    rough=True,
    platform="""
        ..aaaaaa aaaaaaaaaaaaaaaa
        .aeeeeee eeeeeeeeeeeeeeee
        aeddccdd ddccddddddcccddd
        fccbjjcc cbjjjccccbjjjbcc
        fjiiiiii iiiihiifiiiiiiii
        fhhhhhhh hhhhhhhfhhghhhhh
        .fffffff ffffffffffffffff
        ..fhf... ................
    """,
    standing="""
        .............. ........... ........ ..........
        .............. ........... ........ ..........
        .............. ........... ........ ..........
        .....aa....... ........... ........ ..........
        ....aedaaa.... ........... ........ ..........
        ..aaeeedddca.. ...aaaaa... ........ ..........
        .aeeddccddcca. ..aeeeeda.. ........ ..........
        .kcdcnnmccmck. .aeddddcca. .h...h.. ..........
        knnmnmmmmlmmlk .pccsrccqp. ..h.h..h ...bbbb...
        kmmmlmmllmlllk psrsrrrqqqp ..hgh.h. .bbeeedbb.
        .kllllklllkkk. prrrrqqqqqp ...gdg.. beeddddccb

        .........aa.......... ..................
        ........aeda......... ..................
        ........aeca......... ..................
        .......aedcca........ ..................
        .......kncmlk........ ..................
        ......knnmmllk....... ..................
        ......aekmlkca....... ..................
        .....aeeddddcca...... ..................
        ....aeddcdccccba..... ..................
        ....kncnnmcmlblk..... ..................
        ...knnmnmmmmllllk.... ..................
        ....kkamlmllkakk..... ..................
        ....aeedklkddcca..... ..................
        ...aeeddddddcccba.... ......aaaaaa......
        ..aeddccddcccbcbba... ....aaeeeeedaa....
        ..kncnnmccmmcllblk... ...aeeddddddcca...
        .knnmnmmmmmmlmllllk.. ...fccjffcjjbbf...
        ..kkaemlmmllllkakk... ..afjhhjfjhhjfaa..
        ..aeeedkklkkdddccba.. .aefjhgifjhgifdca.
        .aeeddddddddddcccbba. .adcfiifffiiffccba
        aeddccnddccmcccbcbbba fjjjfffjjjfffjjjf.
        kncnnmmmcmmmlclllbllk fjhhjfjhhjffjhhjf.
        .kkkkkkkkfhgfkkkkkkk. fjhgifjhgiffjhgif.
        ........cfhgfb....... cfiifcfiiifcfiifb.
    """,
    hanging="""
        acddcca.acca .g...g. abccba
        .abcba...aa. ..g..g. .aaaa.
        ..aaa....... ..g...c ......
        ............ ..c.... ......
    """,
    buried="""
        ....4... ...000.. ...4.4.4..... ..4.
        ...43..4 ..0qqp0. 4..4.4.4..44. .4..
        ..43..43 .0qrqpp0 .4444444444.4 4..4
        .43..43. .0pqppp0 4..4.4.4..444 ..4.
        .3...3.. ..00000. ...3.3.3..... .3..
    """,
    vista=(
        Layer(
            "Sky",
            0,
            (
                Sky("7f9fe0 a8c2ee d9dcf2 fbe4e2", 0.35),
                Disc("fff4ec fffaf4 fffaf4", 0.2, 0.76, 13, halo="bfd0f2 dae0f4"),
            ),
            overhead=(Sky("7494de 7f9fe0", 0, 4),),
        ),
        Layer(
            "Clouds",
            0.03,
            (Clouds("cdd6f2 f2f2fc", 4, (0.68, 0.92), (90, 12)),),
            drift=-3,
            overhead=(Clouds("cdd6f2 f2f2fc", 6, (0.05, 0.85), (90, 12)),),
        ),
        Layer("Summits", 0.08, (Peaks("a6b4e2 bcc6ea", 0.33, (80, 130), 4, 1.05, "ccd6f2 fdf4f6"),)),
        Layer("Ridges", 0.16, (Peaks("93a8da a6bae4", 0.26, (36, 66), 7, 0.75, "bccdee e6eefa"),)),
        Layer("Pines", 0.28, (Pines("7f9bcc b4c9ea", 0.22, (20, 38), 56),)),
        Layer("Wood", 0.45, (Pines("6585b8 a6c0e4", 0.1, (40, 72), 15),)),
        Layer(
            "Snowfall",
            0.6,
            (Specks("e6eefc ffffff", 150, glints=14),),
            drift=-14,
            overhead=(Specks("e6eefc ffffff", 180, glints=16),),
        ),
    ),
    classic={
        "pico8": [[12, 7], [6, 7], [13, 6, 7], [13, 6, 7], [13, 6], [13, 6], [7]],
        "sweetie16": [[10, 11, 12], [11, 12], [13, 13, 12], [14, 13, 12], [14, 13], [14, 13], [12]],
        "endesga32": [[20, 19], [19], [21, 21, 19], [22, 21, 19], [22, 20], [23, 21], [19]],
    },
    floor=Strewn(
        "D",
        """
        ..EEE.. E .... CC.
        CCCBBCC . .CC. ...
        ....... . CBBC ..E
        """,
    ),
    patch=Strewn(
        "H",
        """
        ...J ..I G...
        ..I. .I. .GG.
        .I.I I.. ...G
        I.I. ... ....
        """,
    ),
    roof=Cobbles("LMNO", (11, 8), 1.4, seed=2),
    decals="""
        BB... ..eee.... .h..h. ....... .n.n.
        BB... ..eddc... ..hh.h ..EEE.. n.m.m
        ...BB .srrcq... ...gg. .EDDCC. .mlm.
        ...BB .rqqqq.rq ..BBBB CCCBBBB .BBBB
        BB... .AAAAA.AA ...... ....... .....
        BB... ......... ...... ....... .....
    """,
    water="#3474cc",
    patch_resembles="ice",
)
