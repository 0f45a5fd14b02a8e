"""Respell a statement's TeX as plain text: `1\\le A _ {i,j}\\le 10^{9}` becomes `1 <= A[i][j] <= 10^9`."""

import re

DOTS = "..."

_MAX_DEPTH = 20
_COMMANDS = {
    **dict.fromkeys(("le", "leq", "leqq", "leqslant"), " <= "),
    **dict.fromkeys(("ge", "geq", "geqq", "geqslant"), " >= "),
    **dict.fromkeys(("ne", "neq"), " != "),
    **dict.fromkeys(("dots", "ldots", "cdots", "vdots", "dotsc", "dotsb"), f" {DOTS} "),
    **dict.fromkeys(("times", "cdot"), " * "),
    **dict.fromkeys(("implies", "Rightarrow", "Longrightarrow"), " implies "),
    **dict.fromkeys(("left", "right", "displaystyle", "limits", "bigl", "bigr", "rm"), ""),
    **dict.fromkeys(("rvert", "vert"), "|"),
    **dict.fromkeys((" ", ",", ";", ":", "quad", "qquad"), " "),
    **{name: name for name in ("min", "max", "#", "%", "&")},
    "lt": " < ",
    "gt": " > ",
    "in": " in ",
    "notin": " not in ",
    "not": " not ",
    "sum": " sum",
    "lbrace": "{",
    "{": "{",
    "rbrace": "}",
    "}": "}",
    "!": "",
    "bmod": " % ",
    "lfloor": " floor(",
    "rfloor": ")",
    "lceil": " ceil(",
    "rceil": ")",
}
_WITH_ARGUMENTS = {
    **dict.fromkeys(("mathrm", "text", "texttt", "textrm", "textbf", "mathit", "mathtt", "mathbf"), "{0}"),
    **dict.fromkeys(("frac", "dfrac", "tfrac"), "(({0})/({1}))"),
    **dict.fromkeys(("binom", "dbinom"), "binomial({0}, {1})"),
    "operatorname": "{0}",
    "color": "{1}",
    "textcolor": "{1}",
    "sqrt": "sqrt({0})",
    "hspace": " ",
}
_ARITY = {name: 2 if "{1}" in spelling else 1 for name, spelling in _WITH_ARGUMENTS.items()}
# Upstream lost the space after a command, so `\dotsS_1` is `\dots` and then a name, which no command has.
_COMMAND = re.compile(
    r"\\(?:(?:[lc]?dots)(?=[A-Za-z] ?_(?<![bc] _))|[a-z]+|[A-Z][a-z]+|.?)",
)
_SCRIPT = re.compile(r"(?<=[\w'})|\]]) ?([_^]) ?(?=[\w{\\])")
_SYMBOLS = str.maketrans(
    {"≤": " <= ", "≥": " >= ", "≠": " != ", "\u2212": "-", "\u00d7": " * ", "…": f" {DOTS} ", "⋮": DOTS}
    | {"\xa0": " ", "$": None, "\u200b": None}
)


def plain(text: str) -> str:
    """A command that we do not know stays as it is, and so makes its line unreadable."""
    text = re.sub(r"(?<=\d)(?:\\,|\{,\})(?=\d{3}\b)", "", text.translate(_SYMBOLS))
    return "\n".join(" ".join(_respell(" ".join(line.split()), 0).split()) for line in text.splitlines())


def split_at_commas(text: str) -> list[str]:
    """At those outside all brackets."""
    parts, depth, start = [], 0, 0
    for position, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if character == "," and not depth:
            parts.append(text[start:position].strip())
            start = position + 1
    return [*parts, text[start:].strip()]


def _respell(text: str, depth: int) -> str:
    if depth > _MAX_DEPTH:
        return text
    written, position = [], 0
    while position < len(text):
        if script := _SCRIPT.match(text, position):
            argument, position = _argument(text, script.end(), depth)
            written.append(_subscript(argument) if script[1] == "_" else _superscript(argument))
        elif text[position] == "\\":
            spelling, position = _command(text, position, depth)
            written.append(spelling)
        else:
            written.append(text[position])
            position += 1
    return "".join(written)


def _command(text: str, start: int, depth: int) -> tuple[str, int]:
    command = _COMMAND.match(text, start)
    assert command is not None
    name, position = command[0][1:], command.end()
    if name in ("displaystyle", "rm") and text.startswith("{", position):
        return _argument(text, position, depth)
    if name == "lvert":
        return "|", position + text.startswith(" ", position)
    if name not in _WITH_ARGUMENTS:
        return _COMMANDS.get(name, command[0]), position
    arguments = []
    for _ in range(_ARITY[name]):
        argument, position = _argument(text, position, depth, whole_number=False)
        arguments.append(argument)
    return _WITH_ARGUMENTS[name].format(*arguments), position


def _argument(text: str, start: int, depth: int, *, whole_number: bool = True) -> tuple[str, int]:
    """A group in braces, or else one symbol. Also where it ends."""
    start += text.startswith(" ", start)
    if text.startswith("\\", start) and depth < _MAX_DEPTH:
        return _command(text, start, depth + 1)
    if not text.startswith("{", start):
        number = re.match(r"\d+", text[start:]) if whole_number else None
        end = start + (number.end() if number else 1)
        return text[start:end], end
    level = 0
    for end in range(start, len(text)):
        level += (text[end] == "{") - (text[end] == "}")
        if not level:
            return _respell(text[start + 1 : end], depth + 1).strip(), end + 1
    return text[start:], len(text)


def _subscript(argument: str) -> str:
    return "".join(f"[{index.strip('{}').replace(' ', '')}]" for index in split_at_commas(argument))


def _superscript(argument: str) -> str:
    return f"^{argument}" if argument.isalnum() else f"^({argument})"
