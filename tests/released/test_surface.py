"""surface.txt lists what programs may rely on. Lines may be added to it, and never taken away."""

import dataclasses
import enum
import inspect
from pathlib import Path

import typer.main

import multi_lcb
from multi_lcb.cli.app import app
from multi_lcb.integrations.verl import compute_score

PROMISED = Path(__file__).with_name("surface.txt")


def commands(command, words):
    names = [name for option in command.params for name in (*option.opts, *option.secondary_opts)]
    yield from (f"{words} {name}" for name in names)
    for word, below in getattr(command, "commands", {}).items():
        if not below.hidden:
            yield from commands(below, f"{words} {word}")


def parameters(name, function):
    yield name
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {position}"
        optional = "" if parameter.default is parameter.empty else ", optional"
        if (
            parameter.name != "self"
            and not parameter.name.startswith("_")
            and parameter.kind is not parameter.VAR_KEYWORD
        ):
            yield f"{name}({parameter.name}) {place}{optional}"


def members(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value}" for member in value)
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield name
    elif value in (multi_lcb.Dataset, multi_lcb.Judgement, multi_lcb.Task):
        yield from (f"{name}.{field.name}" for field in dataclasses.fields(value) if field.name[0] != "_")
    else:
        yield from parameters(name, value)


def surface():
    yield from commands(typer.main.get_command(app), "multi-lcb")
    for name in multi_lcb.__all__:
        yield from members(name, getattr(multi_lcb, name))
    for name in (
        "Dataset.task",
        "Dataset.tests",
        "Judge.__call__",
        "Judge.close",
        "Judge.prepare",
        "Judge.submit",
        "Reward.__call__",
        "Reward.close",
        "Reward.prepare",
    ):
        owner, method = name.split(".")
        yield from parameters(name, getattr(getattr(multi_lcb, owner), method))
    yield from parameters("integrations.verl.compute_score", compute_score)


def test_all_that_was_promised_is_there_and_all_that_is_there_is_promised():
    present, promised = set(surface()), set(PROMISED.read_text().splitlines())
    # An argument that was required may become optional.
    assert promised - present - {line.removesuffix(", optional") for line in present} == set()
    assert present - promised == set()
