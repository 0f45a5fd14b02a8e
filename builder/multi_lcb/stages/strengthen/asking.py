"""Has a model write the validator and the generator of each task whose statement gives no inputs."""

from collections.abc import Callable, Sequence
from functools import partial

from multi_lcb.authoring.author import Author, Draft
from multi_lcb.authoring.estimate import RequestEstimate
from multi_lcb.authoring.programs import write_program
from multi_lcb.authoring.replies import SavedReplies
from multi_lcb.judge.engine import Engine
from multi_lcb.model.graders import Asset
from multi_lcb.model.task import Messages, Task
from multi_lcb.stages.settings import BuildSettings
from multi_lcb.stages.strengthen import written
from multi_lcb.stages.strengthen.written import GENERATOR, LANGUAGE, VALIDATOR, WrittenFolder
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
}


def write_generators(settings: BuildSettings, engine: Engine, tasks: Sequence[Task]) -> None:
    """Have the model write what these tasks lack. A file in the folder may have been edited, and stays."""
    if not tasks:
        return
    engine.prepare([LANGUAGE])  # before a request is paid for
    runtime = settings.all_runtimes.get(LANGUAGE)
    folder = WrittenFolder(settings.work_folder)
    author = Author(settings.authoring, folder.replies, settings.spent)

    def get_or_write(task: Task, name: str, try_out: Callable[[Asset], object]) -> Asset | None:
        def check(code: str) -> Draft[Asset]:
            asset = Asset(name, LANGUAGE, code)
            try:
                try_out(asset)
            except UnfitError as error:
                return Draft(fault=str(error))
            write_text(folder.path(task, name), code)
            return Draft(asset)

        return folder.get(task, name) or write_program(author, _first_request(task, name), runtime, check)

    def write_both(task: Task) -> bool:
        validator = get_or_write(task, VALIDATOR, partial(written.check_validator, engine, task))
        if validator is None:
            return False
        generator = get_or_write(task, GENERATOR, partial(written.written_inputs, engine, task, validator))
        return generator is not None

    estimate = estimate_generators(settings, tasks)
    done = author.map(write_both, tasks, "writing generators", lambda task: task.question_id, estimate)
    author.report("strengthen", f"{sum(done)} of {len(tasks)} missing generators written")


def estimate_generators(settings: BuildSettings, tasks: Sequence[Task]) -> RequestEstimate:
    """Count what `write_generators` would ask for."""
    folder = WrittenFolder(settings.work_folder)
    replies = SavedReplies(settings.authoring, folder.replies)
    estimate = RequestEstimate(generators=len(tasks))
    for task in tasks:
        for name in (VALIDATOR, GENERATOR):
            if not folder.get(task, name):
                estimate.add(_first_request(task, name), _USUAL_REPLY_BYTES, replies)
    return estimate


def _first_request(task: Task, name: str) -> Messages:
    order = (
        f"{_ORDERS[name]} Use Python's standard library alone, and reply with the program in one code block."
    )
    return [{"role": "user", "content": f"{task.statement.strip()}\n\n{order}"}]
