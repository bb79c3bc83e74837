"""What this machine's CPU can do, and how much of it this process may use."""

import math
import os
from functools import cache
from pathlib import Path


@cache
def instruction_sets() -> frozenset[str]:
    """Virtual machines blank a CPU's name, so only these tell two kinds apart."""
    description = Path("/proc/cpuinfo")
    lines = description.read_text().splitlines() if description.exists() else []
    listed = next((line for line in lines if line.startswith(("flags", "Features"))), "")
    # The rest are about power, virtualisation and security, and change with the kernel.
    vector_sets = ("sse", "avx", "amx", "fma", "f16", "asimd", "sve", "i8mm", "bf16")
    caps = (os.environ.get(name, "") for name in ("ONEDNN_MAX_CPU_ISA", "OV_CPU_MAX_ISA"))
    return frozenset([*(flag for flag in listed.split() if flag.startswith(vector_sets)), *caps])


def gains_from_int8() -> bool:
    return "avx2" in instruction_sets()


def has_byte_products() -> bool:
    """Whether the CPU has VNNI. Without it, sums of full bytes' products can saturate."""
    sets = instruction_sets()
    return any(name.endswith("_vnni") for name in sets) and not sets & {"AVX2", "AVX512_CORE"}


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may run on, or its container's CPU limit if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # One file holds both numbers in cgroup v2, and each has its own in v1.
    paths = (cgroup / name for name in ("cpu.max", "cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"))
    limit = [word for path in paths if path.exists() for word in path.read_text().split()]
    if not limit or limit[0] in ("max", "-1"):
        return cores or 1
    return min(cores or 1, math.ceil(int(limit[0]) / int(limit[1])))
