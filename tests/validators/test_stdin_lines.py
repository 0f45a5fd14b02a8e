import random
from itertools import pairwise

import pytest

from tests.support.statements import as_lines, reading_of

LIST = r"N / A_1 \ldots A_N"
LISTS = r"N M / A_1 \ldots A_N / B_1 \ldots B_M"
ROWS = r"N M / u_1 v_1 / \vdots / u_M v_M"
RAGGED = r"N / C_1 A_{1,1} \ldots A_{1,C_1} / \vdots / C_N A_{N,1} \ldots A_{N,C_N}"
TABLE = r"N / A_{1,1} \ldots A_{1,N} / \vdots / A_{N,1} \ldots A_{N,N}"
GRID = r"H W / S_{1,1}S_{1,2}\ldots S_{1,W} / \vdots / S_{H,1}S_{H,2}\ldots S_{H,W} / X Y"
WORDS = r"N / S_1 / \vdots / S_N"
QUERIES = r"N Q / query_1 / \vdots / query_Q / Each query is in one of these formats: / 1 i x / 2 x y"
GRAPH = "There is a graph with N vertices and M edges. Edge i connects vertices u_i and v_i."

# The format, the line, an input that keeps to it, and inputs that break it.
LINES = [
    ("N M", r"0\leq M\leq\min\left(\dfrac{N(N-1)}2, 2\times10 ^ {1}\right)", "3 3", "3 4", "9 21", "3 -1"),
    ("H W", r"2HW \lt 10", "2 2", "1 5"),
    ("N K", r"\dbinom{N}{K} \le 10", "5 2", "6 2"),
    ("N K",
     r"\color{red}{K \le \lfloor \frac{N}{2} \rfloor} (For a real number x, it rounds.)", "5 2", "5 3"),
    ("S_x N_1 N_2", r"|S_x| \le N_1 + N_2", "-3 1 2", "-4 1 2"),
    ("A B", r"(A,B) \neq (0,0)", "0 1", "0 0"),
    ("A B C", "A, B, and C are pairwise different.", "1 2 3", "1 2 1"),
    ("N", "N is an even number between 2 and 10^3, inclusive.", "1000", "0", "3", "1002"),
    ("N", "N is a positive integer not greater than 10^{18}.", "1", "0", str(10**18 + 1)),
    ("p", r"p is a prime such that 1 \le p \le 10.", "7", "9", "11"),
    (LIST, r"1 \le A_i \le i\ (1 \le i \le N)", "2 / 1 2", "2 / 2 2"),
    (r"N / p_2 \ldots p_N", r"1 \leq p_i \leq i-1", "3 / 1 2", "3 / 2 2"),
    (r"N / A_0 \ldots A_{N-1}", r"A_0 < A_{N-1}", "3 / 1 0 2", "3 / 2 3 2"),
    (LIST, r"0 = A_1 \lt A_2 \lt \cdots \lt A_N \leq 9", "2 / 0 9", "2 / 1 2", "2 / 0 0", "2 / 0 10"),
    (LIST, r"A_1 \ge \dots \ge A_N = 1", "3 / 2 2 1", "2 / 3 2", "3 / 1 2 1"),
    (LIST, r"A_k \neq A_{k+1}\ (1\leq k\leq N-1)", "3 / 1 2 1", "3 / 1 2 2"),
    (LIST, r"i \neq j \implies A_i \neq A_j", "2 / 1 2", "3 / 1 2 1"),
    (LIST, r"A_i \in \lbrace 0, 2 \rbrace", "2 / 0 2", "1 / 1"),
    (LIST, r"A_i = -1 or 1 \le A_i \le N", "2 / -1 2", "2 / 0 1", "2 / 1 3"),
    (LIST, r"\displaystyle{\sum_{i=1}^{N} A_i} \leq 5", "2 / 2 3", "2 / 3 3"),
    (LIST, r"A_1 + A_2 + \dots + A_N is odd.", "2 / 2 3", "2 / 3 3"),
    (LIST, r"(A_1,\ldots,A_N) is a permutation of (1,2,\ldots,N).", "2 / 2 1", "2 / 0 1", "2 / 1 1"),
    (LIST, r"There is an i such that A_i \geq 1.", "2 / 0 1", "2 / 0 0"),
    (LIST, r"It is not the case that all A_1, \ldots, A_N are equal.", "2 / 0 1", "2 / 4 4"),
    (r"N / A_1 \dots A_{2N}",
     "Each integer from 1 through N appears exactly twice in A.", "2 / 1 2 2 1", "2 / 1 1 1 2"),
    (LIST, r"A _ i=1,3\ (1\leq i\leq N)", "2 / 1 3", "2 / 1 2"),
    (LIST, "All elements of A are distinct. In other words, none comes twice.", "2 / 1 3", "2 / 1 1"),
    (LIST, r"There is enough. That is, \sum A_i \ge 4.", "2 / 1 3", "2 / 1 2"),
    (TABLE, r"If (i,j) \neq (i',j'), then A_{i,j} \neq A_{i',j'}", "2 / 1 2 / 3 4", "2 / 1 2 / 3 1"),
    (LISTS, r"1 \le A_i, B_j \le N", "1 2 / 1 / 1 1", "1 2 / 1 / 1 2"),
    (LISTS, r"A_1, \dots, A_N, B_1, \dots, B_M are distinct.",
     "1 2 / 1 / 2 3", "1 2 / 1 / 2 1", "1 2 / 1 / 2 2"),
    (LISTS, r"A_i \not \in \lbrace B_1, B_2, \ldots, B_M \rbrace", "1 2 / 1 / 2 2", "1 2 / 1 / 2 1"),
    (ROWS, r"(u_i,v_i)\neq(u_j,v_j)\ (1\leq i\lt j\leq M)", "2 2 / 1 2 / 2 1", "2 2 / 1 2 / 1 2"),
    (ROWS, r"\{u_i, v_i\} \neq \{u_j, v_j\} if i \neq j.", "3 2 / 1 2 / 1 3", "2 2 / 1 2 / 2 1"),
    (ROWS, r"If u_i = 1, then v_i \le N.", "2 2 / 1 2 / 2 9", "2 1 / 1 3"),
    (ROWS, "The given graph is a tree.", "3 2 / 1 2 / 3 2", "4 3 / 1 2 / 2 3 / 1 3"),
    (ROWS, "The given graph is simple and connected.",
     "2 1 / 1 2", "3 1 / 1 2", "2 2 / 1 2 / 2 1", "1 1 / 1 1"),
    (ROWS, "There is a path from vertex 1 to vertex N.", "4 2 / 2 1 / 2 4", "4 2 / 1 2 / 3 4"),
    (RAGGED, r"1 \le A_{i,1} < \dots < A_{i,C_i} \le C_i", "2 / 2 1 2 / 1 1", "1 / 2 2 1", "2 / 2 1 2 / 1 2"),
    (RAGGED, r"A_{i,j} \neq A_{i,k} for 1 \leq j < k \leq C_i.", "2 / 1 5 / 1 5", "1 / 2 5 5"),
    (TABLE, "A_{i,j} = A_{j,i}", "2 / 0 1 / 1 2", "2 / 0 1 / 2 0"),
    (TABLE, "A_{i,i} = 0", "2 / 0 1 / 1 0", "2 / 0 1 / 1 1"),
    (GRID, r"S_{i,j} is # or .. (1 \leq i \leq H, 1 \leq j \leq W)",
     "1 2 / #. / 1 1", "1 2 / #a / 1 1", "1 2 / # / 1 1"),
    (GRID, r"0 \le S_{i,j} \le 1", "1 2 / 01 / 1 1", "1 2 / 02 / 1 1"),
    (GRID, "S_{X,Y} = .", "2 2 / #. / ## / 1 2", "2 2 / #. / ## / 2 1"),
    (GRID, "Exactly one pair (i,j) satisfies S_{i,j}= G.", "2 1 / G / . / 1 1", "2 1 / G / G / 1 1"),
    (GRID, r"S_{i,1} and S_{i,W} are # for every 1 \leq i \leq H.", "1 3 / #.# / 1 1", "1 3 / ##. / 1 1"),
    ("N / S", "S is a string of length 2N consisting of (, ), and ?.", "1 / (?", "1 / (", "1 / (,"),
    ("S",
     "S is a string of lowercase English letters with a length between 2 and 3, inclusive.",
     "ab", "a", "abcd", "aB"),
    ("S", "S is a length-3 string consisting of A and a.", "AaA", "Aa", "Aab"),
    ("S",
     "S is a non-empty string of length at most 2 consisting of digits from 1 through 9.", "19", "10", "111"),
    ("N / S", "S is a length 2N string consisting of N Ws and N Bs.", "1 / BW", "1 / BB"),
    ("S / T",
     "The lengths of S and T are equal and between 1 and 2, inclusive.",
     "a / b", "a / bb", "aaa / bbb"),
    ("S", "S contains exactly two |s.", "|a|", "|a", "|||"),
    ("S", "S is a permutation of abc.", "cab", "aab", "ab"),
    ("S", "S does not end with ..", "a.b", "ab."),
    ("S", "The first character of S is an uppercase English letter.", "Ab", "aB"),
    ("C", "C is Red, Green, or Blue.", "Red", "Re"),
    ("p q", "Each of p and q is A,B, or C.", "A C", "A D", "AB C"),
    (WORDS, r"|S_1|+|S_2|+\ldots+|S_N|\leq 3", "2 / a / bc", "2 / ab / bc"),
    (WORDS, r"S_1, S_2, \dots, S_N are all distinct.", "2 / aa / ab", "2 / a / a"),
    (WORDS, "S_i contains at least one x.", "2 / xa / x", "2 / xx / a"),
    (QUERIES, r"For queries of the first type, 1 \le i \le N.", "2 1 / 1 2 9", "2 1 / 1 3 1"),
    (QUERIES, r"In a Type 2 query, x < y.", "2 2 / 1 1 9 / 2 1 2", "2 1 / 2 2 2"),
    (QUERIES, r"For each operation in the second format, y \in \{1, 2\}.", "2 1 / 2 9 2", "2 1 / 2 1 3"),
    (QUERIES, r"1 \le x, y \le N", "2 2 / 1 9 2 / 2 1 2", "2 1 / 1 1 3", "2 1 / 2 3 1", "2 1 / 2 1 3"),
    (QUERIES, "There is at least one query of type 2.", "2 1 / 2 1 2", "2 1 / 1 1 1"),
    (QUERIES, "The number of queries of the first type is at most 1.", "2 1 / 1 1 2", "2 2 / 1 1 1 / 1 1 1"),
]  # fmt: skip


