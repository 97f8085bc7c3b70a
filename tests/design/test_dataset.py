import json

from click.testing import CliRunner

from gamekiln.cli.main import main
from gamekiln.design.dataset.evaluation import PromptCase, cases, score_prompt
from gamekiln.design.redesign import designer_for
from tests.design.folders import designed

ANSWER = {"title": "Wolves", "genre": "platformer", "enemies": [{"name": "Wolves"}]}


def dataset(*arguments):
    result = CliRunner().invoke(main, ["dataset", *map(str, arguments)])
    assert result.exit_code == 0, result.output
    return result.stdout


def test_calls_are_recorded_only_on_request_and_export_teaches_the_repaired_answer(tmp_path, model, monkeypatch):
    monkeypatch.setenv("GAMEKILN_HOME", str(tmp_path / "home"))
    model.replies = [ANSWER, "no idea", ANSWER]
    designed(tmp_path / "first")
    assert not list(tmp_path.rglob("*.jsonl"))
    record = tmp_path / "calls.jsonl"
    record.write_bytes(b'{"gamekiln": 1, "kind": "bri')
    monkeypatch.setenv("GAMEKILN_DATASET", str(record))
    designed(tmp_path / "second", "wolves")
    failed, used = map(json.loads, record.read_bytes().splitlines()[1:])
    assert (failed["answer"], failed["accepted"], failed["errors"]) == (
        "no idea",
        False,
        ["the answer holds no JSON object"],
    )
    assert used["accepted"] and "Wolves" in used["repairs"][0] and used["target"]["enemies"][0]["name"] == "Wolf"
    counts = {"requests": 1, "calls": 2, "accepted": 1, "first_try": 0, "repairs": 1}
    assert json.loads(dataset("stats", "--json")) == {"calls": 2, "damaged_lines": 1, "kinds": {"brief": counts}}
    (example,) = map(json.loads, dataset("export").splitlines())
    assert (
        example["messages"][:-1] == failed["messages"]
        and json.loads(example["messages"][-1]["content"]) == used["target"]
    )


def test_eval_scores_a_model_and_finds_what_it_changes_unasked(model):
    model.replies = [ANSWER, {"edits": [{"aspect": "lives", "number": 9}]}]
    scores = json.loads(dataset("eval", "--limit", 1, "--json"))
    assert (scores["designer"], scores["labels"]) == ("tiny", "model-labelled")
    assert (scores["prompts"]["right_fields"], scores["prompts"]["first_try"], scores["prompts"]["repairs"]) == (
        0,
        0,
        1,
    )
    assert (scores["tweaks"]["exact"], scores["tweaks"]["changed_something_else"]) == (0, 1)


def test_the_built_in_designer_gets_nine_in_ten_stated_fields():
    scores = [
        score_prompt(designer_for(None), case) for case in cases(PromptCase, "prompts.jsonl") if case.language == "en"
    ]
    assert len(scores) >= 100 and sum(len(each.wrong) for each in scores) <= 0.1 * sum(each.stated for each in scores)
