"""`Editor` does all that the writing commands do. `docs/python.md` pairs each method with its command."""

from typing import TYPE_CHECKING, Any

from jobs.common_editor import CommonEditor
from jobs.own_modules import own_modules

_OWN_EDITORS = own_modules("editor")

if TYPE_CHECKING:

    class Editor(CommonEditor):
        def __getattr__(self, name: str) -> Any: ...

else:

    class Editor(*(module.EDITOR for module in _OWN_EDITORS), CommonEditor):
        """It is an archive that is open for writing, created or migrated if need be. It needs no closing."""


def __getattr__(name: str) -> Any:
    """Offer the classes that the games' own methods take."""
    for module in _OWN_EDITORS:
        if name in getattr(module, "__all__", ()):
            return getattr(module, name)
    raise AttributeError(f"jobs.editor has no {name}.")
