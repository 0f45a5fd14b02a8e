"""Applies the errata that reject a reference solution."""

import difflib
import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from multi_lcb.benchmarks.errata import Erratum
from multi_lcb.stages.references.records import Reference

log = logging.getLogger(__name__)


def with_rejections(references: Sequence[Reference], errata: Mapping[str, Erratum]) -> list[Reference]:
    """Mark each rejected reference as known-wrong, and its copies too. Warn of an entry that names none."""
    by_task = defaultdict(list)
    for reference in references:
        by_task[reference.question_id].append(reference)
    rejected: set[Reference] = set()
    for question_id, erratum in errata.items():
        own = by_task[question_id]
        for entry in erratum.reject:
            digests = {
                each.digest_without_spacing for each in own if entry.reference in (each.source, each.sha256)
            }
            rejected.update(each for each in own if each.digest_without_spacing in digests)
            if not digests:
                close = difflib.get_close_matches(entry.reference, [each.source for each in own], n=1)
                hint = f"; did you mean {close[0]!r}?" if close else ""
                log.warning(
                    "errata: task %s has no reference %r to reject%s", question_id, entry.reference, hint
                )
    return [replace(each, rejected=True) if each in rejected else each for each in references]
