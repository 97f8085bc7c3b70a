"""Every message that Gamekiln can give, as the page words it."""

import ast
import re
from pathlib import Path

import gamekiln
from tests.support.browser import browser  # noqa: F401

PACKAGE = Path(gamekiln.__file__).parent
# These only ever print to a terminal.
NOT_FOR_THE_PAGE = ("cli/", "tasks/reporter.py", "tasks/ci.py", "tasks/loader.py", "tasks/changed.py", "web/serve.py")
COMMAND = re.compile(r"(?<![\w-])--[a-z]{2}|\bdoit\b|\bgamekiln [a-z]|\bpip install")
JSON = re.compile(r'"[^" ]+": |[{\[]"|\{\}|\{\.\.\.\}')
PYTHON = re.compile(r"FILES = |Sprite\(")


def sentences(path):
    """Each piece of text with words in it, but for docstrings and patterns. X stands for what is filled in."""
    tree, passed = ast.parse(path.read_text(encoding="utf-8")), set()
    for node in ast.walk(tree):
        is_pattern = isinstance(node, ast.Call) and ast.unparse(node.func).startswith("re.")
        if is_pattern or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            passed |= set(ast.walk(node))
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(node, ast.JoinedStr):
            text = "".join(each.value if isinstance(each, ast.Constant) else "X" for each in node.values)
            passed |= set(node.values)
        if node not in passed and isinstance(text, str) and "\n" not in text and re.search(r"\w+ \S+ \S", text):
            yield text


def reworded(page, studio, problems):
    page.goto(studio.url + "studio/icon.svg")
    script = "async all => all.map((await import('/studio/core/plain.js')).inPlainWords)"
    return page.evaluate(script, problems)


def test_no_message_reaches_the_page_with_a_flag_a_command_or_json(page, studio):
    paths = [x for x in PACKAGE.rglob("*.py") if not x.relative_to(PACKAGE).as_posix().startswith(NOT_FOR_THE_PAGE)]
    texts = sorted({text for path in paths for text in sentences(path)})
    shown = [each["hint"] for each in reworded(page, studio, [{"message": "", "hint": text} for text in texts])]
    assert sum(bool(COMMAND.search(text)) for text in texts) > 40 < sum(bool(JSON.search(text)) for text in texts)
    assert [text for text in shown if COMMAND.search(text) or (JSON.search(text) and not PYTHON.search(text))] == []
    changed = [text for text, words in zip(texts, shown, strict=True) if text != words]
    needs_words = r'doit|gamekiln|GAMEKILN_LLM|--|"|\{|`|^or |its frames touch|build/check'
    assert [text for text in changed if not re.search(needs_words, text)] == []

    wanted = {
        'add "Hitbox": {}': "add Hitbox",
        'make it "body": "area", or give the Hitbox "size_scale": 1.5': (
            "make it body = “area”, or give the Hitbox size_scale = 1.5"
        ),
        "mend that first; `doit playtest --runs 20` may show it again": (
            "mend that first; a playtest with more runs may show it again"
        ),
        "look for an endless loop; on a slow machine, try `doit playtest --timeout 120`": "look for an endless loop",
        'give it "PlayerInput": {"player": 2}': "give it PlayerInput with player = 2",
        "'--doit' cannot name games/doit": "'--doit' cannot name games/doit",
        "did you mean 'Coin'? It is at levels[0].map[2]": "did you mean 'Coin'? It is at levels[0].map[2]",
    }
    answers = reworded(page, studio, [{"message": text} for text in wanted])
    assert [each["message"] for each in answers] == list(wanted.values())


def test_the_pages_own_words_name_no_flag_or_command():
    scripts = [path for path in (PACKAGE / "studio/page").rglob("*.js") if path.name != "plain.js"]
    code = "\n".join(re.sub(r"(?m)^\s*//.*", "", path.read_text(encoding="utf-8")) for path in scripts)
    texts = [text for pair in re.findall(r'"([^"\n]*)"|`([^`\n]*)`', code) for text in pair if " " in text]
    assert len(texts) > 200
    assert [text for text in texts if COMMAND.search(re.sub(r"var\(--", "", text)) or "GAMEKILN_" in text] == []
