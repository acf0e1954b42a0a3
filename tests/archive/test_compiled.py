import shutil
import subprocess
import sys

import pytest

from tests.support.needs import ROOT

CALLEE = "from archive.compiled import kernel\n@kernel\ndef callee():\n    return {}\n"
CALLER = """from archive.compiled import kernel
from archive.callee import callee
@kernel
def caller():
    return callee()
"""


@pytest.mark.slow
def test_the_cache_follows_a_change_to_a_called_kernel(write, tmp_path):
    write("archive/caller.py", CALLER)
    for name in ("__init__.py", "compiled.py", "compiler.py"):
        shutil.copy(ROOT / "archive" / name, tmp_path / "archive")
    for value in (1, 22):
        write("archive/callee.py", CALLEE.format(value))
        script = "from archive.caller import caller; print(caller())"
        assert int(subprocess.check_output([sys.executable, "-c", script])) == value
        assert list(tmp_path.glob("archive/__pycache__/caller.*.nbi"))
