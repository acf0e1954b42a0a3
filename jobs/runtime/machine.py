"""How many cores and how much memory this process may use."""

import os
from contextlib import suppress
from pathlib import Path

import psutil

_CGROUP_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def free_memory() -> int:
    """In bytes, minding a container's limit and `ulimit -v`."""
    process = psutil.Process()
    limits = [psutil.virtual_memory().available]
    for path in _CGROUP_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()) - process.memory_info().rss)
    if (
        hasattr(psutil, "RLIMIT_AS")
        and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) != psutil.RLIM_INFINITY
    ):
        limits.append(limit - process.memory_info().vms)
    return max(min(limits), 0)
