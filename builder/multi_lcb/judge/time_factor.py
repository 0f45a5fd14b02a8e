"""Stretches time limits on a slow host. See "A slow host" in docs/reference/judging.md."""

import math
import os
import platform
from dataclasses import dataclass, replace
from functools import cache

from multi_lcb.judge.cache import RecordCache
from multi_lcb.judge.sandbox.speed import host_speed
from multi_lcb.model.allowance import Allowance
from multi_lcb.model.limits import LARGEST_LIMIT, STANDARD_LIMITS, Limits, TaskLimits
from multi_lcb.model.task import Task
from multi_lcb.support.errors import InputError
from multi_lcb.support.resources import cache_folder

VARIABLE = "MULTI_LCB_TIME_FACTOR"
_STEPS = (1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0)
# A host that is this close to the reference machine counts as equally fast.
_FAST_ENOUGH = 0.95
# Two measurements of one host differ by up to this ratio.
_NOISE = 1.15


@dataclass(frozen=True)
class _Remembered:
    factor: float


def time_factor() -> float:
    """Return what this host's default time limits are multiplied by."""
    return chosen_factor() or _measured_factor()


def chosen_factor() -> float | None:
    """Return the factor that the user has set in place of the measured one."""
    text = os.environ.get(VARIABLE)
    if not text:
        return None
    try:
        factor = float(text)
    except ValueError:
        factor = math.nan
    if not 1 <= factor <= 100:
        raise InputError(f"{VARIABLE} must be a number from 1 to 100, not {text!r}")
    return factor


def limits_on_host(task: Task, allowance: Allowance, chosen: Limits, factor: float) -> TaskLimits:
    """Return the task's limits with each time stretched by `factor`, unless the user gave that limit."""
    limits = task.limits_in(allowance, chosen)
    if chosen.compile_seconds is None and limits.compile_seconds == STANDARD_LIMITS.compile_seconds:
        limits = replace(limits, compile_seconds=limits.compile_seconds * factor)
    if chosen.cpu_seconds is not None or task.has_exact_time_limit:
        return limits
    return replace(limits, cpu_seconds=min(limits.cpu_seconds * factor, LARGEST_LIMIT))


@cache
def _measured_factor() -> float:
    """Keep the host's last factor while noise can explain the measurement, so that it does not flicker."""
    hosts, speed = RecordCache(cache_folder() / "hosts"), host_speed()
    last = hosts.get(platform.node(), _Remembered)
    if last and _step_for(speed * _NOISE) <= last.factor <= _step_for(speed / _NOISE):
        return last.factor
    factor = _step_for(speed)
    hosts.put(platform.node(), _Remembered(factor))
    return factor


def _step_for(speed: float) -> float:
    return next((step for step in _STEPS if step * speed >= _FAST_ENOUGH), _STEPS[-1])
