"""The vote on a generated input, the erratum that rejects a reference, and the brute force."""

import json

import pytest

from multi_lcb import Judge
from multi_lcb.authoring.settings import Authoring
from multi_lcb.stages.references.records import Reference
from multi_lcb.stages.strengthen import voting
from multi_lcb.stages.strengthen.rule import outvotes
from tests.support.generated_tests import (
    BY_ENDS,
    BY_SORTING,
    ID,
    READ,
    WRONG_ON_NEGATIVES,
    generate,
    made,
    posts_of,
    review,
    shown,
)
from tests.support.model_server import MODEL, ModelServer, in_turn
from tests.support.upstreams import write_files

BY_PAIRS = READ + "print(max(a - b for a in posts for b in posts))\n"
BY_NEGATING = READ + "print(max(posts) + max(-post for post in posts))\n"
RUBY = "gets\nposts = gets.split.map(&:to_i)\np posts.max - posts.min\n"
RUBY_WRONG_ON_NEGATIVES = RUBY.replace("posts.max", "[0, *posts].max")


@pytest.fixture(autouse=True)
def _own_replies(tmp_path, monkeypatch):
    monkeypatch.setattr("multi_lcb.authoring.replies.cache_folder", lambda: tmp_path / "cache")


def side(text):
    """A letter is a program, and names its source. A capital is a model's, and ' marks a translation."""
    return [
        Reference(
            ID,
            "python",
            word,
            str(position),
            model=MODEL if "'" in word else None,
            independent_source=word[0],
            from_results=word.isupper(),
        )
        for position, word in enumerate(text.split())
    ]


def evidence(dataset):
    return {row.language: row.reference_source or row.status for row in dataset.validation()}


def card(dataset):
    return dataset.read("README.md").decode()


def answers_are_right(dataset):
    return all(test.output == f"{max(posts_of(test)) - min(posts_of(test))}\n" for test in made(dataset))


@pytest.mark.parametrize(
    ("majority", "minority", "decided"),
    [
        ("a b c", "d", True),
        ("A B C", "d d d", True),
        ("a a b", "C", True),
        ("a a B", "B", True),
        ("a a b", "C C'", True),
        ("a a b", "c", False),
        ("a b", "C", False),
        ("a a a a", "B", False),
        ("a a' a' b", "C", False),
        ("A A B B", "C", False),
        ("a a b", "C C", False),
        ("a b c d e", "f g", False),
        ("", "a", False),
    ],
)
def test_the_rule_of_the_vote(majority, minority, decided):
    assert outvotes(side(majority), side(minority)) == decided


@pytest.mark.slow
def test_a_lone_reference_is_outvoted_fails_strict_and_is_no_evidence(tmp_path):
    lone = {"a.py": WRONG_ON_NEGATIVES, "a.rb": RUBY_WRONG_ON_NEGATIVES}
    settings = {"validate": True, "languages": ["python", "ruby"]}

    dataset = generate(tmp_path, lone=lone, one=BY_ENDS, two=BY_SORTING, three=BY_NEGATING, **settings)

    assert answers_are_right(dataset)
    assert evidence(dataset) == {"python": f"one/{ID}/a.py", "ruby": "unchecked"}
    assert "lone/sample1_a/a.rb passes the stored tests, but is outvoted" in dataset.validation()[1].detail
    assert dataset.manifest.counts["validation"]["ruby"]["solved"] == 0
    with Judge(dataset) as judge:
        (judged,) = judge([{"question_id": ID, "language": "python", "code": WRONG_ON_NEGATIVES}])
    assert (judged.passed, judged.passed_strict) == (True, False)
    outvoted = {each["reference"]: each["test"] for each in review(tmp_path)["outvoted"][ID]}
    assert outvoted == dict.fromkeys([f"lone/{ID}/a.py", f"lone/{ID}/a.rb"], judged.failure_strict.test)
    assert f"Outvoted: lone/{ID}/a.py (python)" in shown(dataset)
    assert not dataset.manifest.votes[ID].undecided
    assert "| sample1\\_a | lone/sample1\\_a/a.py | python |" in card(dataset)


@pytest.mark.slow
def test_a_split_vote_calls_more_voters_which_may_leave_it_undecided(tmp_path):
    # The five voters of the first vote would outvote `lone`. The sixth source takes its side.
    right = {f"right{number}": f"{BY_ENDS}_ = {number}\n" for number in range(4)}

    dataset = generate(tmp_path, lone=WRONG_ON_NEGATIVES, **right, sixth=f"{WRONG_ON_NEGATIVES}pass\n")

    votes = dataset.manifest.votes[ID]
    assert votes.outvoted == ()
    assert [f"lone/{ID}/a.py", f"sixth/{ID}/a.py"] in votes.undecided[0].answers.values()
    assert all(max(posts_of(test)) >= 0 for test in made(dataset))
    assert "Undecided: the input" in shown(dataset)
    assert "the vote was undecided: 1 task" in card(dataset)


