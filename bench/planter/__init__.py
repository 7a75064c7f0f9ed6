"""Plants faults in FFT programs written with NumPy and SciPy. It shares no code with fftscope."""

from .cases import Case, plant, spoil
from .program import fitted

__all__ = ["Case", "fitted", "plant", "spoil"]
