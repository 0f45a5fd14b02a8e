"""The messages that ask a model for a program. See docs/reference/runner.md for writing a template."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import jinja2
import jinja2.meta
import jinja2.sandbox

from multi_lcb.judge.toolchains.libraries import Library, known_names, task_libraries
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Messages, Task
from multi_lcb.support.errors import InputError

DEFAULT_TEMPLATE = Path(__file__).with_name("prompt.jinja")
PAPER_TEMPLATE = Path(__file__).with_name("paper.jinja")

_ENVIRONMENT = jinja2.sandbox.SandboxedEnvironment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def library_names(task: Task, runtime: Runtime, libraries: Iterable[Library]) -> list[str]:
    """Name the libraries that are for this language, among `libraries` and the task's own."""
    return known_names([*libraries, *task_libraries(task.libraries, runtime)], runtime)


def build_messages(
    task: Task, runtime: Runtime, template: Path | None = None, libraries: Iterable[Library] = ()
) -> Messages:
    """Render a task's prompt.

    The template's text is the user's message. Its variable `system`, if set, is the system message.
    """
    path = template or DEFAULT_TEMPLATE
    names = library_names(task, runtime, libraries)
    variables = {
        "statement": task.statement.strip(),
        "original": task.question_content,
        "converted": task.signature is not None,
        "samples": task.public_tests,
        "interactive": task.interactive,
        "task": task,
        "libraries": names,
        "language": replace(runtime, prompt_note=_note(runtime, names)) if names else runtime,
    }
    try:
        module = _compile(path.read_text(encoding="utf-8-sig")).make_module(variables)
        texts = {"system": str(getattr(module, "system", "")), "user": str(module)}
        "".join(texts.values()).encode()  # half of a surrogate pair cannot be sent
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"{path}: line {error.lineno}: {error.message}") from error
    except RecursionError:
        raise InputError(f"{path}: it is nested too deeply, or calls itself without end") from None
    except Exception as error:  # a template is the user's program, and can raise anything
        raise InputError(f"{path}: {str(error) or type(error).__name__}") from error
    if not getattr(module, "keep_whitespace", False):
        texts = {role: text.strip() for role, text in texts.items()}
    return [{"role": role, "content": text} for role, text in texts.items() if text]


def _note(runtime: Runtime, names: list[str]) -> str:
    note = runtime.prompt_note if runtime.library_note is None else runtime.library_note
    return f"{note.strip()} These libraries are installed too: {', '.join(names)}.".strip()


@lru_cache(maxsize=8)
def _compile(source: str) -> jinja2.Template:
    tree = _ENVIRONMENT.parse(source)
    if not jinja2.meta.find_undeclared_variables(tree) & {"statement", "original", "task"}:
        raise ValueError("the template never shows the problem: put {{ statement }} in it")
    return _ENVIRONMENT.from_string(tree)
