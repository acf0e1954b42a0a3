"""These import contracts find the games by themselves. `lint-imports` checks them."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output

from archive.listings import LISTINGS


class _Faultless(Contract):
    def faults(self, graph: ImportGraph) -> Iterator[str]:
        raise NotImplementedError

    def check(self, graph: ImportGraph, verbose: bool) -> ContractCheck:
        found = list(self.faults(graph))
        return ContractCheck(kept=not found, metadata={"faults": found})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for fault in check.metadata["faults"]:
            output.print_error(fault)


class GamesOwnTheirCode(_Faultless):
    """Only a game's own modules import its code. `may_use` names the exceptions, as `GAME -> OTHER`."""

    may_use = fields.SetField(subfield=fields.StringField())

    def faults(self, graph: ImportGraph) -> Iterator[str]:
        for importer in sorted(graph.modules):
            for imported in sorted(graph.find_modules_directly_imported_by(importer)):
                user = game_of(importer)
                owner = game_of(imported)
                if owner not in (None, user) and f"{user} -> {owner}" not in self.may_use:
                    yield f"{importer} -> {imported}"


class NoCircles(_Faultless):
    def faults(self, graph: ImportGraph) -> Iterator[str]:
        imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            yield " -> ".join(reversed(error.args[1]))


def game_of(module: str) -> str | None:
    """A game has `archive.GAME`, `jobs.GAME`, and its documented modules in `archive.query`."""
    name = module.replace("archive.query.", "archive.").partition(".")[2].partition(".")[0]
    game = name.partition("_")[0]
    return game if game in LISTINGS else None
