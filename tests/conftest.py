"""Settings for the whole suite. The test files beside this one come from nbs/."""

import os

# Set before torch loads: pytest's workers already fill the cores.
os.environ["OMP_NUM_THREADS"] = "1"
os.environ["MPLBACKEND"] = "Agg"
