"""The way from a first hand to counting: exercises, the chart and the calculator."""
