"""Check that the program's advice can be followed: each flag in a message exists on its command."""

import re
from functools import cache

import click

from jobs.cli.main import cli

_FLAG = r"(?<![\w/-])--[a-z][a-z-]*[a-z]"


@cache
def _command(words):
    """Give the command that a row of words begins with, and the flags that it has."""
    command, context = cli, click.Context(cli)
    flags = {"--db", "--help"}
    for word in words:
        if isinstance(command, click.Group) and (inner := command.get_command(context, word)):
            command = inner
    for option in command.params:
        flags |= {*option.opts, *option.secondary_opts}
    return command, flags


def missing_flags(message, arguments=None):
    """A flag belongs to the last command that its line names before it, or else to the one that was run."""
    missing = []
    for line in re.sub(r"(?<!archive )words add --\S+", "", message).splitlines():
        before, *commands = re.split(r"puzzle-archive |(?=python -m|createdb )", line)
        if arguments is not None:
            missing += set(re.findall(_FLAG, before)) - _command(tuple(arguments[:2]))[1] - {*arguments}
        for text in commands:
            command, flags = _command(tuple(text.split()[:2]))
            if command is not cli and not isinstance(command, click.Group):
                missing += set(re.findall(_FLAG, text)) - flags
    return missing
