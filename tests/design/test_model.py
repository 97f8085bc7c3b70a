"""Designing and tweaking against a server on loopback that plays each fault."""

import json
import socket
from types import SimpleNamespace

import jsonschema
import pytest

from gamekiln.design.tweaks.history import undo
from gamekiln.design.tweaks.tweak import creative_pass, tweak
from gamekiln.system.errors import GamekilnError
from tests.design.folders import brief_in, designed, edit_brief, game_in, sources_in
from tests.support.https import serve_https

ANSWER = {"title": "Der Ritter", "genre": "platformer", "palette": "snow", "player": {"character": "Knights"}}
ODD_REQUEST = "que les slimes rapportent une vie"


def rule(*actions, on="Slime.died"):
    return {"rules": [{"on": on, "condition": "", "do": actions}]}


def objects_in(schema):
    if isinstance(schema, dict):
        yield from [schema] * ("properties" in schema and "type" in schema)
    for inner in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
        yield from objects_in(inner)


def test_requests_hold_a_strict_schema_and_examples_that_fit_it(fox, model):
    model.replies = [ANSWER, rule("add_lives(1)")]
    assert "'Knights' -> 'Knight'" in designed(fox.parent, "Ein Ritter im Schnee, 雪")
    tweak(fox, ODD_REQUEST)
    assert model.requests[0]["messages"][-1] == {"role": "user", "content": "Ein Ritter im Schnee, 雪"}
    assert model.headers[0]["Authorization"] == f"Bearer {model.key}"
    for request in model.requests:
        wanted = request["response_format"]["json_schema"]
        assert wanted["strict"] and "allOf" not in str(wanted) and "'default'" not in str(wanted)
        for each in objects_in(wanted["schema"]):
            assert each["required"] == list(each["properties"]) and each["additionalProperties"] is False
            assert all(name in request["messages"][0]["content"] for name in each["properties"])
    examples = [each["content"] for each in model.requests[0]["messages"] if each["role"] == "assistant"]
    assert len(examples) == 2
    for example in examples:
        jsonschema.validate(json.loads(example), model.requests[0]["response_format"]["json_schema"]["schema"])


@pytest.mark.parametrize(
    "wrapping", ['<think>maybe {"a": 1}</think>%s', "Sure!\n```json\n%s\n```\nEnjoy {it}", '{"brief": %s}']
)
def test_the_brief_is_found_in_a_wrapped_answer(tmp_path, model, wrapping):
    model.replies = [wrapping % json.dumps(ANSWER)]
    designed(tmp_path)
    assert brief_in(tmp_path)["title"] == "Der Ritter" and len(model.requests) == 1


def test_options_that_a_server_refuses_are_dropped(tmp_path, model):
    refusals = (
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'",
        "'temperature' is unsupported",
        "no response_format json_schema",
    )
    model.replies = [*(lambda handler, said=said: handler.refuse(400, said) for said in refusals), ANSWER]
    designed(tmp_path)
    last = model.requests[-1]
    assert last.keys() == {"model", "messages", "max_completion_tokens", "response_format"}
    assert last["response_format"] == {"type": "json_object"}


def test_no_key_is_needed_and_none_is_borrowed(tmp_path, model, monkeypatch):
    monkeypatch.delenv("GAMEKILN_LLM_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another")
    monkeypatch.setenv("OPENAI_ORG_ID", "meant-for-another")
    model.replies = [ANSWER]
    designed(tmp_path)
    assert "meant-for-another" not in str(model.headers[0])


