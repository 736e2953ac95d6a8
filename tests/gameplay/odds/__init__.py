"""Tests of the odds, and the slow, plain solvers that they are checked against."""
