"""Lays out `--help` as plain text. Typer's own tables cut long names, and show Python's types."""

import sys
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

# Typer keeps the classes of a context and a formatter private, and they differ between its versions.
_Context = Any
_Formatter = Any


class HelpCommand(TyperCommand):
    """A command whose options are listed in sections, by their `rich_help_panel`."""

    def format_options(self, ctx: _Context, formatter: _Formatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                names, text = record
                if isinstance(parameter, TyperArgument):
                    sections["Arguments"].append((names.split()[0], text))
                elif isinstance(parameter, TyperOption):
                    if not (parameter.is_flag or parameter.metavar):
                        names = _without_type(names, max(parameter.opts, key=len))
                    sections.setdefault(parameter.rich_help_panel or "Options", []).append((names, text))
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows, col_max=24)


class HelpGroup(TyperGroup):
    """A group that lists each command with its whole first sentence."""

    def format_commands(self, ctx: _Context, formatter: _Formatter) -> None:
        shown = {name: command for name, command in self.commands.items() if not command.hidden}
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.get_short_help_str(sys.maxsize)) for name, each in shown.items()])


def use_plain_help(app: typer.Typer) -> None:
    """Give this layout to every command and group below `app`."""
    for command in app.registered_commands:
        command.cls = HelpCommand
    for group in app.registered_groups:
        group.cls = HelpGroup
        if group.typer_instance:
            use_plain_help(group.typer_instance)


def _without_type(names: str, option: str) -> str:
    """Call an option's value by the option's last word, as in `--base-url URL`, or list its choices."""
    before, _, value = names.partition(f"{option} ")
    is_choice = "|" in value
    return f"{before}{option} {value.strip('<>[]') if is_choice else option.rpartition('-')[2].upper()}"