@pytest.mark.parametrize(
    ("reply", "words", "calls"),
    [
        (lambda it: it.refuse(401, f"bad key {it.server.key[:14]}"), "does not accept the key", 1),
        (lambda it: it.refuse(500, f"crashed on {it.server.key}"), "500: crashed on [key]", 1),
        (lambda it: it.refuse(429, "slow down"), "try again later", 7),
        (lambda it: it.send(429, '{"error": {"code": "insufficient_quota"}}'), "credit", 1),
        (lambda it: it.refuse(403, "Country not supported"), "403: Country not supported", 1),
        (lambda it: it.refuse(403, f"{it.server.key[:14]}... may not use tiny"), "[key] may not use tiny", 1),
        (lambda it: it.send(403, "<html><title>Blocked by policy</title><p>"), "403: Blocked by policy", 1),
        (lambda it: it.refuse(404, "no such model"), "GAMEKILN_LLM_MODEL", 1),
        (lambda it: it.refuse(400, "the request exceeds the available context size"), "context of at least", 1),
        (lambda it: it.send(200, "<html>Welcome</html>"), "no chat completion", 1),
        (lambda it: it.send(200, '{"choices": []}'), "no chat completion", 1),
        (lambda it: it.answer(None, refusal="I would rather not"), "I would rather not", 1),
        (lambda it: it.answer("", "content_filter"), "content filter", 1),
        (lambda it: it.answer('{"title": "' + "on and " * 700, "length"), "cut off", 3),
        (lambda it: it.answer("<think>Hm", "length"), "cut off", 4),
        (lambda it: it.connection.shutdown(socket.SHUT_RDWR), "did not answer", 1),
        ("I cannot write JSON", "no JSON object", 3),
        ({"answer": 42}, "lacks the brief's fields", 3),
        (ANSWER | {"genre": "other"}, "cannot build", 1),
    ],
)
def test_a_failing_server_gives_a_clear_error_and_leaves_the_old_brief(fox, model, monkeypatch, reply, words, calls):
    monkeypatch.setenv("GAMEKILN_DATASET", str(fox / "calls.jsonl"))
    model.replies, before = [reply], sources_in(fox)["brief.json"]
    with pytest.raises(GamekilnError) as caught:
        designed(fox, "another game")
    assert words in str(caught.value) and len(model.requests) == calls and sources_in(fox)["brief.json"] == before
    assert model.key[:12] not in str(caught.value) + str(sources_in(fox))


def test_a_busy_server_is_waited_for_as_long_as_it_asks(tmp_path, model, monkeypatch):
    waits = []
    monkeypatch.setattr("gamekiln.system.model_calls.time", SimpleNamespace(sleep=waits.append))
    for model.retry_after in ("", "7"):
        model.replies = [lambda it: it.refuse(503, "Loading model"), lambda it: it.refuse(429, "slow down"), ANSWER]
        designed(tmp_path, f"a knight {model.retry_after}")
    assert waits == [1, 2, 7, 7] and brief_in(tmp_path)["title"] == "Der Ritter"
    model.retry_after, model.replies = "3600", [lambda it: it.refuse(429, "come back in an hour")]
    with pytest.raises(GamekilnError, match="come back in an hour"):
        designed(tmp_path)
    assert len(waits) == 4


@pytest.mark.parametrize("context", [8192, 100_000])
@pytest.mark.parametrize(
    "cut",
    [{"content": "<think>" + "hm " * 1500}, {"content": "{" + " " * 2000, "reasoning": "hm"}, {"content": None}],
    ids=["in tags", "in a field", "unseen"],
)
def test_a_model_that_thinks_gets_the_tokens_for_it(tmp_path, model, cut, context):
    def think(handler):
        limit = model.requests[-1].get("max_tokens", context - 1000)
        if limit > context:
            handler.refuse(400, f"'max_tokens' is too large: this model's maximum context length is {context}")
        elif limit < 5000:
            handler.answer(stop="length", **cut)
        else:
            handler.answer(f"<think>{'hm ' * 4000}</think>{json.dumps(ANSWER)}")

    model.replies = [think]
    designed(tmp_path)
    assert brief_in(tmp_path)["title"] == "Der Ritter"
    assert all(each["messages"] == model.requests[0]["messages"] for each in model.requests)


def test_a_server_is_trusted_once_the_system_trusts_it(tmp_path, model, monkeypatch):
    model.replies, trust = [ANSWER], serve_https(model, tmp_path, monkeypatch)
    monkeypatch.setenv("GAMEKILN_LLM_BASE_URL", f"https://127.0.0.1:{model.server_port}/v1")
    with pytest.raises(GamekilnError, match="trust store"):
        designed(tmp_path)
    trust()
    designed(tmp_path)
    assert brief_in(tmp_path)["title"] == "Der Ritter"


