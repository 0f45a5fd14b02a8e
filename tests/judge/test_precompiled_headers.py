"""C++ takes a precompiled header wherever one fits, and builds the very program that --cold builds."""

import pytest

from multi_lcb.judge.sandbox.runner import Runner
from tests.support.judging import ADDITION

# Only a precompiled header declares this name.
ASKS_FOR_ONE = "int main() { return sizeof __end_of_precompiled_header; }"
STARTS = {
    "everything, second": "#include <cstdio>\n#include <bits/stdc++.h>\n",
    "after a macro": "#define LIMIT 100\n#include <bits/stdc++.h>\n",
    "sorted": "// Sums.\r\n\r\n#include <algorithm> // sort\r\n#include<iostream>\r\n#include <vector>\r\n",
    "after a block comment": "/**\n * Sums, à la a*b/c.\n **/\n\n#include <bits/stdc++.h>\n",
    "in C++20": "#include <vector>\n#include <iostream>\nconsteval void only_newer() {}\n",
}
SORTS = """
int main() {
    std::vector<long long> numbers(2);
    std::cin >> numbers[0] >> numbers[1];
    std::sort(numbers.begin(), numbers.end());
    std::cout << std::to_string(numbers[0] + numbers[1]) + "\\n";
}
"""


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_a_precompiled_header_is_taken(judging_in, start):
    judgement = judging_in("cpp").submit(ADDITION.job("cpp", start + ASKS_FOR_ONE)).result()

    assert judgement.detail == "exit status 4"


@pytest.mark.parametrize("end", ["*/", "*\\\n/"], ids=["plain", "over two lines"])
def test_a_header_that_follows_code_between_two_comments_is_not_moved_before_it(judging_in, end):
    code = f"/* One {end} #define _GLIBCXX_USE_CXX11_ABI 0 /* Two */\n#include <bits/stdc++.h>\n"
    code += (
        "int main() { long long a, b; std::cin >> a >> b; if (sizeof(std::string) == 8) std::cout << a + b; }"
    )

    assert judging_in("cpp").submit(ADDITION.job("cpp", code)).result().passed


@pytest.mark.parametrize("start", ["everything, second", "sorted"])
def test_the_program_is_the_same_byte_for_byte(judging_in, monkeypatch, start):
    judgings = [judging_in("cpp", mode) for mode in ("warm", "cold")]
    built, build = [], Runner.compile

    def build_and_keep(*arguments, **options):
        built.append(build(*arguments, **options))
        return built[-1]

    monkeypatch.setattr(Runner, "compile", build_and_keep)

    for judging in judgings:
        assert judging.submit(ADDITION.job("cpp", STARTS[start] + SORTS)).result().passed

    warm, cold = built
    assert warm.files == cold.files
