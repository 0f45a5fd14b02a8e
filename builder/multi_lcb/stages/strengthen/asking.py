"""Has a model write what a task lacks for generated tests: a validator and a generator, or a brute force."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from multi_lcb.authoring.author import Author, Draft
from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.authoring.programs import write_program
from multi_lcb.authoring.replies import SavedReplies
from multi_lcb.judge.engine import Engine
from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Messages, Task
from multi_lcb.stages.converted import converted
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen import written
from multi_lcb.stages.strengthen.written import BRUTE_FORCE, GENERATOR, LANGUAGE, VALIDATOR, WrittenFolder
from multi_lcb.stages.strengthen.written_job import UnfitError
from multi_lcb.support.files import write_text

_USUAL_REPLY_BYTES = 3000
_ORDERS = {
    VALIDATOR: (
        "Write a validator of inputs for the problem above. It reads one input from standard input. It ends "
        "with exit status 0 if the input has exactly the stated format, with nothing after it, and meets "
        "every constraint and every promise in the statement, such as that an answer exists. Otherwise it "
        "prints the reason on standard error and ends with status 1."
    ),
    GENERATOR: (
        "Write a generator of inputs for the problem above. It reads one line from standard input: an "
        "integer seed, and a size that is tiny, small, medium or large. It prints one input that has the "
        "stated format and meets every constraint and every promise in the statement. The same line must "
        "give the same input. Let the seed vary the shape: boundary values, ties, repeats, and cases that a "
        "plausible but wrong solution misses. `large` is the largest size allowed, in shapes that slow "
        "solutions choke on."
    ),
    BRUTE_FORCE: (
        "Write a brute-force solution to the problem above. It will check a faster solution on small inputs, "
        "so it must be plainly right and may be very slow. Follow the statement literally: try every "
        "possibility or simulate every step, and rely on no greedy rule, formula or other insight. It reads "
        "one input from standard input, and prints the answer."
    ),
}


@dataclass(frozen=True)
class Lacking:
    """The tasks that would get generated tests if programs were written for them. The newest come first."""

    generators: Sequence[Task]
    brute_forces: Sequence[Task]

    def programs(self) -> list[tuple[Task, tuple[str, ...]]]:
        """List each task with the names of its programs. Each program needs the one before it."""
        return [
            *((task, (BRUTE_FORCE,)) for task in self.brute_forces),
            *((task, (VALIDATOR, GENERATOR)) for task in self.generators),
        ]


def write_programs(settings: BuildSettings, engine: Engine, lacking: Lacking) -> None:
    """Have the model write what these tasks lack. A file in the folder may have been edited, and stays."""
    wanted = lacking.programs()
    if not wanted:
        return
    engine.prepare([LANGUAGE])  # before a request is paid for
    runtime = settings.all_runtimes.get(LANGUAGE)
    folder = WrittenFolder(settings.work_folder)
    author = Author(settings.authoring, folder.replies, settings.spent)

    def check(task: Task, name: str, code: str) -> Draft[Asset]:
        asset = Asset(name, LANGUAGE, code)
        try:
            if name == BRUTE_FORCE:
                written.check_brute_force(engine, task, converted(settings), asset)
            elif name == VALIDATOR:
                written.check_validator(engine, task, asset)
            elif validator := folder.get(task, VALIDATOR):
                written.written_inputs(engine, task, validator, asset)
        except UnfitError as error:
            return Draft(fault=str(error))
        write_text(folder.path(task, name), code)
        return Draft(asset)

    def write(item: tuple[Task, tuple[str, ...]]) -> bool:
        task, names = item
        return all(
            folder.get(task, name)
            or write_program(author, _first_request(task, name), runtime, partial(check, task, name))
            for name in names
        )

    estimate = estimate_programs(settings, lacking)
    done = author.map(write, wanted, "strengthen", lambda item: item[0].question_id, estimate)
    author.report("strengthen", f"{sum(done)} of {len(wanted)} missing generators and brute forces written")


def estimate_programs(settings: BuildSettings, lacking: Lacking) -> RequestEstimate:
    """Count what `write_programs` would ask for."""
    folder = WrittenFolder(settings.work_folder)
    replies = SavedReplies(settings.authoring, folder.replies)
    estimate = RequestEstimate(generators=len(lacking.generators), brute_forces=len(lacking.brute_forces))
    for task, names in lacking.programs():
        for name in names:
            if not folder.get(task, name):
                estimate.add(_first_request(task, name), _USUAL_REPLY_BYTES, replies)
    return estimate


def _first_request(task: Task, name: str) -> Messages:
    order = (
        f"{_ORDERS[name]} Use Python's standard library alone, and reply with the program in one code block."
    )
    return [{"role": "user", "content": f"{task.statement.strip()}\n\n{order}"}]