def test_a_silent_server_and_an_absent_one(tmp_path, model, monkeypatch):
    monkeypatch.setenv("GAMEKILN_LLM_TIMEOUT", "0.2")
    model.replies = [lambda it: it.server.closing.wait()]
    with pytest.raises(GamekilnError, match=r"within 0\.2 s"):
        designed(tmp_path)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("GAMEKILN_LLM_BASE_URL", f"http://me:{model.key}@127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(GamekilnError, match="did not answer") as caught:
            designed(tmp_path)
    assert model.key not in str(caught.value)


def test_a_key_that_the_model_echoes_reaches_no_file(tmp_path, model):
    model.replies = [ANSWER | {"title": model.key}]
    designed(tmp_path)
    assert brief_in(tmp_path)["title"] == "[key]"


def test_a_common_request_calls_no_model_and_code_does_the_arithmetic_for_the_rest(fox, model):
    tweak(fox, "5 lives")
    assert not model.requests
    model.replies = [{"edits": [{"aspect": "jump", "operation": "percent", "number": 20}]}]
    assert tweak(fox, "salta un 20% más alto").lines() == ["player.jump_tiles: 3.5 -> 4.2"]


def test_diagnostics_drive_a_repair(fox, model):
    model.replies = [rule("add_lifes(1)"), rule("add_lives(1)")]
    tweak(fox, ODD_REQUEST)
    assert "E_RULE_DO" in model.requests[1]["messages"][-1]["content"]
    assert game_in(fox).rules[-1].do == ("add_lives(1)",)


@pytest.mark.parametrize(
    "patch",
    [
        rule("OS.execute('calc')"),
        rule("add_score(1)", on="Star.collected"),
        {"script": "extends Node"},
        {"settings": [{"entity": "Player", "component": "Health", "parameter": "max_health", "value": 9}]},
        {"settings": [{"entity": "Slime", "component": "Health", "parameter": "armour", "value": 9}]},
        {"settings": [{"entity": "Slime", "component": "PatrolAI", "parameter": "start_direction", "value": "up"}]},
        {"edits": [{"aspect": "health", "operation": "multiply", "number": 2}, {"aspect": "lives", "number": 9}]},
        {"edits": []},
    ],
)
def test_a_bad_patch_is_dropped_after_two_repair_rounds(fox, model, patch):
    model.replies, before = [patch], sources_in(fox)
    with pytest.raises(GamekilnError, match="nothing changed"):
        tweak(fox, ODD_REQUEST, "Slime")
    assert len(model.requests) == 3 and sources_in(fox) == before


def test_a_creative_pass_adds_parameters_rules_and_a_missing_projectile(fox, model):
    before = sources_in(fox)
    weapon = {"entity": "Bat", "component": "Weapon", "parameter": "projectile", "value": "IceArrow"}
    model.replies = [rule("spawn('Refill')") | {"settings": [weapon]}]
    assert "rules: (none) ->" in "\n".join(creative_pass(fox).lines())
    game = game_in(fox)
    assert game.rules[-1].do == ("spawn('Refill')",) and game.entities["IceArrow"].sprite.kind == "arrow"
    undo(fox)
    assert sources_in(fox) == before


def test_a_creative_pass_needs_a_model(fox):
    with pytest.raises(GamekilnError, match="needs a language model"):
        creative_pass(fox)


def test_a_brief_saved_while_the_model_thinks_is_not_written_over(fox, model):
    def answer_late(handler):
        edit_brief(fox, lambda brief: brief.update(title="Mine"))
        handler.answer(json.dumps({"edits": [{"aspect": "lives", "number": 9}]}))

    model.replies = [answer_late]
    with pytest.raises(GamekilnError, match="was saved while"):
        tweak(fox, ODD_REQUEST)
    assert brief_in(fox)["title"] == "Mine"
