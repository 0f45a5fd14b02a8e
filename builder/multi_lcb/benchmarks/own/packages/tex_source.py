"""Prepares a LaTeX statement for parsing: its `\\input` files, its own macros, its comments and its code."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass

from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.zips import PackageError

MOST_CHARACTERS = 200_000

_MOST_EXPANSIONS, _DEEPEST = 10_000, 30
_TOKEN = re.compile(
    r"""\\begin\{(?P<environment>[vV]erbatim\*?|alltt|lstlisting|minted|comment)\}
      | \\(?:verb\*?|lstinline)(?P<delimiter>[^\sA-Za-z\[])
      | \\char(?:`\\?(?P<character>.)|(?P<number>\d{2,3})[ ]?)
      | (?P<comment>%[^\n]*(?:\n[ \t]*+(?!\n))?)
      | \\(?P<macro>[A-Za-z]+)
      | \\.""",
    re.VERBOSE,
)
_DEFINERS = ("newcommand", "renewcommand", "providecommand", "DeclareMathOperator", "def", "gdef")
_DEFINED = re.compile(
    r"\*?\s*+\{?\s*+\\(?P<name>[A-Za-z]+)\s*+\}?\s*+"
    r"(?:\[(?P<count>\d)\]\s*+(?:\[(?P<default>[^\]]*)\])?|(?P<parameters>(?:#\d)*))"
)
_CODE_FILES = ("lstinputlisting", "verbatiminput", "VerbatimInput")
_ONE_TOKEN = re.compile(r"\s*+(\\[A-Za-z]+|\\?.|$)")
_OPTION = re.compile(r"\s*+\[([^\]]*)\]")
_CONDITIONAL = re.compile(r"\\(if(?!f\b|thenelse)[a-zA-Z]*|else|fi)(?![A-Za-z])")
_CODE_MARK = re.compile("\ue000(\\d+)\ue001")


@dataclass(frozen=True)
class _Macro:
    body: str
    count: int = 0
    default: str | None = None
    """Of the first argument, if that is optional."""


class TexSource:
    """Code is replaced by marks, so that no later step changes it. `with_code` puts it back."""

    def __init__(self, files: PackageFiles, name: str, constants: Mapping[str, str]) -> None:
        self._files, self._name, self._constants = files, name, constants
        self._macros = {"timelimit": _Macro("(the time limit)")}
        self._code: list[str] = []
        self._expansions = self._characters = 0
        self.text = self._expand(self._read(name), depth=0)

    def with_code(self, text: str) -> str:
        return _CODE_MARK.sub(lambda mark: self._code[int(mark[1])], text)

    def _read(self, name: str) -> str:
        return re.sub("[\ue000\ue001]", "", self._files.text(name))

    def _expand(self, text: str, depth: int) -> str:
        self._expansions += 1
        self._count(text)
        if depth > _DEEPEST or self._expansions > _MOST_EXPANSIONS:
            raise PackageError(f"{self._name}: a macro or an \\input expands without end")
        pieces, position, end_of_macro = [], 0, -1
        while token := _TOKEN.search(text, position):
            pieces.append(text[position : token.start()])
            piece, position = self._replace(token, depth)
            # Without the space, `\le\name` could become the unknown `\len`.
            follows_a_macro = token.start() == end_of_macro and piece[:1].isalpha()
            pieces.append(f" {piece}" if follows_a_macro else piece)
            end_of_macro = position if re.search(r"\\[A-Za-z]+$", piece[-50:]) else -1
        return "".join([*pieces, text[position:]])

    def _count(self, text: str) -> None:
        self._characters += len(text)
        if self._characters > MOST_CHARACTERS:
            raise PackageError(f"{self._name} is longer than the limit of {MOST_CHARACTERS:,} characters")

    def _replace(self, token: re.Match[str], depth: int) -> tuple[str, int]:
        """Return what stands for a token and its arguments, and where they end."""
        text, end = token.string, token.end()
        if environment := token["environment"]:
            body, end = self._until(f"\\end{{{environment}}}", text, end)
            options, _, lines = body.partition("\n")
            code = lines if re.match(r"\s*($|[\[{])", options) else body
            return "" if environment == "comment" else self._block(code), end
        if delimiter := token["delimiter"]:
            code, end = self._until("}" if delimiter == "{" else delimiter, text, end)
            return self._mark(f"`{code}`"), end
        if token["character"] or token["number"]:
            return self._mark(token["character"] or chr(int(token["number"]))), end
        if token["macro"]:
            return self._replace_macro(token["macro"], text, end, depth)
        return "" if token["comment"] else token[0], end

    def _replace_macro(self, name: str, text: str, end: int, depth: int) -> tuple[str, int]:
        if name in self._macros:
            body, end = self._call(self._macros[name], text, end)
            return self._expand(body, depth + 1), end
        if name in _DEFINERS and (defined := _DEFINED.match(text, end)):
            body, end = self._argument(text, defined.end())
            count = int(defined["count"] or len(defined["parameters"]) // 2)
            body = rf"\operatorname{{{body}}}" if name == "DeclareMathOperator" else body
            self._macros[defined["name"]] = _Macro(body, count, defined["default"])
            return "", end
        if name == "iffalse":
            return "", _end_of_false_branch(text, end)
        if name not in ("input", "include", "constant", "url", "href", *_CODE_FILES):
            return f"\\{name}", end
        option = _OPTION.match(text, end)
        argument, end = self._argument(text, option.end() if option else end)
        return self._replace_by_argument(name, argument.strip(), depth), end

    def _replace_by_argument(self, macro: str, argument: str, depth: int) -> str:
        if macro == "href":
            return ""  # its second argument is the text
        if macro == "url":
            return self._mark(argument)
        if macro == "constant":
            if argument not in self._constants:
                raise PackageError(f"{self._name}: problem.yaml has no constant {argument[:60]!r}")
            return self._expand(self._constants[argument], depth + 1)
        path = posixpath.join(posixpath.dirname(self._name), argument)
        content = self._read(f"{path}.tex" if f"{path}.tex" in self._files else path)
        if macro not in _CODE_FILES:
            return self._expand(content, depth + 1)
        self._count(content)
        return self._block(content)

    def _call(self, macro: _Macro, text: str, end: int) -> tuple[str, int]:
        arguments = []
        if macro.default is not None:
            option = _OPTION.match(text, end)
            arguments.append(option[1] if option else macro.default)
            end = option.end() if option else end
        while len(arguments) < macro.count:
            argument, end = self._argument(text, end)
            arguments.append(argument)
        if not macro.count and text.startswith("{}", end):
            end += 2
        by_number = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
        if macro.body.count("#") * max(map(len, arguments), default=0) > MOST_CHARACTERS:
            raise PackageError(f"{self._name}: a macro expands without end")
        return re.sub(r"#\d", lambda found: by_number.get(found[0], found[0]), macro.body), end

    def _argument(self, text: str, start: int) -> tuple[str, int]:
        """Read one argument: a group in braces, or else a single token."""
        first = _ONE_TOKEN.match(text, start)
        assert first is not None
        if first[1] != "{":
            return first[1], first.end()
        depth = 0
        for brace in re.compile(r"\\.|[{}]").finditer(text, first.start(1)):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if depth == 0:
                return text[first.end() : brace.start()], brace.end()
        raise PackageError(f"{self._name}: a brace is not closed, in {text[first.start(1) :][:40]!r}")

    def _until(self, ending: str, text: str, start: int) -> tuple[str, int]:
        end = text.find(ending, start)
        if end < 0:
            raise PackageError(f"{self._name}: {ending} is missing after {text[start:][:40]!r}")
        return text[start:end], end + len(ending)

    def _block(self, code: str) -> str:
        return f"\n\n{self._mark(fenced(code.rstrip()))}\n\n"

    def _mark(self, code: str) -> str:
        self._code.append(code)
        return f"\ue000{len(self._code) - 1}\ue001"


def fenced(code: str) -> str:
    """Make a Markdown code block, with a fence that the code itself does not hold."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}\n{code.removesuffix(chr(10))}\n{fence}"


def _end_of_false_branch(text: str, start: int) -> int:
    depth = 0
    for found in _CONDITIONAL.finditer(text, start):
        if depth == 0 and found[1] in ("else", "fi"):
            return found.end()
        depth += {"else": 0, "fi": -1}.get(found[1], 1)
    return len(text)
