# Model-written tasks, already rewritten. `python write_rows.py` makes rewritten.jsonl of them.
- task_id: Suite/1
  prompt: |
    Count the words of a text. A word is a run of the letters a to z, in either case.

    The input is the text. Print a JSON object that maps each word, in lower case, to its count.

    Input:
    ```
    Tea, or no tea?
    ```
    Output:
    ```
    {"tea": 2, "or": 1, "no": 1}
    ```
  program: |
    import json
    import re
    import sys
    from collections import Counter

    counts = Counter()
    for word in re.findall("[a-z]+", sys.stdin.read().lower()):
        counts[word] += 1
    print(json.dumps(counts))
  test_suite: |
    import json


    def test_cases(runner):
        for text, counts in [
            ("Tea, or no tea?\n", {"tea": 2, "or": 1, "no": 1}),
            ("a1b\nB", {"a": 1, "b": 2}),
            ("...\n", {}),
        ]:
            output, status = runner(text)
            assert status == 0
            assert json.loads(output) == counts

- task_id: Suite/2
  prompt: |
    Find each station's mean reading.

    The input is CSV with the header `station,reading`, and no quotes. Print a line for each station, in alphabetical
    order: its name, a space, and its mean, within 0.001. If there is no reading at all, exit with a status other than 0.

    Input:
    ```
    station,reading
    west,1
    east,4
    west,2
    ```
    Output:
    ```
    east 4
    west 1.5
    ```
  program: |
    import sys

    import pandas as pd

    table = pd.read_csv(sys.stdin)
    if table.empty:
        sys.exit("no readings")
    for station, mean in table.groupby("station", sort=True)["reading"].mean().items():
        print(station, mean)
  test_suite: |
    import pytest


    def means(runner, rows):
        output, status = runner("station,reading\n" + rows)
        assert status == 0
        return [(name, float(mean)) for name, mean in map(str.split, output.splitlines())]


    def test_cases(runner):
        assert means(runner, "west,1\neast,4\nwest,2\n") == [("east", 4), ("west", 1.5)]
        assert means(runner, "hill,-1\nhill,0\nhill,0\n") == [("hill", pytest.approx(-1 / 3, abs=0.001))]
        assert runner("station,reading\n")[1] != 0

- task_id: Suite/3
  prompt: |
    Number the lines of a file.

    The input is two lines: the path of a text file, and the path to write to. Write each line there after its number,
    from 1, a colon and a space. Print the number of lines. Every line of both files ends in a newline.
  program: |
    source, target = input(), input()
    with open(source) as lines, open(target, "w") as numbered:
        count = 0
        for line in lines:
            count += 1
            numbered.write(f"{count}: {line}")
    print(count)
  test_suite: |
    import tempfile
    from pathlib import Path


    def test_cases(runner):
        for folder, text, numbered, count in [
            (Path("."), "red\n\nblue\n", "1: red\n2: \n3: blue\n", "3"),
            (Path(tempfile.mkdtemp()), "", "", "0"),
        ]:
            (folder / "in.txt").write_text(text)
            output, status = runner(f"{folder / 'in.txt'}\n{folder / 'out.txt'}\n")
            assert (output.strip(), status) == (count, 0)
            assert (folder / "out.txt").read_text() == numbered

# Its suite asks one question, so the build drops it.
- task_id: Suite/4
  prompt: |
    The input is a whole number. Print twice that number.
  program: |
    print(2 * int(input()))
  test_suite: |
    def test_cases(runner):
        assert runner("21\n")[0].strip() == "42"
