"""The messages that ask a model for a program. See docs/runner.md for writing a template."""

from functools import lru_cache
from pathlib import Path

import jinja2
import jinja2.meta
import jinja2.sandbox

from multi_lcb.errors import InputError
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.task import Messages, Task

DEFAULT_TEMPLATE = Path(__file__).with_name("prompt.jinja")

_ENVIRONMENT = jinja2.sandbox.SandboxedEnvironment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def build_messages(task: Task, runtime: Runtime, template: Path | None = None) -> Messages:
    """The template's text is the user's message, and its variable `system`, if set, the system message."""
    path = template or DEFAULT_TEMPLATE
    try:
        compiled = _compile(path.read_text(encoding="utf-8-sig"))
        module = compiled.make_module(
            {"statement": task.statement.strip(), "task": task, "language": runtime}
        )
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except jinja2.TemplateSyntaxError as error:
        raise InputError(f"{path}: line {error.lineno}: {error.message}") from error
    except (jinja2.TemplateError, TypeError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error
    texts = {"system": str(getattr(module, "system", "")).strip(), "user": str(module).strip()}
    return [{"role": role, "content": text} for role, text in texts.items() if text]


@lru_cache(maxsize=8)
def _compile(source: str) -> jinja2.Template:
    tree = _ENVIRONMENT.parse(source)
    if not jinja2.meta.find_undeclared_variables(tree) & {"statement", "task"}:
        raise ValueError("the template never shows the problem: put {{ statement }} in it")
    return _ENVIRONMENT.from_string(tree)
