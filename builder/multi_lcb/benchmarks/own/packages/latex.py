"""Turns a LaTeX statement into Markdown. Formulas stay as they are, and so does any macro that is unknown."""

import re
from collections.abc import Iterable
from functools import cache

from pylatexenc import latex2text, latexwalker, macrospec
from pylatexenc.latexwalker import (
    LatexCharsNode,
    LatexEnvironmentNode,
    LatexGroupNode,
    LatexMacroNode,
    LatexMathNode,
    LatexNode,
    LatexSpecialsNode,
)

_SPACE, _LINE_BREAK, _CELL, _ITEM = "\ue002", "\ue003", "\ue004", "\ue005"
"""Marks for what must outlast the tidying of white space."""

_LAYOUT_ONLY = """
    noindent indent centering center raggedright raggedleft hline toprule midrule bottomrule vfill pagebreak
    nopagebreak protect relax fi maketitle today bf it em tt rm sf sc sl bfseries itshape ttfamily normalfont
    tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge - / @ !
"""
# For each macro: its arguments, in pylatexenc's notation, and its Markdown, where {0} is the first of them.
_MACROS: dict[str, tuple[str, str]] = {
    **dict.fromkeys(("section", "chapter"), ("*[{", "\n\n## {2}\n\n")),
    **dict.fromkeys(("subsection", "subsubsection"), ("*[{", "\n\n### {2}\n\n")),
    "paragraph": ("*[{", "\n\n**{2}** "),
    "textbf": ("{", "**{0}**"),
    **dict.fromkeys(("emph", "textit", "textsl", "underline"), ("{", "*{0}*")),
    **dict.fromkeys(("textrm", "textsf", "textsc", "textnormal", "textup", "text", "mbox"), ("{", "{0}")),
    **dict.fromkeys(("fbox", "hbox", "centerline", "nolinkurl"), ("{", "{0}")),
    **dict.fromkeys(("textcolor", "colorbox", "scalebox"), ("[{{", "{2}")),
    "sout": ("{", "~~{0}~~"),
    "textsuperscript": ("{", "^{0}"),
    "textsubscript": ("{", "_{0}"),
    "enquote": ("{", '"{0}"'),
    "footnote": ("[{", " (Footnote: {1})"),
    "caption": ("*[{", "\n\nCaption: {2}\n\n"),
    "captionof": ("{{", "\n\nCaption: {1}\n\n"),
    "epigraph": ("{{", "\n\n{0} ({1})\n\n"),
    "item": ("[", f"{_ITEM}{{0}} "),
    "multicolumn": ("{{{", "{2}"),
    "multirow": ("[{{{", "{3}"),
    "parbox": ("[{{", "{2}"),
    "resizebox": ("*{{{", "{3}"),
    **dict.fromkeys(("ref", "eqref", "autoref", "cref", "Cref"), ("{", "({0})")),
    "\\": ("*[", _LINE_BREAK),
    **dict.fromkeys(("newline", "linebreak", "tabularnewline"), ("", _LINE_BREAK)),
    **dict.fromkeys(("par", "smallskip", "medskip", "bigskip", "newpage", "clearpage"), ("", "\n\n")),
    **dict.fromkeys((" ", "\n", ",", ";", ":", "quad", "qquad", "hfill", "xspace"), ("", " ")),
    "textvisiblespace": ("", "\N{OPEN BOX}"),
    "textquotesingle": ("", "'"),
    "textquotedbl": ("", '"'),
    "textasciicircum": ("", "^"),
    "textasciitilde": ("", "~"),
    "textunderscore": ("", "_"),
    "%": ("", "%"),
    "textbar": ("", "|"),
    "textless": ("", "<"),
    "textgreater": ("", ">"),
    **dict.fromkeys(("ldots", "dots", "textellipsis"), ("", "...")),
    "nextsample": ("", "\n\n{{{{nextsample}}}}\n\n"),
    "remainingsamples": ("", "\n\n{{{{remainingsamples}}}}\n\n"),
    **dict.fromkeys(("vspace", "hspace"), ("*{", " ")),
    **dict.fromkeys(("label", "cline", "phantom", "color", "rowcolor", "cellcolor"), ("[{", "")),
    **dict.fromkeys(("usepackage", "documentclass", "usetikzlibrary", "pagestyle", "lstset"), ("[{", "")),
    **dict.fromkeys(("setlength", "addtolength", "setcounter"), ("{{", "")),
    **dict.fromkeys(_LAYOUT_ONLY.split(), ("", "")),
}
_OWN_MACROS = {
    "problemname": "{",
    "texttt": "{",
    "t": "{",
    "includegraphics": "*[{",
    "includesvg": "*[{",
    "illustration": "[{{{",
    "ensuremath": "{",
}
_LISTS = ("itemize", "enumerate", "description", "compactitem", "compactenum")
_TABLES = {"tabular": "[{", "longtable": "[{", "tabularx": "{[{", "tabular*": "{[{"}
_ENVIRONMENTS = {
    **dict.fromkeys((*_LISTS, "figure", "figure*", "table", "table*"), "["),
    **dict.fromkeys(("minipage", "subfigure"), "[{"),
    **dict.fromkeys(("wrapfigure", "wraptable"), "[{{"),
    "multicols": "{",
    **_TABLES,
}
_SECTIONS = ("Input", "Output", "Interaction", "Scoring")
_FORMULAS = (
    "equation",
    "align",
    "alignat",
    "gather",
    "multline",
    "eqnarray",
    "displaymath",
    "math",
    "flalign",
)
_DRAWINGS = ("tikzpicture", "picture", "pspicture", "asy")
_ACCENTS = set("'`^\"~=.cHkruv")
_READS_A_CHARACTER, _SPARE_READS = 4, 10_000
_SPECIALS = {"~": _SPACE, "``": '"', "''": '"'}


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    """Gives up on a source whose unclosed brackets make the library parse it over and over."""

    def __init__(self, source: str) -> None:
        super().__init__(source, _context(), tolerant_parsing=True)
        self._tokens_left = _READS_A_CHARACTER * len(source) + _SPARE_READS

    def get_token(self, *arguments: object, **options: object) -> object:
        self._tokens_left -= 1
        if self._tokens_left < 0:
            raise ValueError("too many of its brackets are not closed")
        return super().get_token(*arguments, **options)


