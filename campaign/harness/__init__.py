"""What the tests and the benchmarks both need to drive Retinue. It is not in the wheel.

`addresses` and `encounter` use the models, so they run where Django is set up. The other modules
reach an installation from outside, through its commands and over HTTP.
"""
