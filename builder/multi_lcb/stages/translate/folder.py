"""The stage's output, which is paid for: each program that passed, and every reply."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from multi_lcb.stages.program_folder import ProgramFolder
from multi_lcb.stages.references.families import family_of
from multi_lcb.stages.references.records import Reference, style_of
from multi_lcb.stages.validate.evidence import Cell
from multi_lcb.store.old_formats.translations import independent_source_in, results_file_in
from multi_lcb.support.documents import Format
from multi_lcb.support.files import write_text

TRANSLATED_FROM = "translated from "
MODEL_WRITTEN = "model-written"
"""The source of a program that the authoring model wrote from the statement alone."""

_README = """\
Model-written programs. They are paid for and cannot be made again: keep them with `dvc push`.

<question_id>/<language>.<extension>   A program that passed. You may edit it: the next build judges it again.
<question_id>/<language>.json          The model that wrote it, and from what.
replies/                               Every reply, under a digest of its request.
"""


@dataclass(frozen=True)
class _Origin:
    source: str
    model: str | None
    independent_source: str | None = None
    """Version 0.1 did not store it."""

    def speaks_for(self) -> str:
        """Return its source in a vote. Where that is a model, it is the model's family."""
        stored = self.independent_source or independent_source_in(self.source)
        model = self.model if stored == MODEL_WRITTEN else results_file_in(self.source)
        return family_of((model or "").rpartition("/")[2]) or stored


_ORIGIN_FORMAT = Format(
    "translation", _Origin, "Who wrote a translated program, and from what", closed=True, private=True
)


class Translations(ProgramFolder):
    def __init__(self, work: Path) -> None:
        super().__init__(work / "translations", _README)

    def get(self, cell: Cell) -> Reference | None:
        """Return the cell's program. One with no record of its origin was put there by a maintainer."""
        code = self.read(cell.task, _program_name(cell))
        if code is None or not cell.task.gradable:
            return None
        origin = _Origin(self.folder.name, model=None, independent_source=self.folder.name)
        if self._origin(cell).exists():
            origin = _ORIGIN_FORMAT.load(self._origin(cell))
        if origin.source.removeprefix(TRANSLATED_FROM) in cell.rejected:
            return None  # it has its original's fault, so the model is asked to translate another
        return Reference(
            cell.task.question_id,
            cell.runtime.name,
            origin.source,
            code,
            style_of(code, cell.task, cell.runtime),
            origin.model,
            independent_source=origin.speaks_for(),
            collection=self.folder.name,
        )

    def programs_for(self, cells: Iterable[Cell]) -> dict[Cell, Reference]:
        """Return the programs of those cells that no reference has solved."""
        return {cell: program for cell in cells if cell.solution is None and (program := self.get(cell))}

    def keep(self, cell: Cell, reference: Reference) -> None:
        origin = _Origin(reference.source, reference.model, reference.independent_source)
        _ORIGIN_FORMAT.write(self._origin(cell), origin)
        write_text(self.path(cell.task, _program_name(cell)), reference.code)

    def _origin(self, cell: Cell) -> Path:
        return self.path(cell.task, f"{cell.runtime.name}.json")


def _program_name(cell: Cell) -> str:
    return f"{cell.runtime.name}{cell.runtime.extensions[0]}"
