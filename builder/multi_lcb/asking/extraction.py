"""Takes the program out of a model's reply. The rules are in docs/reference/runner.md."""

from collections.abc import Iterable

from multi_lcb.asking.fence_tags import Tags
from multi_lcb.asking.fences import Block, read_blocks
from multi_lcb.asking.snippets import CodeTraits
from multi_lcb.asking.thoughts import answers, shows_thought
from multi_lcb.judge.toolchains.drivers import defines_function
from multi_lcb.judge.toolchains.runtime import Runtime
from multi_lcb.model.verdicts import Verdict

__all__ = ["extract_code", "shows_thought"]


def extract_code(
    reply: str | None,
    runtime: Runtime,
    truncated: bool = False,
    thinks: bool = False,
    function: str | None = None,
) -> str | Verdict:
    """Return the reply's final program, or why it has none.

    `truncated` says that the token limit ended it, and `thinks` that the text starts inside a thought.
    `function` names the function that was asked for: a block without it never replaces one that has it.
    """
    parts = answers((reply or "").replace("\r\n", "\n"), truncated, thinks)
    if parts is None:
        return Verdict.TRUNCATED
    tags = Tags(runtime)
    written = [_with_code(read_blocks(part, runtime, tags), truncated) for part in parts]
    with_function = _with_function(written, runtime, function, truncated) if function else None
    chooser = _BlockChooser(runtime, truncated, of_function=with_function is not None)
    written = with_function or written
    programs = [program for blocks in written if (program := chooser.by_tag(blocks, tags))]
    if not programs:
        return Verdict.TRUNCATED if truncated else Verdict.NO_CODE
    final = chooser.last_program(programs)
    return final.code if final.closed else Verdict.TRUNCATED


def _with_code(blocks: Iterable[Block], truncated: bool) -> list[Block]:
    return [block for block in blocks if block.code.strip() or (truncated and not block.closed)]


def _with_function(
    parts: list[list[Block]], runtime: Runtime, function: str, truncated: bool
) -> list[list[Block]] | None:
    """Return each part's blocks that define the function, or None if no block does."""
    codes = {block.code for blocks in parts for block in blocks}
    defining = {code for code in codes if defines_function(runtime, code, function)}
    if not defining:
        return None
    # A block that the token limit cut before it came to the function may have been the final one.
    return [
        [each for each in blocks if each.code in defining or (truncated and not each.closed)]
        for blocks in parts
    ]


class _BlockChooser:
    def __init__(self, runtime: Runtime, truncated: bool, of_function: bool) -> None:
        self._of_function = of_function
        self._runtime = runtime
        self._truncated = truncated
        self._traits: dict[str, CodeTraits] = {}

    def by_tag(self, blocks: list[Block], tags: Tags) -> Block | None:
        """Return the program with the best tag, unless that is only a snippet of one with a worse tag."""
        own = [block for block in blocks if tags.names_language(block.tag)]
        untagged = [block for block in blocks if not block.tag]
        others = [block for block in blocks if tags.names_other_language(block.tag)]
        programs = [self.last_program(group) for group in (own, untagged, others) if group]
        if not programs:
            return None
        best = programs[0]
        for program in programs[1:]:
            is_whole = self._of_function or self._traits_of(program).is_whole
            if is_whole and self._is_snippet(best, program):
                return program
        return best

    def last_program(self, blocks: list[Block]) -> Block:
        """Return the last block that is not a snippet of the program before it."""
        program = blocks[0]
        for block in blocks[1:]:
            if not self._is_snippet(block, program):
                program = block
        return program

    def _is_snippet(self, block: Block, program: Block) -> bool:
        if not program.closed:
            return False
        traits = self._traits_of(block)
        # An untagged block that a finished reply leaves open is mostly a stray fence.
        if block.closed or not (self._truncated or block.tag):
            is_snippet_of = traits.is_snippet_of_function if self._of_function else traits.is_snippet_of
            return is_snippet_of(self._traits_of(program))
        # What it would have gone on to do is unknown, and the block before may be a draft.
        return traits.is_usage_of(self._traits_of(program)) and not traits.reads

    def _traits_of(self, block: Block) -> CodeTraits:
        if block.code not in self._traits:
            self._traits[block.code] = CodeTraits(block.code, self._runtime)
        return self._traits[block.code]