@pytest.mark.slow
def test_a_reference_that_is_slow_on_a_generated_test_gives_way_to_a_quick_one(tmp_path, monkeypatch):
    monkeypatch.setattr(voting, "_SHARE_OF_THE_TIME_LIMIT", 0.03)

    dataset = generate(tmp_path, slow=BY_PAIRS, one=BY_ENDS, two=BY_SORTING, validate=True)

    assert evidence(dataset) == {"python": f"one/{ID}/a.py"}
    assert dataset.manifest.votes == {}


def test_an_input_on_which_no_reference_prints_is_neither_a_test_nor_undecided(tmp_path):
    read = READ + "if len(posts) > 1000: raise SystemExit\n"
    silent = {"one": BY_ENDS.replace(READ, read), "two": BY_SORTING.replace(READ, read)}

    dataset = generate(tmp_path, **silent)

    assert made(dataset)
    assert all(len(posts_of(test)) <= 1000 for test in made(dataset))
    assert dataset.manifest.votes == {}


def test_a_reference_that_is_slow_on_large_values_still_answers_much_shorter_inputs(tmp_path, monkeypatch):
    monkeypatch.setattr(voting, "_SHARE_OF_THE_TIME_LIMIT", 0.03)
    generator = 'seed, size = input().split()\nprint(2)\nprint(0, seed + "0" * 17 * (size != "medium"))\n'
    slow_on_large_values = BY_ENDS + "while max(posts) > 10**16: pass\n"

    tests = made(generate(tmp_path, written=generator, most=12, one=slow_on_large_values, two=BY_SORTING))

    assert len(tests) >= 9
    assert all(max(posts_of(test)) < 10**16 for test in tests)


@pytest.mark.slow
def test_an_erratum_rejects_a_reference_with_its_copies_and_its_translation(tmp_path, caplog):
    collections = {
        "bad": WRONG_ON_NEGATIVES,
        "copy": f"{WRONG_ON_NEGATIVES}\n",
        "one": BY_ENDS,
        "two": BY_SORTING,
    }
    translated = {"source": f"translated from bad/{ID}/a.py", "model": MODEL, "independent_source": "bad"}
    write_files(
        tmp_path / ".multi-lcb.work/translations" / ID,
        {"ruby.rb": RUBY_WRONG_ON_NEGATIVES, "ruby.json": json.dumps(translated)},
    )
    reject = [{"reference": name, "reason": "Wrong."} for name in (f"bad/{ID}/a.py", f"one/{ID}/b.py")]
    write_files(tmp_path, {"errata.yaml": json.dumps({"tasks": [{"question_id": ID, "reject": reject}]})})

    dataset = generate(
        tmp_path, errata=tmp_path / "errata.yaml", validate=True, languages=["python", "ruby"], **collections
    )

    assert evidence(dataset) == {"python": f"one/{ID}/a.py", "ruby": "unchecked"}
    assert dataset.manifest.votes == {}
    assert any(max(posts_of(test)) < 0 for test in made(dataset))
    assert f"no reference 'one/{ID}/b.py' to reject; did you mean 'one/{ID}/a.py'?" in caplog.text


@pytest.mark.slow
def test_a_model_writes_a_brute_force_from_the_statement_and_the_reference_answers_large_inputs(tmp_path):
    with ModelServer(in_turn("```python\nprint(-1)\n```", f"```python\n{BY_PAIRS}```")) as server:
        dataset = generate(tmp_path, one=BY_ENDS, authoring=Authoring(server.url, MODEL))

    first, repair = (body["messages"][-1]["content"] for body in server.requests)
    assert "brute-force" in first
    assert "It gives a wrong answer on a sample" in repair
    assert "max(posts)" not in json.dumps(server.requests)
    assert answers_are_right(dataset)
    assert {test.origin.split("; ")[1] for test in made(dataset) if "large" not in test.origin} == {
        "agreed by brute force, one"
    }
    assert "large; answered by one, which agrees with the brute force" in made(dataset)[-1].origin
    assert dataset.task(ID).generated.assets[-1].source.strip() == BY_PAIRS.strip()
    assert "`brute_force.py` of 1 task" in card(dataset)
    assert generate(tmp_path, one=BY_ENDS).manifest == dataset.manifest


def with_brute_force(folder, code, **collections):
    write_files(folder / ".multi-lcb.work/strengthen/written" / ID, {"brute_force.py": code})
    return generate(folder, **collections)


@pytest.mark.slow
def test_a_reference_that_differs_from_the_brute_force_answers_no_large_input(tmp_path):
    dataset = with_brute_force(tmp_path, BY_PAIRS, one=WRONG_ON_NEGATIVES)

    assert len(made(dataset)) == 6
    assert answers_are_right(dataset)
    assert not any("large" in test.origin for test in made(dataset))
    camps = dataset.manifest.votes[ID].undecided[0].answers.values()
    assert sorted(camps) == [["brute_force.py (python)"], [f"one/{ID}/a.py"]]


def test_a_brute_force_that_fails_a_hidden_test_is_not_used(tmp_path):
    dataset = with_brute_force(tmp_path, READ + "print(min(10**9, max(posts) - min(posts)))", one=BY_ENDS)

    assert "its brute force is unfit. It gives a wrong answer on test" in dataset.task(ID).generated.why_none
