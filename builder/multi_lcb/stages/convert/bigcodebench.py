"""Converts this benchmark."""

from multi_lcb.stages.convert.review import Conversion
from multi_lcb.stages.settings import BuildSettings


def convert(settings: BuildSettings) -> Conversion:
    raise NotImplementedError
