"""What every reader of statements shares: formulas, properties of values, and the checks made of them."""

from multi_lcb.validators.constraints.restatement import Restatement
from multi_lcb.validators.constraints.vetting import Constraints

__all__ = ["Constraints", "Restatement"]