class LatexStatement:
    """Renders a statement, and keeps its title and the names of its pictures."""

    def __init__(self, source: str) -> None:
        self.title = ""
        self.pictures: list[str] = []
        self._in_code = self._in_table = False
        source = re.sub(f"[{_SPACE}-{_ITEM}]", "", source)
        nodes = _Walker(source).get_latex_nodes()[0]
        self.text = _tidied(self._render(nodes)).replace(_SPACE, " ").replace(_ITEM, "- ")

    def _render(self, nodes: Iterable[LatexNode | None]) -> str:
        pieces, keeps_braces = [], False
        for node in filter(None, nodes):
            if keeps_braces and isinstance(node, LatexGroupNode):  # an argument of an unknown macro
                pieces.append(f"{{{self._node(node)}}}")
                continue
            pieces.append(self._node(node))
            keeps_braces = isinstance(node, LatexMacroNode) and not _is_known(node.macroname)
        return "".join(pieces)

    def _node(self, node: LatexNode) -> str:
        if isinstance(node, LatexCharsNode):
            return str(node.chars if self._in_code else node.chars.replace("`", "'"))
        if isinstance(node, LatexMathNode):
            return str(node.latex_verbatim())
        if isinstance(node, LatexGroupNode):
            first = node.nodelist[0] if node.nodelist else None
            is_code = isinstance(first, LatexMacroNode) and first.macroname in ("tt", "ttfamily")
            return self._code(node.nodelist) if is_code else self._render(node.nodelist)
        if isinstance(node, LatexMacroNode):
            return self._macro(node)
        if isinstance(node, LatexEnvironmentNode):
            return self._environment(node)
        if isinstance(node, LatexSpecialsNode):
            written = str(node.specials_chars)
            return _CELL if written == "&" and self._in_table else _SPECIALS.get(written, written)
        return ""

    def _macro(self, node: LatexMacroNode) -> str:
        name, arguments = node.macroname, node.nodeargd.argnlist if node.nodeargd else []
        if name in _OWN_MACROS and arguments:
            return self._own_macro(name, arguments)
        if name in _MACROS:
            notation, markdown = _MACROS[name]
            texts = [self._render([argument]) for argument in arguments] + [""] * len(notation)
            if name == "multicolumn" and texts[0].isdigit():
                return texts[2] + _CELL * (min(int(texts[0]), 50) - 1)
            return markdown.format(*texts)
        if name in _ACCENTS and not self._render(arguments):
            return str(name)  # as in `\^{}`, which is the character itself
        if _is_known(name):
            return str(_symbols().node_to_text(node))
        return str(node.latex_verbatim())

    def _own_macro(self, name: str, arguments: list[LatexNode | None]) -> str:
        if name == "problemname":
            self.title = " ".join(self._render(arguments).replace(_SPACE, " ").split())
            return ""
        if name in ("texttt", "t"):
            return self._code(arguments)
        if name == "ensuremath":
            return f"${_as_written(arguments[0])}$"
        picture = self._picture(_as_written(arguments[2]))
        caption = self._render(arguments[3:]).replace(_SPACE, " ").strip()
        return f"{picture}Caption: {caption}\n\n" if caption else picture

    def _environment(self, node: LatexEnvironmentNode) -> str:
        name = node.environmentname
        if name.removesuffix("*") in _FORMULAS:
            return f"\n\n{node.latex_verbatim()}\n\n"
        if name in _DRAWINGS:
            return self._picture(name)
        outer, self._in_table = self._in_table, name in _TABLES
        body = self._render(node.nodelist)
        self._in_table = outer
        if name in _TABLES:
            body = _table(body)
        elif name in _LISTS:
            body = _list(body, numbered="enum" in name)
        return f"\n\n## {name}\n\n{body}\n\n" if name in _SECTIONS else f"\n\n{body}\n\n"

    def _code(self, nodes: Iterable[LatexNode | None]) -> str:
        outer, self._in_code = self._in_code, True
        code = self._render(nodes)
        self._in_code = outer
        return code if outer or not code else f"`{code}`"

    def _picture(self, name: str) -> str:
        self.pictures.append(name)
        return f"\n\n{picture_mark(name)}\n\n"


