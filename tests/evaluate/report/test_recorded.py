"""What a run records for its report."""

import json

from multi_lcb.stages.release.publish import publish
from tests.support.hub_server import hub_fixture  # noqa: F401
from tests.support.model_server import ModelServer, chat
from tests.support.runner import asking, cli, results
from tests.support.small_build import entry, write_build


def test_a_run_keeps_the_tag_the_title_the_tokens_and_the_end_of_a_reply_without_code(hub, tmp_path):
    publish(write_build(tmp_path / "set", [entry("a")]), "org/set", "v1.0")
    with ModelServer(lambda _: chat("Let me think. " * 100 + "I give up.")) as server:
        cli("generate", *asking(server, "org/set@v1.0", tmp_path / "asked"))
    cli("judge", tmp_path / "asked", "--out", tmp_path / "run")

    (row,) = results(tmp_path / "run")
    assert (row["question_title"], row["completion_tokens"]) == ("Twice", 3)
    assert (row["reply_end"][:6], row["reply_end"][-10:], len(row["reply_end"])) == (
        "[...] ",
        "I give up.",
        606,
    )
    assert json.loads((tmp_path / "run/run.json").read_text())["dataset"]["tag"] == "v1.0"
