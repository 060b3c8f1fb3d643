"""What `evaluate` returns. Counts are ready at once, and details are computed on request."""

from normlang.result.critical import CriticalError
from normlang.result.rates import Rates
from normlang.result.result import Result

__all__ = ["CriticalError", "Rates", "Result"]
