"""A seeded random walk over the studio's edits, prompts and undos, which checks the history after each step."""

import random
from collections import Counter

from tests.studio.moves import MOVES
from tests.support.studio import sources


def errors_in(answer):
    return [each["message"] for each in answer["problems"] if each["severity"] == "error"]


class Walk:
    def __init__(self, studio, name, seed):
        self.studio, self.name, self.random = studio, name, random.Random(seed)
        self.folder = studio.folder / "games" / name
        self.log, self.stored = [], Counter()
        self.must_build()
        self.states, self.at = [sources(self.folder)], 0

    def view(self, name):
        return self.studio.get(f"/api/games/{self.name}/{name}")

    def pick(self, choices):
        return self.random.choice(list(choices) or [None])

    def level(self):
        return self.view(f"map?level={self.pick(self.view('map')['levels'])}")

    def must_build(self):
        self.view("history")  # A view waits for the build.
        game = next(each for each in self.studio.get("/api/workspace")["games"] if each["name"] == self.name)
        assert game["status"] != "broken" and not errors_in(game), self.told(errors_in(game))

    def told(self, what):
        return "\n".join(map(str, [*self.log, what]))

    def step(self):
        chance = self.random.random()
        if chance < 0.2 and self.at > 0:
            self.travel("undo")
        elif chance < 0.5 and self.at < len(self.states) - 1:
            self.travel("redo")
        else:
            self.edit(self.pick(MOVES))

    def edit(self, chosen):
        if not (made := chosen(self)):
            return
        route, view, body = made
        seen = {"seen": self.view(view)["versions"]} if view else {}
        answer = self.studio.post(f"/api/games/{self.name}/{route}", {**body, **seen, "confirmed": True})
        self.log.append(f"{route} {str(body)[:200]}: {'stored' if answer.status == 200 else errors_in(answer.value)}")
        assert answer.status in (200, 422), self.told("neither stored nor explained")
        self.stored[chosen.__name__] += answer.status == 200
        self.after_edit(may_have_changed=answer.status == 200)

    def after_edit(self, may_have_changed=True):
        self.must_build()
        if (now := sources(self.folder)) != self.states[self.at]:
            assert may_have_changed, self.told("a refused edit changed a file")
            self.at += 1
            self.states[self.at :] = [now]
        assert len(self.view("history")["done"]) == self.at, self.told("an edit is not one step")

    def travel(self, way):
        answer = self.studio.post(f"/api/games/{self.name}/{way}", {})
        assert answer.status == 200 and not answer.value["obstacles"], self.told(answer.value)
        self.after_travel(way)

    def after_travel(self, way):
        self.log.append(way)
        self.at += 1 if way == "redo" else -1
        self.must_build()
        now, then = sources(self.folder), self.states[self.at]
        others = [name for name in now | then if now.get(name) != then.get(name)]
        assert not others, self.told(others)

    def undo_everything(self):
        while self.at:
            self.travel("undo")
        assert sources(self.folder) == self.states[0] and self.view("history")["done"] == []
