"""Plays a deckbuilder in a browser as a person does. The page's state says where each thing is on the screen."""

from tests.presentation.test_in_browser import Thumbs


class Table:
    def __init__(self, game):
        self.game, self.page = game, game.page
        self.thumbs = Thumbs(game)

    def settled(self, condition="true"):
        """The run, once all that was done has been shown. The condition is JavaScript over it, as `c`."""
        self.game.frames(3)
        return self.game.wait(f"(c => !c.view.busy && ({condition}))(s.cards)")["cards"]

    def place(self, spot):
        """Of the first spot whose id starts so, or of a share of the canvas."""
        if isinstance(spot, str):
            places = self.game.state()["cards"]["view"]["places"]
            spot = next(at for name, at in places.items() if name.startswith(spot))
        box = self.game.canvas_box()
        return box["x"] + spot[0] * box["width"], box["y"] + spot[1] * box["height"]

    def card(self, name):
        """The id of the spot of a card in hand."""
        run = self.game.state()["cards"]
        places = run["view"]["places"]
        spots = sorted((each for each in places if each.startswith("card:")), key=places.get)
        return spots[[each["name"] for each in run["hand"]].index(name)]

    def point(self, spot):
        self.page.mouse.move(*self.place(spot))
        self.game.frames(3)

    def click(self, spot, button="left"):
        self.page.mouse.click(*self.place(spot), button=button)
        return self.settled()

    def drag(self, spot, to):
        self.point(spot)
        self.page.mouse.down()
        self.game.frames(3)
        self.page.mouse.move(*self.place(to), steps=3)
        self.page.mouse.up()
        return self.settled()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.settled()

    def tap(self, spot):
        self.thumbs.tap(self._touched(spot))
        return self.settled()

    def swipe(self, spot, to):
        start, end = self._touched(spot), self._touched(to)
        self.thumbs.send("Start", start)
        self.thumbs.send("Move", end)
        self.thumbs.send("End")
        return self.settled()

    def _touched(self, spot):
        x, y = self.place(spot)
        return x, y - self.thumbs.top
