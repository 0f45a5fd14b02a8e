"""Model-written code that builds the inputs of single tasks. See docs/internals/inputs.md.

These tasks have a condition that the constraint readers do not understand, such as "the ball is in the bag".
Each builder meets its task's conditions by construction.
"""

from multi_lcb.benchmarks.lcb.builders import graphs, grids, leetcode, queries, values
from multi_lcb.benchmarks.lcb.builders.shared import Builder

BUILDERS: dict[str, Builder] = (
    graphs.BUILDERS | grids.BUILDERS | leetcode.BUILDERS | queries.BUILDERS | values.BUILDERS
)
"""By the task's id."""
