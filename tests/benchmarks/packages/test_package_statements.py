"""A package's statement, as a model gets it."""

import pytest

from tests.support.packages import STATEMENT

HEAD = "# Double\n\nTime limit: 2 s. Memory limit: 2048 MB.\n\n"
SAMPLE = "## Sample Input 1\n\n```\n1\n```\n\n## Sample Output 1\n\n```\n2\n```"


def body(entry):
    assert entry.found.set_aside is None
    return entry.found.task.statement.removeprefix(HEAD).removesuffix(f"\n\n{SAMPLE}\n")


def test_a_statement_has_its_title_limits_text_and_samples(read):
    assert read().found.task.statement == f"{HEAD}Print $2n$.\n\n{SAMPLE}\n"


@pytest.mark.parametrize(
    ("latex", "markdown"),
    [
        (
            r"Let $1 \le n \le 2\cdot 10^{5}$ and \[a_i \bmod 7\]",
            r"Let $1 \le n \le 2\cdot 10^{5}$ and \[a_i \bmod 7\]",
        ),
        (
            "A\\begin{align*}x &= 1\\\\ y &= 2\\end{align*}",
            "A\n\n\\begin{align*}x &= 1\\\\ y &= 2\\end{align*}",
        ),
        (
            "\\section*{Input}\nOne line.\\begin{Output}Two.\\end{Output}",
            "## Input\n\nOne line.\n\n## Output\n\nTwo.",
        ),
        ("Seen % use a heap\nand 5\\% more", "Seen and 5% more"),
        (r"Shown\iffalse hint \ifx a\fi \else too\fi\begin{comment}x\end{comment}", "Shown too"),
        (r"Print ``\texttt{-- no\_way \#1}'' or {\tt ?}", 'Print "`-- no_way #1`" or `?`'),
        (r"Use \verb|a  %b\n| or \url{http://a.example/%20~}", r"Use `a  %b\n` or http://a.example/%20~"),
        ("Grid\\begin{verbatim}\n  #%\n\n\n \\x\n\\end{verbatim}", "Grid\n\n```\n  #%\n\n\n \\x\n```"),
        ("Do\\begin{lstlisting}[language=C]\nx--;\n\\end{lstlisting}", "Do\n\n```\nx--;\n```"),
        (r"\textbf{Not} \emph{na\"ive}, Erd\H{o}s\ldots", "**Not** *naïve*, Erdős..."),
        (r"Type \texttt{\^{}\~{}\textbackslash n\char`\\\char37 \{\}}", r"Type `^~\n\%{}`"),
        (r"At most 10\,000~cows\footnote{Or none.}", "At most 10 000 cows (Footnote: Or none.)"),
        (r"\newcommand{\maxn}{10^5}Up to $n \le\maxn$", r"Up to $n \le10^5$"),
        (r"\def\v{n}\newcommand\p[2][x]{(#1,#2)}See $\le\v$, \p{y} \p[a]{b}", r"See $\le n$, (x,y) (a,b)"),
        (r"It is \SI{3}{km} in \href{http://a.example/%}{town}", r"It is \SI{3}{km} in town"),
        (
            r"\begin{enumerate}\item a\begin{itemize}\item b\item[x:] c\end{itemize}\item d\end{enumerate}",
            "1. a\n\n   - b\n   - x: c\n2. d",
        ),
        (
            r"\begin{tabular}{|l|p{2cm}|}Group & $n$ \\ \hline \multicolumn{2}{c}{A \& B} \\\end{tabular}",
            "| Group | $n$ |\n| --- | --- |\n| A & B | |",
        ),
    ],
)
def test_latex_becomes_markdown_with_its_formulas(read, latex, markdown):
    assert body(read({STATEMENT: latex})) == markdown


def test_other_files_and_constants_are_put_in(read):
    entry = read(
        {
            "problem.yaml": "name: Double\nconstants: {most: {value: 1000, tex: '10^3'}}",
            STATEMENT: r"\input{limits} \lstinputlisting[language=C]{../attachments/a.c}",
            "problem_statement/limits.tex": r"From \constant{most} to $\constant{most.tex}$.",
            "attachments/a.c": "int  x;\n",
        }
    )
    assert body(entry) == "From 1000 to $10^3$.\n\n```\nint  x;\n```"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (STATEMENT, r"See\begin{figure}[h]\includegraphics[width=3cm]{map.png}\caption{A map}\end{figure}"),
        (STATEMENT, r"See\illustration{0.3}{map.png}{A map}"),
        ("statement/problem.en.md", "See ![A map](map.png 'x')"),
        ("statement/problem.en.md", 'See <img width=3 src="map.png"> A map'),
    ],
)
def test_a_picture_is_marked_and_listed_for_review(read, name, text):
    entry = read({name: text})
    assert "[A picture that is not shown here: map.png]" in body(entry)
    assert "A map" in body(entry)
    assert entry.found.review == ["its statement has a picture that a model does not see: map.png"]


def test_markdown_gets_its_constants_and_samples_but_not_its_comments(read):
    text = "At most {{most}}.<!-- use a heap -->\n\n{{nextsample}}\n\nPrint `<!-- x -->`."
    entry = read({"problem.yaml": "name: Double\nconstants: {most: 9}", "statement/problem.en.md": text})
    assert entry.found.task.statement == f"{HEAD}At most 9.\n\n{SAMPLE}\n\nPrint `<!-- x -->`.\n"


def test_english_is_preferred_and_another_language_is_noted(read):
    swedish = {"problem_statement/problem.da.tex": "Skriv ut."}
    assert body(read(swedish)) == "Print $2n$."
    entry = read(swedish | {STATEMENT: None, "problem_statement/problem.en.pdf": "%PDF"})
    assert body(entry) == "Skriv ut."
    assert "no English statement" in entry.found.review[0]


def test_the_title_can_come_from_the_statement(read):
    assert read({"problem.yaml": "# nothing here\n"}).found.task.question_title == "Double"


def test_a_sample_that_is_shown_otherwise_is_not_public(read):
    found = read({"data/sample/1.ans.statement": "two\n"}).found
    assert "```\ntwo\n```" in found.task.statement
    assert [test.public for test in found.tests] == [False, False]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({STATEMENT: None, "problem_statement/problem.pdf": "%PDF"}, "its statement is only a PDF"),
        ({STATEMENT: None, "problem.pdf": "%PDF"}, "its statement is only a PDF"),
        ({STATEMENT: r"\problemname{A}\includepdf{a.pdf}"}, "its statement is only a PDF"),
        ({STATEMENT: None}, "it has no statement"),
        ({STATEMENT: r"\problemname{A}\includegraphics{page.png}"}, "has no text"),
        ({STATEMENT: r"A \input{gone}"}, "problem_statement/gone is missing"),
        ({STATEMENT: r"A \input{../../../private}"}, "leads out of the package's folder"),
        ({STATEMENT: r"A \input{problem}"}, "expands without end"),
        ({STATEMENT: r"\def\a{\a\a}\a"}, "expands without end"),
        ({STATEMENT: r"\sqrt[\\[" * 30}, "too many of its brackets are not closed"),
        ({STATEMENT: "A" + "{" * 5000}, "nested too deeply"),
        ({STATEMENT: r"A \begin{verbatim} x"}, r"\end{verbatim} is missing"),
        ({STATEMENT: "x" * 200_001}, "longer than the limit of 200,000 characters"),
    ],
)
def test_a_statement_that_cannot_be_read_sets_the_package_aside(read, changes, reason):
    assert reason in read(changes).found.set_aside
