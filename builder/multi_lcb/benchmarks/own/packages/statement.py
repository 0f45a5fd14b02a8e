"""A package's statement as one Markdown text, with its limits and its samples."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from multi_lcb.benchmarks.own.packages.config import PackageConfig
from multi_lcb.benchmarks.own.packages.data import SAMPLE
from multi_lcb.benchmarks.own.packages.files import PackageFiles
from multi_lcb.benchmarks.own.packages.latex import LatexStatement, picture_mark
from multi_lcb.benchmarks.own.packages.tex_source import MOST_CHARACTERS, TexSource, fenced
from multi_lcb.benchmarks.own.packages.yaml_keys import with_constants
from multi_lcb.benchmarks.zips import PackageError
from multi_lcb.support.wording import named

# DOMjudge keeps its statement beside problem.yaml.
_FOLDERS = ("statement", "problem_statement", "")
_FILE = re.compile(r"problem(?:\.(?P<language>[a-zA-Z-]+))?\.(?P<format>md|tex|txt|html|pdf)")
_PICTURE = re.compile(r"""!\[([^\]\n]{0,300})\][(\[]([^)\]\s]{0,300}+)[^)\]\n]{0,300}[)\]]|<img\b[^<>]*>""")
_SOURCE = re.compile(r"""src=["']?([^"'\s>]{1,100})""")
_CODE_OR_COMMENT = re.compile(r"(```.*?(?:```|\Z)|`[^`\n]*`)|<!--.*?(?:-->|\Z)", re.DOTALL)
_SAMPLE_PLACE = re.compile(r"\{\{(nextsample|remainingsamples)\}\}")
_INTERACTION = ".interaction"
_SHOWN_INPUTS, _SHOWN_OUTPUTS = (".in.statement", ".in"), (".ans.statement", ".out", ".ans")

_INTERACTION_KEY = (
    "Your program reads each line that starts with `<`, and writes each line that starts with `>`. "
    "Those first characters are not part of the lines."
)
_FULL_MARKS = "Only a program that earns the full score counts as correct."


@dataclass(frozen=True)
class PackageStatement:
    title: str
    text: str
    review: tuple[str, ...] = ()


def read_statement(files: PackageFiles, config: PackageConfig) -> PackageStatement:
    name, language = _best_file(files)
    found = _from_latex(files, name, config) if name.endswith(".tex") else _from_markdown(files, name, config)
    if not re.search(r"\w", re.sub(r"\[A picture .*\]", "", _SAMPLE_PLACE.sub("", found.text))):
        raise PackageError(f"its statement, {name}, has no text")
    title = config.title or found.title
    parts = [
        f"# {title}" if title and not found.text.startswith(f"# {title}") else "",
        _limits(config),
        _with_samples(found.text, _samples(files, config)),
        _FULL_MARKS if "scoring" in config.types else "",
    ]
    statement = PackageStatement(title, "\n\n".join(filter(None, parts)) + "\n", found.review)
    if len(statement.text) > MOST_CHARACTERS:
        raise PackageError(
            f"with its samples, its statement is over the limit of {MOST_CHARACTERS:,} characters"
        )
    if not _is_english(language):
        return replace(
            statement, review=(*found.review, f"it has no English statement as text, so it uses {name}")
        )
    return statement


def is_shown(files: PackageFiles, config: PackageConfig, case: str) -> bool:
    """Tell whether the statement shows a test's own input and answer."""
    others = (_INTERACTION, ".in.statement", ".ans.statement")
    replaced = any(case + suffix in files for suffix in others)
    has_other_output = f"{case}.out" in files and f"{case}.ans" in files
    return case.startswith(f"{SAMPLE}/") and not (config.interactive or replaced or has_other_output)


def _is_english(language: str) -> bool:
    return language.partition("-")[0] == "en"


def _best_file(files: PackageFiles) -> tuple[str, str]:
    """Return the name and the language of the statement to use: text, and English if there is one."""
    languages = {
        posixpath.join(folder, name): found["language"] or "en"
        for folder in _FOLDERS
        for name in files.children(folder)
        if (found := _FILE.fullmatch(name))
    }
    texts = [name for name in languages if not name.endswith(".pdf")]
    if not texts:
        raise PackageError("its statement is only a PDF" if languages else "it has no statement")
    # A legacy package's problem.tex may be in any language, if a problem.en.tex lies beside it.
    best = min(texts, key=lambda name: (".en." not in name, not _is_english(languages[name])))
    return best, languages[best]


def _from_latex(files: PackageFiles, name: str, config: PackageConfig) -> PackageStatement:
    source = TexSource(files, name, config.constants)
    if r"\includepdf" in source.text:
        raise PackageError(f"its statement is only a PDF, which {name} includes")
    try:
        statement = LatexStatement(source.text)
    except RecursionError:
        raise PackageError(f"{name}: its braces are nested too deeply") from None
    except Exception as error:  # the parser has no error of its own for all that is malformed
        raise PackageError(f"{name}: it cannot be read as LaTeX: {error}") from error
    title, text = source.with_code(statement.title), source.with_code(statement.text)
    return PackageStatement(title, text, _picture_notes(statement.pictures))


def _from_markdown(files: PackageFiles, name: str, config: PackageConfig) -> PackageStatement:
    pictures = []

    def mark(found: re.Match[str]) -> str:
        source = _SOURCE.search(found[0])
        pictures.append(source[1] if source else (found[2] or "an image")[:100])
        return f"{picture_mark(pictures[-1])} {found[1] or ''}".strip()

    text = files.text(name)
    if len(text) > MOST_CHARACTERS:
        raise PackageError(f"{name} is longer than the limit of {MOST_CHARACTERS:,} characters")
    # A comment is not for the contestant, and may give the solution away.
    text = _CODE_OR_COMMENT.sub(lambda found: found[1] or "", with_constants(text, config.constants))
    text = _PICTURE.sub(mark, text).strip()
    return PackageStatement("", text, _picture_notes(pictures))


def _picture_notes(pictures: list[str]) -> tuple[str, ...]:
    names = named(list(dict.fromkeys(pictures)), 5)
    return (f"its statement has a picture that a model does not see: {names}",) if pictures else ()


def _limits(config: PackageConfig) -> str:
    """State the limits. A derived time is left out, so that the prompt is the same on every machine."""
    memory = f"Memory limit: {config.limits.memory_mb} MB."
    return f"Time limit: {config.limits.cpu_seconds:g} s. {memory}" if config.has_time_limit else memory


def _with_samples(text: str, samples: Iterator[str]) -> str:
    """Put the samples where the statement asks for them, and the rest at its end."""

    def fill(place: re.Match[str]) -> str:
        return next(samples, "") if place[1] == "nextsample" else "\n\n".join(samples)

    return "\n\n".join([_SAMPLE_PLACE.sub(fill, text).strip(), *samples])


def _samples(files: PackageFiles, config: PackageConfig) -> Iterator[str]:
    # An interactive problem's own input is a secret, even in a sample.
    inputs = _SHOWN_INPUTS[:1] if config.interactive else _SHOWN_INPUTS
    names = [f"{SAMPLE}/{name}" for name in files.below(SAMPLE)]
    cases = {
        name.removesuffix(end) for name in names for end in (_INTERACTION, *inputs) if name.endswith(end)
    }

    def block(case: str, suffixes: tuple[str, ...]) -> str:
        name = next((case + suffix for suffix in suffixes if case + suffix in files), None)
        return fenced(files.text(name) if name else "")

    for number, case in enumerate(sorted(cases), 1):
        if case + _INTERACTION in files:
            yield f"## Sample Interaction {number}\n\n{_INTERACTION_KEY}\n\n{block(case, (_INTERACTION,))}"
        else:
            given, answer = block(case, inputs), block(case, _SHOWN_OUTPUTS)
            yield f"## Sample Input {number}\n\n{given}\n\n## Sample Output {number}\n\n{answer}"
