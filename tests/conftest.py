"""What all tests share. They run against whichever oclsema is installed: the checkout, or a wheel."""

import os
import sysconfig

from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

# Tests start `oclsema` by name, and must get this interpreter's even if its environment is not activated.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
