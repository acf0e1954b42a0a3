"""Try each of the host's sources once, to see whether scraping works. No archive is touched."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from archive import gate
from archive.errors import ArchiveError
from jobs.runtime import clock
from jobs.sanalouhos.sources import TITLES, Evidence, Host, look, source_named

_SAVED_NAME = re.compile(r"check-(report\.txt|api\.txt|page\.html|page\.png|frame-\d+\.html)")


@dataclass(frozen=True)
class Trial:
    source: str
    url: str
    """Without any password."""
    letters: str | None = None
    problem: str | None = None
    evidence: Evidence = field(default_factory=dict)


def try_sources(host: Host, today: date, *, keeps_evidence: bool = False) -> list[Trial]:
    host = replace(host, patience=replace(host.patience, tries=1))
    trials = list[Trial]()
    for name in TITLES:
        if trials:
            clock.sleep(host.patience.pause)
        trial = Trial(name, re.sub("//[^/]*@", "//", source_named(name).find(host, today), count=1))
        try:
            sighting = look(name, host, today, trial.evidence if keeps_evidence else None)
            trials.append(replace(trial, letters=sighting.letters))
        except ArchiveError as error:
            trials.append(replace(trial, problem=str(error).rstrip(".")))
    return trials


def save(folder: Path, trials: list[Trial], report: str) -> list[Path]:
    """Write the evidence in place of an earlier check's, which would mislead. Other files stay."""
    for path in folder.iterdir():
        if _SAVED_NAME.fullmatch(path.name):
            path.unlink()
    evidence = {name: content for trial in trials for name, content in trial.evidence.items()}
    files = {
        folder / f"check-{name}": data for name, data in {"report.txt": report.encode(), **evidence}.items()
    }
    for path, content in files.items():
        with gate.output_file(path, gate.Audience.EITHER, overwrites_file=True) as draft:
            draft.write_bytes(content)
    return list(files)
