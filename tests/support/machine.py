"""The machine's disks, and their real faults: no permission, and no space."""

import os
import subprocess
from contextlib import contextmanager

import pytest

UNPRIVILEGED = (
    ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
)
"""A prefix for a command, under which even root has to obey file permissions."""


def memory_folder():
    """A folder in memory, if the machine has one in which the package can be installed and run."""
    folder, room_needed = "/dev/shm", 6e9
    if not os.access(folder, os.W_OK):
        return None
    found = os.statvfs(folder)
    is_usable = found.f_bavail * found.f_frsize > room_needed and not found.f_flag & os.ST_NOEXEC
    return folder if is_usable else None


@contextmanager
def read_only(*paths):
    subprocess.run(["chmod", "-R", "a-w", *paths], check=True)
    try:
        yield
    finally:
        subprocess.run(["chmod", "-R", "u+w", *paths], check=True)


@contextmanager
def small_disk(folder, megabytes):
    """Mount a real file system of that size. Yields a function that resizes it."""
    folder.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]).returncode:
        pytest.skip("needs permission to mount a small disk")
    try:
        yield lambda megabytes: subprocess.run(
            ["mount", "-o", f"remount,size={megabytes}m", folder], check=True
        )
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
