import re

from multi_lcb.stages.build import build
from multi_lcb.stages.settings import BuildSettings


def test_a_folders_python_snippet_runs_where_its_shell_command_does(tmp_path, monkeypatch, capsys):
    folder = tmp_path / "any-name"
    build(BuildSettings("sample", folder, ["python"], validate=False))
    card = (folder / "README.md").read_text()
    monkeypatch.chdir(folder)

    exec(re.search(r"```python\n(.*?)```", card, re.DOTALL)[1], {})

    assert re.search(r"In the dataset's folder:.*pip install \S+ datasets", card, re.DOTALL)
    assert "the weights of some parcels" in capsys.readouterr().out
