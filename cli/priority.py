"""On a busy machine, a lesson should open before a model thinks."""

import os
from contextlib import suppress
from pathlib import Path

NICENESS = 5


def give_way_to_pages() -> None:
    os.nice(NICENESS)
    if os.getsid(0) != os.getpid():
        return
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(NICENESS))  # Linux may rank a whole session as one
        # Whatever wakes then takes our core, and not the web process's. Without a session's share we could starve.
        if _sessions_have_shares():
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))


def _sessions_have_shares() -> bool:
    """A control group for the processor overrides them."""
    groups = (line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines())
    is_in_a_group = any(path != "/" for _, kinds, path in groups if not kinds or "cpu" in kinds.split(","))
    return not is_in_a_group and Path("/proc/sys/kernel/sched_autogroup_enabled").read_text().strip() == "1"