@pytest.mark.parametrize("row", LINES, ids=lambda row: row[1][:50])
def test_a_line_passes_what_keeps_to_it_and_excludes_what_breaks_it(row):
    notation, line, valid, *invalid = row
    reading = reading_of(notation, valid, line, description=GRAPH)

    assert reading.constraints.read == (line,)
    assert reading.objection(as_lines(valid)) is None
    for text in invalid:
        assert reading.objection(as_lines(text)).startswith("breaks the constraint"), text


# Each sample fits the nearest misreading, so that only the reader's care leaves the line unread.
UNREAD = [
    (LIST, r"1 \le A_i \le 9\ (2 \le i \le N)", "2 / 1 1"),
    (LIST, r"1 \le A_i \le 9 (1 \le i < N)", "2 / 1 1"),
    (LIST, r"A_2 < A_3 < \dots < A_N", "3 / 1 2 3"),
    (LIST, r"\sum_{i=2}^N A_i \le 9", "2 / 1 1"),
    (LIST, r"A_i \le A_j (i < j)", "1 / 1"),
    (LIST, r"A_i \ne A_j if i \ne j and A_i \ne -1.", "2 / 1 2"),
    (LIST, r"A is a permutation of (1, \dots, 2N).", "2 / 1 2"),
    (LIST, r"1 \le A_i \le Z", "1 / 1"),
    (LIST, r"A_i \equiv 1", "1 / 1"),
    (LISTS, r"A_i \le B_i", "1 1 / 1 / 2"),
    (LIST, r"A_i \le 0 for some 1 \le i \le N.", "1 / 0"),
    (ROWS, "u_i and v_i are distinct.", "2 1 / 1 2"),
    (ROWS, "The given graph is a tree obtained by the procedure.", "2 1 / 1 2"),
    (RAGGED, r"\sum_{j=1}^{C_i} A_{i,j} \le 9", "1 / 1 1"),
    (TABLE, r"A_{i,j} > 0 (i \neq j)", "1 / 1"),
    (GRID, r"S_{i,1}, \dots, S_{i,W} are distinct.", "1 2 / ab / 1 1"),
    ("S", "S is a string consisting of two different lowercase English letters.", "ab"),
    ("N", "An answer always exists.", "1"),
    (QUERIES, r"For queries of type 3, x \le 9.", "2 1 / 1 1 1"),
]


