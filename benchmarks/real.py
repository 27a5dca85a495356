"""Real kernels, unpacked once from Debian's and PyPI's packages into the user's cache."""

import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "oclsema-benchmarks")

# What hashcat's host code defines, for a GPU and a dictionary attack.
HASHCAT = [
    *("-DKERNEL_STATIC", "-DINCLUDE_PATH=.", "-DXM2S(x)=#x", "-DM2S(x)=XM2S(x)", "-DVECT_SIZE=1", "-DCUDA_ARCH=0"),
    *("-DLOCAL_MEM_TYPE=1", "-DVENDOR_ID=8", "-DDEVICE_TYPE=4", "-DKERN_TYPE=0", "-DDGST_ELEM=4", "-DATTACK_MODE=0"),
    *("-DDGST_R0=0", "-DDGST_R1=3", "-DDGST_R2=2", "-DDGST_R3=1", "-DATTACK_EXEC=11", "-DATTACK_KERN=0"),
]


@dataclass
class Unit:
    file: Path
    options: list[str]


def opencl_units():
    """darktable's and UFO's kernels."""
    folders = [_debian("darktable", "usr/share/darktable/kernels"), _debian("ufo-filters-data", "usr/share/ufo")]
    return [Unit(file, [f"-I{folder}"]) for folder in folders for file in sorted(folder.glob("*.cl"))]


def hashcat_units():
    """Every twentieth of hashcat's dictionary kernels. Each is some hundred thousand tokens."""
    folder = _debian("hashcat-data", "usr/share/hashcat/OpenCL")
    return [Unit(file, [f"-I{folder}", *HASHCAT]) for file in sorted(folder.glob("m*_a0-pure.cl"))[7::20]]


def cuda_units():
    folders = [_pypi("nabu", "nabu/cuda/src"), _pypi("httomolibgpu", "httomolibgpu/cuda_kernels")]
    return [Unit(file, [f"-I{folder}"]) for folder in folders for file in sorted(folder.glob("*.cu"))]


def _debian(package, inside):
    def unpack(folder):
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True, capture_output=True)
        subprocess.run(["dpkg", "-x", next(folder.glob("*.deb")), folder], check=True)

    return _cached(package, inside, unpack)


def _pypi(package, inside):
    def unpack(folder):
        download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", package]
        subprocess.run(download, cwd=folder, check=True, capture_output=True)
        shutil.unpack_archive(next(folder.glob("*.whl")), folder, "zip")

    return _cached(package, inside, unpack)


def _cached(package, inside, unpack):
    if not (CACHE / package).exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as folder:
            try:
                unpack(Path(folder))
            except (OSError, subprocess.CalledProcessError) as error:
                raise SystemExit(f"cannot download {package} ({error}); --offline does without") from None
            Path(folder, inside).rename(CACHE / package)
    return CACHE / package
