import doctest

import pytest

from gameplay.lab import betting, figures, ramps
from tests.support.cases import ROOT


@pytest.mark.parametrize("module", [betting, figures, ramps])
def test_the_docstrings_examples_run(module):
    failed, tried = doctest.testmod(module)
    assert (failed, tried > 0) == (0, True)


def test_the_manuals_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "docs/lab.md"), False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