@pytest.mark.parametrize(("notation", "line", "sample"), UNREAD, ids=[row[1][:50] for row in UNREAD])
def test_a_line_that_is_not_wholly_understood_is_unread(notation, line, sample):
    assert reading_of(notation, sample, line, description=GRAPH).constraints.unread == (line,)


def test_a_line_that_a_sample_breaks_is_dropped_and_excludes_nothing():
    reading = reading_of("N M", "5 1", r"N \le 4", r"M \le 4")

    assert (reading.constraints.read, reading.constraints.dropped) == ((r"M \le 4",), (r"N \le 4",))
    assert reading.objection("9 1") is None


def test_a_nested_bullet_is_no_minus_sign():
    assert "N is 1, M is 1" in reading_of("N M", "1 2", r"  - N \ne M").objection("1 1")


def test_the_lines_of_a_sub_list_are_unread():
    lines = (r"N \le 9", "If N is odd, the following hold:", r"M \le 4", "All input values are integers.")
    assert reading_of("N M", "1 1", *lines).constraints.unread == lines[1:3]


@pytest.mark.parametrize("size", [5, 2000])
def test_small_and_large_graphs_are_connected_or_not_alike(size):
    reading = reading_of(ROWS, "2 1 / 1 2", "The graph is connected.", description=GRAPH)
    order = random.Random(size).sample(range(1, size + 1), size)

    def objection(edges):
        return reading.objection(reading.write([size, len(edges), *map(list, zip(*edges, strict=True))]))

    path = list(pairwise(order))
    assert objection(path) is None
    assert objection([*path[:1], *path[2:], path[0]]).endswith("(the graph has 2 components)")


def test_a_directed_graph_may_have_an_edge_both_ways():
    description = "A directed graph has N vertices. Edge i goes from vertex u_i to vertex v_i."
    lines = ("The given graph is simple.", "There is a path from vertex 1 to vertex N.")
    reading = reading_of(ROWS, "2 1 / 1 2", *lines, description=description)

    assert reading.objection("2 2 1 2 2 1") is None
    assert "there is no path" in reading.objection("2 1 2 1")
    assert reading_of(ROWS, "2 1 / 1 2", *lines).constraints.unread == lines  # nothing names its edges
