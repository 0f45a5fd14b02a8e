"""The comparisons of an output, as plain truths."""

from multi_lcb.benchmarks.lcb.checkers import PAPER_COMPARISON, comparison_of


def accepts(checker, signature, test, output):
    return comparison_of(checker, signature)(test, output).accepted


def accepts_paper(test, output):
    return PAPER_COMPARISON(test, output).accepted


def stored_answer_fault(checker, signature, test):
    return comparison_of(checker, signature).objection(test)
