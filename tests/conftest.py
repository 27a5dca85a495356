"""What all tests share. They run against whichever oclsema is installed: the checkout, or a wheel."""

import os
import re
import sysconfig

import pytest
import typeguard._transformer
from hypothesis import HealthCheck, settings

# Start-up has no time to import `typing`, so some modules define this flag themselves. typeguard must know it too.
typeguard._transformer.typechecking_names += ("TYPE_CHECKING",)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

# Tests start `oclsema` by name, and must get this interpreter's even if its environment is not activated.
os.environ["PATH"] = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]


@pytest.fixture
def project(tmp_path, monkeypatch, capsys):
    """An empty repository as the current folder, with no say from the environment in how output looks."""
    from project import Project

    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "GITHUB_WORKSPACE"):
        monkeypatch.delenv(name, raising=False)
    return Project(tmp_path, capsys)


@pytest.fixture
def as_keywords():
    """Turns the command's options into the library's arguments, where a device is not a build option."""

    def convert(options):
        device = re.compile(r"--device[ =](\S+)")
        return {"options": device.sub("", options), "device": device.findall(options) or None}

    return convert
