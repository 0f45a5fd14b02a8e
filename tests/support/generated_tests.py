"""A small task with its own generator of inputs, and programs that solve it or nearly do."""

from typer.testing import CliRunner

from multi_lcb.authoring.settings import Authoring
from multi_lcb.cli.show import app as show_app
from multi_lcb.judge.settings import JudgeSettings
from tests.support import schemas
from tests.support.upstreams import build_rows, sample_row, write_files

ID = "sample1_a"
ROW = sample_row(ID, question_content="Print the largest distance between two of the posts.")
READ = "input()\nposts = list(map(int, input().split()))\n"
BY_ENDS = READ + "print(max(posts) - min(posts))\n"
BY_SORTING = READ + "posts.sort()\nprint(posts[-1] - posts[0])\n"
WRONG_ON_NEGATIVES = READ + "print(max(0, *posts) - min(posts))\n"
WRONG_ON_ONE_INPUT = READ + "print(max(posts) - min(posts) + (posts == [29, 0]))\n"
VALIDATOR = """\
import sys
count, *posts = map(int, sys.stdin.read().split())
assert 2 <= count == len(posts), "the count is off"
"""
GENERATOR = """\
seed, size = input().split()
seed = int(seed)
posts = {"tiny": [seed, 0], "small": [-5, -seed - 1, -2], "medium": [1], "large": range(seed, 5000)}[size]
print(len(posts))
print(*posts)
"""


def generate(
    folder,
    *,
    written=True,
    most=6,
    judge=None,
    authoring=None,
    validate=False,
    languages=("python",),
    errata=None,
    **collections,
):
    """Each collection is one program, or its files by name."""
    if written:
        assets = {"validator.py": VALIDATOR, "generator.py": GENERATOR if written is True else written}
        write_files(folder / ".multi-lcb.work/strengthen/written" / ID, assets)
    references = {
        name: write_files(folder / name / ID, {"a.py": files} if isinstance(files, str) else files).parent
        for name, files in (collections or {"one": BY_ENDS, "two": BY_SORTING}).items()
    }
    settings = {"judge": judge or JudgeSettings(), "authoring": authoring or Authoring()}
    settings |= {"generated_tests": most, "validate": validate, "languages": languages, "errata": errata}
    return build_rows(folder, [ROW], references=references, **settings)


def made(dataset):
    return dataset.generated_tests(dataset.task(ID))


def posts_of(test):
    return list(map(int, test.input.split()))[1:]


def review(folder):
    return schemas.load(folder / ".multi-lcb.work/strengthen-review.json", "strengthen-review")


def shown(dataset, *more):
    return CliRunner().invoke(show_app, [ID, "--dataset", dataset.location, *more]).stdout
