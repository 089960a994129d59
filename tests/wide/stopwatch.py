"""Wall and CPU times, and the floors that they are held against."""

import ctypes
import os
import resource
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

# How many of each floor a job cannot do without.
Needs = dict[str, float]
Line = dict[str, Any]

LIBC = ctypes.CDLL(None)
# What an interface costs before it does anything.
ENTRY = {"cli": "process", "rest": "request", "mcp": "message", "console": "frame"}


@dataclass
class Sample:
    needs: Needs
    seconds: float = 0
    cpu_seconds: float | None = None


def descendants() -> list[int]:
    children = defaultdict(list)
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2]
            children[int(after_name.split()[1])].append(int(pid))
    found = children[os.getpid()]
    for parent in found:
        found.extend(children[parent])
    return found


def cpu_seconds() -> float:
    """Of every process that this one started, so far. /proc would round it to 10 ms."""
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    total, clock = ended.ru_utime + ended.ru_stime, ctypes.c_int()
    for pid in descendants():
        if LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)) == 0:
            total += time.clock_gettime(clock.value)
    return total


def milliseconds(seconds: float) -> float:
    return round(seconds * 1e3, 2)


@dataclass
class Stopwatch:
    """All that was timed at one size."""

    size: str
    samples: dict[tuple[str, str], list[Sample]] = field(
        default_factory=lambda: defaultdict(list)
    )
    floors: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    def time_floor(self, name: str, job: Callable[[], object], runs: int = 15) -> None:
        for _ in range(runs):
            start = time.perf_counter()
            job()
            self.floors[name].append(time.perf_counter() - start)

    @contextmanager
    def time(self, feature: str, interface: str, needs: Needs) -> Iterator[Needs]:
        """Gives the needs back, for those that only the answer shows."""
        sample = Sample({ENTRY[interface]: 1} | needs)
        cpu, start = cpu_seconds(), time.perf_counter()
        yield sample.needs
        sample.seconds = time.perf_counter() - start
        sample.cpu_seconds = cpu_seconds() - cpu
        self.samples[feature, interface].append(sample)

    def floor(self, needs: Needs) -> float:
        return sum(count * median(self.floors[name]) for name, count in needs.items())

    def line(self, feature: str, interface: str, sample: Sample) -> Line:
        floor, cpu = self.floor(sample.needs), sample.cpu_seconds
        return {
            "feature": feature,
            "interface": interface,
            "size": self.size,
            "ratio": round(sample.seconds / floor, 1),
            "ms": milliseconds(sample.seconds),
            "floor_ms": milliseconds(floor),
            "cpu_ms": None if cpu is None else milliseconds(cpu),
            "floor": {
                name: round(count, 2)
                for name, count in sample.needs.items()
                if count >= 0.005
            },
        }

    def lines(self) -> Iterator[Line]:
        """The median run of each feature through each interface."""
        middle = {
            key: sorted(runs, key=lambda it: it.seconds)[len(runs) // 2]
            for key, runs in self.samples.items()
        }
        for (feature, interface), sample in middle.items():
            yield self.line(feature, interface, sample)
            if interface == "rest" and "round trip" in sample.needs:
                yield self.sdk_line(feature, sample)

    def sdk_line(self, feature: str, rest: Sample) -> Line:
        """The gateway calls the SDK, so the SDK takes no longer than the rest of a request."""
        needs = {name: it for name, it in rest.needs.items() if name != ENTRY["rest"]}
        seconds = rest.seconds - self.floor({ENTRY["rest"]: 1})
        line = self.line(feature, "sdk", Sample(needs, seconds))
        return line | {"derived": "at most: REST, less an empty request"}
