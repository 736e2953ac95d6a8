"""The counter's lab: bet ramps, a fast simulator, and what its rounds say of gain and risk.

Only `gameplay.lab.loop` imports Numba, and only a process that simulates imports that.
"""
