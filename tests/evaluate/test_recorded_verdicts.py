from multi_lcb.evaluate.formats.lcb import read_lcb_programs
from multi_lcb.stages.build import build
from multi_lcb.stages.settings import BuildSettings
from tests.support.runner import cli, results, write_lines
from tests.support.shared import LCB, needs_real_data, real_rows


@needs_real_data
def test_o1_mini_gets_livecodebenchs_own_verdicts_on_real_hidden_tests(tmp_path):
    ids = set((LCB / "with_hidden_tests.txt").read_text().split())
    upstream, dataset, run = tmp_path / "upstream", tmp_path / "dataset", tmp_path / "run"
    upstream.mkdir()
    write_lines(upstream / "test.jsonl", (row for row in real_rows() if row["question_id"] in ids))
    build(BuildSettings(str(upstream), dataset, languages=("python",), validate=False))
    file = LCB / "completions" / "o1-mini_eval_all.json"

    assert cli("judge", file, "--dataset", dataset, "--out", run).status == 0

    recorded = {p.question_id: p.passed for p in read_lcb_programs(file) if p.question_id in ids}
    assert {row["question_id"]: row["passed_paper"] for row in results(run)} == recorded
    assert (len(recorded), sum(recorded.values())) == (131, 108)
