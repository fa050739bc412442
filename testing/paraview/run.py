"""Runs the filters' tests in one pvpython process.

    OCTANT_PLUGIN=build/lib/Octant/Octant.so pvpython testing/paraview/run.py [cpu | cuda] [WORD...]

`cpu` or `cuda` picks one backend, and other words pick tests by name. Without a GPU the CUDA tests
are skipped, or fail if OCTANT_REQUIRE_GPU is 1.
"""

import os
import sys
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parent
CTEST_SKIPPED = 77
MARKS = {"cpu": "not cuda", "cuda": "cuda"}


class PassCounter:
    """A pytest plugin that tells a run that passed from one that only skipped."""

    passed = 0

    def pytest_runtest_logreport(self, report):
        self.passed += report.when == "call" and report.passed


def main():
    # pvpython sends Python's output through VTK's message window, which the tests watch.
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    words = sys.argv[1:]
    marks = " or ".join(MARKS[word] for word in words if word in MARKS)
    names = " or ".join(word for word in words if word not in MARKS)
    options = ["-q", "--tb=short", "-p", "no:cacheprovider", "-m", marks, "-k", names]
    counter = PassCounter()
    status = pytest.main([os.fspath(FOLDER), *options], plugins=[counter])
    return CTEST_SKIPPED if status == 0 and counter.passed == 0 else int(status)


if __name__ == "__main__":
    # Exiting skips MPI_Finalize, which is a failure to mpiexec.
    if exit_status := main():
        sys.exit(exit_status)