def picture_mark(name: str) -> str:
    return f"[A picture that is not shown here: {name}]"


def _as_written(argument: LatexNode | None) -> str:
    return str(argument.latex_verbatim()).removeprefix("{").removesuffix("}") if argument else ""


def _tidied(text: str) -> str:
    """Drop the source's indentation and its spare blank lines."""
    text = re.sub(r"[ \t]+", " ", text)
    text = re.sub(f" ?{_LINE_BREAK} ?\n?", "\n", text).replace(_CELL, " ")
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.strip(" ") for line in text.split("\n"))).strip()


def _list(body: str, *, numbered: bool) -> str:
    before, *items = map(_tidied, body.split(_ITEM))
    lines = [before]
    for number, item in enumerate(items, 1):
        bullet = f"{number}. " if numbered else "- "
        lines.append(bullet + re.sub(r"\n(?!\n)", "\n" + _SPACE * len(bullet), item))
    return "\n".join(lines)


def _table(body: str) -> str:
    rows = [[" ".join(cell.split()) for cell in row.split(_CELL)] for row in body.split(_LINE_BREAK)]
    if rows and rows[-1] == [""]:
        rows.pop()
    if rows:
        rows.insert(1, ["---"] * max(map(len, rows)))
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _is_known(macro: str) -> bool:
    """Tell whether a macro has a text: one of ours, or the library's for an accent or a symbol."""
    if macro in _MACROS or macro in _OWN_MACROS or macro in _ACCENTS:
        return True
    known = _symbols().latex_context.get_macro_spec(macro)
    # The library's other texts are made from arguments, and some lose a part of them.
    return bool(known and isinstance(known.simplify_repl, str) and len(known.simplify_repl) == 1)


@cache
def _symbols() -> latex2text.LatexNodes2Text:
    return latex2text.LatexNodes2Text(math_mode="verbatim")


@cache
def _context() -> macrospec.LatexContextDb:
    notations = {name: notation for name, (notation, _) in _MACROS.items() if name != "\\"} | _OWN_MACROS
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "statements",
        prepend=True,
        macros=[macrospec.MacroSpec(name, notation) for name, notation in notations.items()],
        environments=[macrospec.EnvironmentSpec(name, notation) for name, notation in _ENVIRONMENTS.items()],
    )
    return context
