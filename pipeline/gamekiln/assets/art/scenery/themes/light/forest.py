"""A sunlit wood: turf over cobbled earth, under a canopy."""

from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Cobbles, Strewn
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.scenery.vista import Billows, Clouds, Peaks, Pines, Sky, Stalks

THEME = Theme(
    ramps=Ramps(
        ground="24161f 38232b 54332f 754a36 96633f b5834f",
        cap="173b33 27693d 3f9440 6fc048 b4e564",
        plank="2e1a1f 5e3829 8f5a33 bf8746 e6b96c",
        plant="1b4338 2a6645 3f8a4b 64ad52 9bd068",
        stone="343a4e 59657a 7f8e9c a8b5b8 d9dfd2",
        accent="6b3a5c a85c86 d98fb0 f3c9d6 fff8ea",
        floor="478550 63a552 72b357 81bf5d a0d26f",
        patch="8f9a52 b39562 c4a76e d0b67c e2cd98",
        roof="102b2b 1c4a3a 276343 357f48 5aa552",
    ),
    ground=Cobbles("2345", (8, 7)),
    cap="""
        aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
        eeeedeeeeeedeeeeeeeedeeeeedeeeee
        dedddddeeddddeddedddddeedddddedd
        ddcdddddddcdddddddcddddddcdddddc
        cdccdcbcdcccddcbcdccddcbcccddcbc
        bccbccabccbbcdcabcbbcdcabcbbccab
        abbabb.abbaabcb.abaabcb.abaabb.a
        .aa.aa..aa..aba..a..aba..a..aa..
    """,
    corner=4,
    rough=True,
    platform="""
        .fffffff ffffffffffffffff
        fjjjjijj jjjjijjfjjijjjjj
        fjiiiiii iiiiiihfiiiiihii
        fihhhhhh hhihhhgfhhhhhhhh
        fggjgggg gggggggfgggggggg
        .ffhifff ffffffffffffffff
        ..fgh... ......lm........
        ...ff... .......l........
    """,
    standing="""
        .......... ........... ............. .............. ................ ..............
        .......... ........... ............. .............. .....kkkkk...... ..............
        .......... ..y........ ............. .............. ...kknoonnkk.... ......n.......
        .......... .yxy....... ............. .............. ..knoonnnnmmk... ..n...nm...n..
        .......... ..y.....x.. ............. ....ppppp..... .kknnnnmnmmmkkk. ...n..m...nm..
        ....o..... ..m....xwx. ............. ..ppnonssqp... knonmnmmmmknonmk n..nm.m..nm..n
        .o..n...o. ..m.n...x.. ............. .pnnmssssrrp.. knnmmmmmlknnnmmk .nn.m.m.nm.nm.
        .n..n..n.. n.mn....m.. .....o....o.. .pmssssrrrqpp. kmmmmlmllkmmmllk ..mm.mlml.mm..
        ..n.m.nm.. .mm...m.m.n .o...n.o..n.. pssrsrrrrqpsrp klmlllllllllllkk ...ml.llllm...
        ..mmlml... ..l....mlm. ..n.nm.n.nm.n prrrrrqqqqprqp .kklllkkkllkkkk. ....llkkl.....

        ...........kkkkkk............. ............................
        .........kknooonnkk........... ............................
        ........knoooonnnnmk.......... ............................
        .....kkkkoonnnnnnmmmkkk....... ............................
        ...kknoonknnnnmnnmmknonkk..... ............................
        ..knoooonnnnmnmmmmknoonnmk.... ............................
        ..koonnnnnmmmmmmmmnnnnnmmmk... ............................
        .knnnnnmnmmmlmmlmmnnmnmmmmk... ............................
        .knmnmmmmmmllllllmmmmmmmmlkk.. ............................
        kknmmmmmlmlknnnmllmmmlmmllknk. ............................
        knkmmlmllllnoonnmllllllllknnmk ............................
        knnlllllllnonnnmmmllllknnnnmmk ............................
        kmnnmmllllnnnmnmmmlllknonnmmlk ............................
        kmmmmmmlllmmmmmmmllllnnnmmmllk ............................
        .kmmlmlllllmmlmlllllmmmmmlllk. ............................
        .kllllllkllllllllkllmmlmllllk. ............................
        ..kkllkkfkklllkkkfkklllllkkk.. ............................
        ....kk.fhgfkkkffgf..kkkkk..... ............................
        ........fhgfhgfgf............. ............................
        .........fhhhggf.............. ............................
        ..........fihggf.............. ..ff..........ff..........ff
        ..........fihggf.............. .fjif........fjif........fjf
        ..........fihfgf.............. .fihffffffffffihfffffffffihf
        ..........fhhggf.............. .fihgiiiiiiiigihgiiiiiiigihf
        ..........fihggf.............. .fihghhhhghhhgihghhhhhhhgihf
        ..........fihggf.............. .fihffffffffffihfffnffff.ihf
        .........fihhgggf............. .fihgiiiiiiiigihgiimniiigihf
        .......n.fihhgfgf..n.......... .fihfnffffffffihfffmfffffihf
        ......nmfihgfhggffnm.......... nfhgfm.n.....fhgf.nm....fhgf
    """,
    hanging="""
        ..lm....l. .1g...g1. ...l....
        ..l.....lm ..g...g.. ..ml....
        .nl.....l. ..gg..1g. ...ln...
        ..lm...ml. ...g...g. ...l....
        ..l.....l. ...g..... .nml....
        ...l...... ..g...... ...l....
        ...ln..... ......... ....lm..
        ..ml...... ......... ....l...
        ...l...... ......... ...nl...
        ...m...... ......... ....m...
    """,
    buried="""
        ...0000... ............ .........0. ..0000..
        .00qqqq0.. .44......44. 3........30 .033330.
        0qrrqqqp0. 4433444443.4 .33....33.. 03311330
        0qqqqqppp0 .4300000033. ..03333.... 03133130
        0pqqppppp0 330......033 ....0.33... 03113130
        .00ppppp0. .0........0. ......0.33. .033310.
        ...00000.. ............ ........0.. ..0000..
    """,
    vista=(
        Layer("Sky", 0, (Sky("62b4e8 8fd3ee cdeee6 f1f7d4", 0.35),), overhead=(Sky("529fe4 62b4e8", 0, 5),)),
        Layer(
            "Clouds",
            0.04,
            (Clouds("cbe8f2 f6fcfa", 5, (0.62, 0.9)),),
            drift=-4,
            overhead=(Clouds("cbe8f2 f6fcfa", 7, (0.25, 0.9)),),
        ),
        Layer("Mountains", 0.1, (Peaks("94c3d6 aed8dc", 0.36, (50, 95), 5, snow="c8e3ea eef8f0"),)),
        Layer("Pines", 0.2, (Pines("7fbfb2 93ccb6", 0.34, (20, 38), 64),)),
        Layer("Wood", 0.36, (Billows("63a897 70b59a 84c39d", 0.25, 15),)),
        Layer(
            "Canopy",
            0.55,
            (
                Stalks("4f8a80 64a08a", 4, (11, 19)),
                Billows("3f7f6e 4f9473 68aa78", 0.96, 17, 14, hanging=True),
                Billows("488a76 55987a 68aa7e", 0.12, 12, 9),
            ),
            overhead=(Billows("3f7f6e 4f9473 68aa78", 0.14, 17, 14), Billows("3f7f6e 4f9473 68aa78", 0.05, 17, 5)),
        ),
    ),
    classic={
        "pico8": [[12], [6, 7], [13, 6, 7], [13, 6], [3], [1, 3, 3]],
        "sweetie16": [[10, 11], [11, 12], [13, 13, 12], [14, 13], [7, 6, 6], [7, 7, 6]],
        "endesga32": [[17, 18], [20, 19], [21, 20, 19], [22, 21], [13, 13, 12], [14, 13, 13]],
    },
    floor=Strewn(
        "C",
        """
        D...D ..... .D. ....
        .B.B. D.D.. .B. DD..
        ..... B.B.B ... ..DD
        """,
    ),
    patch=Strewn(
        "H",
        """
        II. G.. JI
        GG. ... GG
        """,
        9,
    ),
    roof=Cobbles("LMNO", (7, 6), seed=4),
    decals="""
        .y...... ......... ..E...E.. ......... .x....... ...........
        yxy..... ..sss.... E.D..ED.. ..DD.DD.. xwx...x.. ..E...E....
        .y...y.. .stssr... .DD.ED..E ..DEBED.. .x...xwx. E.D.E.D..E.
        .B..yxy. .srrrr.sr .BD.DB.DD ...BBB... .B....x.. D.B.D.B.ED.
        .....y.. .BAAAB.AA ..BBBB.BB ..DEBED.. ......B.. B...B...BB.
        .....B.. ......... ......... ..BB.BB.. ......... ...........
    """,
    bushes=True,
)
