import pytest

from multi_lcb.benchmarks.lcb.echo import EchoJob
from multi_lcb.model.signature import Field, Signature
from tests.support.judging import EVERY_LANGUAGE, RUNTIMES, function_problem

EVERY_SHAPE = {
    Field("integer", "int"): (0, -(2**53) + 1, 2**31),
    Field("floats", "float", 1): ([], [0.1, 1e-7, -2.5], [1 / 3, 12345678.5, 1e22, 5.0]),
    Field("flags", "bool", 1): ([True], [], [False, True]),
    Field("text", "str"): ("", "  two  words\t", 'q"\\ NA é→'),
    Field("words", "str", 1): ([], ["007", "true", "NA"], ["a,b", "#", "'"]),
    Field("rows", "int", 2): ([], [[], [1, -2], []], [[100000] * 100_000]),
    Field("lines", "str", 1, item_per_line=True): ([], ["", " a b "], ["3"]),
    Field("table", "str", 2, item_per_line=True): ([], [[], ["", "x y"]], [["z"]]),
    Field("result", "bool", 3): ([], [[], [[]]], [[[True, False]]]),
}


def echo(executor, language, fields, *calls):
    problem = function_problem(Signature("f", tuple(fields[:-1]), fields[-1]), *calls)
    return executor.submit(EchoJob(problem, problem.task, tuple(fields), language)).result()


@pytest.mark.parametrize("runtime", EVERY_LANGUAGE)
def test_every_shape_comes_back(executor_for, runtime):
    calls = zip(*EVERY_SHAPE.values(), strict=True)

    result = echo(executor_for(runtime.name), runtime.name, list(EVERY_SHAPE), *calls)

    assert (result.tests_run, result.problem, result.harness_error) == (3, None, None)


@pytest.mark.parametrize("language", [runtime.name for runtime in RUNTIMES if runtime.default])
def test_64_bits_fit_the_twelve_and_100_bits_only_unbounded_integers(executor_for, language):
    fields = [Field("nums", "int", 1), Field("result", "int")]

    result = echo(executor_for(language), language, fields, ([2**63 - 1], -(2**63)), ([1, 2**99], 0))

    unbounded = language in ("python", "ruby", "javascript", "typescript")
    too_wide = f"test 1: nums holds the 100-bit integer {2**99}, which does not fit"
    assert result.problem == (None if unbounded else too_wide)
