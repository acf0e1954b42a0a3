"""Rewrite `docs/commands.md` from `--help`: `python -m scripts.command_reference`."""

from collections.abc import Iterator
from pathlib import Path

import click

from archive.config import SETTINGS
from jobs.cli.main import cli

PAGE = Path(__file__).parent.parent / "docs" / "commands.md"
INTRODUCTION = """# Commands

This page is made from `--help` and from `config` by `python -m scripts.command_reference`.

- `--db` comes before the command. It takes a path, or a `postgres://` or `postgresql://` URL.
- Commands that store something create and migrate the archive themselves. The others never create one.
- If another process is doing the same work, a command waits for it.
- Results go to standard output. Progress, notices and errors go to standard error.
- The exit status is 0 when done, 1 when it could not be done, 2 for wrong usage, and 130 when stopped.
- Letters may be typed in either case, with spaces, commas, slashes or line breaks between them.
- A date may be `2024-05-11`, `2024/05/11`, `11.5.2024` or `11 May 2024`. One like
  `5/11/2024`, which is ambiguous, is refused.
- Only `sanalouhos fetch`, `sanalouhos check`, `schedule` and the first use of `enable1` or `kotus`
  visit the web.
"""


def sections(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[str]:
    context = click.Context(command, parent, name, terminal_width=100, **command.context_settings)
    is_group = isinstance(command, click.Group)
    if parent is None or not is_group:
        title = context.command_path.removeprefix("puzzle-archive ")
        yield f"## {title}\n\n```text\n{command.get_help(context)}\n```\n"
    for child in command.list_commands(context) if is_group else ():
        yield from sections(command.get_command(context, child), child, context)


def settings() -> str:
    rows = "".join(f"| `{key}` | {setting.meaning} |\n" for key, setting in SETTINGS.items())
    return f"## Settings\n\n| Key | Value |\n|---|---|\n{rows}"


def reference() -> str:
    return "\n".join([INTRODUCTION, *sections(cli, "puzzle-archive"), settings()])


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
