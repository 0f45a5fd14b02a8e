"""Takes the program out of a model's reply. The rules are in docs/runner.md."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.verdicts import Verdict

_OPEN_THOUGHT = r"(?:<think(?:ing)?>|\[THINK\])"
_CLOSE_THOUGHT = r"(?:</think(?:ing)?>|\[/THINK\])"
# A tag inside a line of code, such as print("</think>"), is not a marker.
_THOUGHT_START = re.compile(rf"^[ \t]*{_OPEN_THOUGHT}|{_OPEN_THOUGHT}[ \t]*$", re.MULTILINE)
_THOUGHT_END = re.compile(_CLOSE_THOUGHT)
# Some chat templates open the thought in the prompt, so that the reply only closes it.
_LONE_THOUGHT_END = re.compile(rf"""(?<!["']){_CLOSE_THOUGHT}(?!["'])""")

_OPENING = re.compile(r"(?P<indent>[ \t]*)(?P<fence>`{3,}|~{3,}(?!.*~))(?P<info>[^`]*)")
_OPENING_AFTER_PROSE = re.compile(r"(?P<indent>)[^`]*(?:`[^`]+`[^`]+)*(?P<fence>`{3,})(?P<info>[\w+#]*)\s*")
_TAG = re.compile(r"[a-z][\w+#-]*")
_NOT_PROGRAMS = frozenset(
    {"text", "txt", "plain", "plaintext", "input", "output", "console", "markdown", "md", "math", "latex"}
    | {"bash", "sh", "shell", "json", "toml", "xml", "yaml", "diff"}
)


@dataclass
class _Block:
    fence: str
    indent: int
    tag: str
    lines: list[str] = field(default_factory=list)
    closed: bool = False

    def add(self, line: str) -> None:
        margin = len(line) - len(line.lstrip(" \t"))
        if line.strip():
            # Code that starts left of an indented fence must keep its shape.
            self.indent = min(self.indent, margin)
        self.lines.append(line)

    @property
    def code(self) -> str:
        return "".join(line[self.indent :] + "\n" for line in self.lines)


def shows_thought(reply: str | None) -> bool:
    """Whether the text has a marker that starts or ends a thought."""
    return bool(reply and (_THOUGHT_START.search(reply) or _LONE_THOUGHT_END.search(reply)))


def extract_code(
    reply: str | None, runtime: Runtime, truncated: bool = False, thinks: bool = False
) -> str | Verdict:
    """The reply's final program, or why it has none.

    `truncated` says that the token limit ended it, and `thinks` that the text starts inside a thought.
    """
    if thinks and truncated and not shows_thought(reply):
        return Verdict.TRUNCATED
    answer = _without_thoughts((reply or "").replace("\r\n", "\n"))
    if answer is None:
        return Verdict.TRUNCATED
    blocks = [block for block in _blocks(answer) if block.code.strip() or (truncated and not block.closed)]
    names = {name.lower().lstrip(".") for name in _names(runtime)}
    candidates = (
        [block for block in blocks if block.tag in names or block.tag.rstrip("0123456789") in names]
        or [block for block in blocks if not block.tag]
        or [block for block in blocks if block.tag not in _NOT_PROGRAMS]
    )
    if not candidates:
        return Verdict.TRUNCATED if truncated else Verdict.NO_CODE
    return candidates[-1].code if candidates[-1].closed else Verdict.TRUNCATED


def _names(runtime: Runtime) -> tuple[str, ...]:
    return (runtime.name, runtime.title, runtime.fence, *runtime.aliases, *runtime.extensions)


def _without_thoughts(reply: str) -> str | None:
    """None if a thought never ends."""
    while start := _THOUGHT_START.search(reply):
        end = _THOUGHT_END.search(reply, start.end())
        if not end:
            return None
        reply = f"{reply[: start.start()]}\n{reply[end.end() :]}"
    return _LONE_THOUGHT_END.split(reply)[-1]


def _blocks(answer: str) -> Iterator[_Block]:
    """Markdown's fenced blocks, and the near misses that models write: a fence that shares its line."""
    block: _Block | None = None
    for line in answer.split("\n"):
        if block is None:
            block = _open(_OPENING.fullmatch(line) or _OPENING_AFTER_PROSE.fullmatch(line))
            continue
        text, mark = line.strip(), block.fence[0]
        if text.startswith(block.fence):
            rest = text.lstrip(mark)
            block.closed = True
            yield block
            # A tagged fence starts the next block even though this one was never closed.
            block = _open(_OPENING.fullmatch(line)) if _TAG.fullmatch(rest) else None
        elif mark == "`" and text.endswith(block.fence) and text.count(mark) == len(block.fence):
            block.add(line.rstrip().rstrip(mark))
            block.closed = True
            yield block
            block = None
        else:
            block.add(line)
    if block:
        yield block


def _open(match: re.Match[str] | None) -> _Block | None:
    if not match:
        return None
    tag = _TAG.search(match["info"].lower())
    return _Block(match["fence"], len(match["indent"]), tag[0] if tag else "")
