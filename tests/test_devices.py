"""Bundled devices, device files, clinfo's output and PyOpenCL's devices."""

import json
import shutil
import subprocess
from types import SimpleNamespace

import pytest

import oclsema
from oclsema.cli.main import run
from oclsema.options import devices
from oclsema.options.build import UsageError
from oclsema.options.device_files import bundled_names, load_devices

# Laid out as clinfo writes it, with its repeated key and its error in place of an answer.
GPU = """{ "CL_DEVICE_NAME" : "Gráfica", "CL_DEVICE_VERSION" : "OpenCL 3.0 X",
  "CL_DEVICE_OPENCL_C_VERSION" : "OpenCL C 1.2 ", "CL_DEVICE_OPENCL_C_ALL_VERSIONS" : {
    "OpenCL C" : { "raw" : 12582912, "version" : "3.0.0" }, "OpenCL C" : { "raw" : 4202496, "version" : "1.2.0" },
    "OpenCL C" : { "raw" : 4198400, "version" : "1.1.0" } },
  "CL_DEVICE_OPENCL_C_FEATURES" : { "__opencl_c_fp64" : { "raw" : 12582912, "version" : "3.0.0" } },
  "CL_DEVICE_ADDRESS_BITS" : 32, "CL_DEVICE_IMAGE_SUPPORT" : false, "CL_DEVICE_LOCAL_MEM_SIZE" : 4096,
  "CL_DEVICE_MAX_PIPE_ARGS" : "<printDeviceInfo:1: get CL_DEVICE_MAX_PIPE_ARGS : error -30>",
  "CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS" : 0, "CL_DEVICE_EXTENSIONS" : "cl_khr_fp64   cl_acme_warp " }"""
CPU = """{ "CL_DEVICE_VERSION" : "OpenCL 2.1", "CL_DEVICE_OPENCL_C_VERSION" : "OpenCL C 2.0 v1.4",
  "CL_DEVICE_EXTENSIONS" : "" }"""
LEAST = 'CL_DEVICE_OPENCL_C_VERSION = "OpenCL C 1.1"\nCL_DEVICE_EXTENSIONS = ""\n'
DOUBLES = "kernel void k(global double *p) { *p = 1; }"


def clinfo(*platforms):
    listed = ", ".join(f'{{ "online" : [ {", ".join(platform)} ] }}' for platform in platforms)
    return f'{{ "platforms" : [ ], "devices" : [ {listed} ] }}\n'


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, text, encoding="utf-8"):
    with open(name, "w", encoding=encoding, newline="\r\n") as file:
        file.write(text)
    return name


def codes(source, device, options=""):
    return [found.code for found in oclsema.check_source(source, options=options, device=device).diagnostics]


@pytest.mark.parametrize("name", bundled_names())
def test_bundled_device_names_its_source_and_builds_a_kernel_in_its_newest_version(name):
    (device,) = load_devices(name)
    assert device.source
    newest = f"-cl-std=CL{devices.spell_version(device.versions[-1])}"
    assert codes("kernel void k(global float *p) { p[get_global_id(0)] = 1; }", name, newest) == []


def test_each_version_has_its_own_minimum():
    least = {version: devices.minimum(version).limits for version in (100, 110, 120, 200, 300)}
    assert [limits[devices.LOCAL_MEMORY] >> 10 for limits in least.values()] == [16, 32, 32, 32, 32]
    assert [limits[devices.WRITE_IMAGES] for limits in least.values()] == [8, 8, 8, 64, 64]


def test_device_decides_the_extensions():
    assert codes(DOUBLES, "nvidia-gtx-1650") == []
    assert not oclsema.check_source(DOUBLES, device="apple-m1").ok


@pytest.mark.parametrize(("device", "version"), [("mali-g610", 120), ("intel-hd-630", 120), ("minimum-1.1", 110)])
def test_default_language_is_the_highest_1_x(device, version):
    assert codes(f"#if __OPENCL_C_VERSION__ != {version}\n#error\n#endif\n", device) == []


def test_version_that_the_device_lacks_is_an_error():
    assert codes("", "apple-m1", "-cl-std=CL2.0") == ["unsupported-version"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_clinfo_file(encoding):
    (device,) = load_devices(saved("mé gpu.json", clinfo([GPU]), encoding))
    assert (device.title, device.versions, device.address_bits) == ("Gráfica", (110, 120, 300), 32)
    assert device.supported(120) == {"cl_khr_fp64", "cl_acme_warp"}
    assert device.supported(300) - device.supported(120) == {"__opencl_c_fp64"}
    assert {query: limit for query, limit in device.limits.items() if limit} == {devices.LOCAL_MEMORY: 4096}
    assert devices.READ_WRITE_IMAGES not in device.limits


def test_clinfo_file_that_a_formatter_has_rewritten():
    (device,) = load_devices(saved("gpu.json", json.dumps(json.loads(clinfo([GPU])), indent=2)))
    assert (device.versions, device.default_version) == ((100, 110, 120, 300), 120)


def test_clinfo_file_sets_macros_and_address_width():
    source = "#if !cl_acme_warp || __IMAGE_SUPPORT__ || __OPENCL_VERSION__ != 300\n#error\n#endif\n"
    assert codes(source + '_Static_assert(sizeof(size_t) == 4, "");', saved("gpu.json", clinfo([GPU]))) == []


def test_clinfo_file_with_several_devices():
    saved("all.json", clinfo([GPU], [], [CPU]))
    assert [device.name for device in load_devices("all.json")] == ["all.json:0", "all.json:1"]
    assert [device.versions for device in load_devices("all.json:1")] == [(100, 110, 120, 200)]
    with pytest.raises(UsageError, match="no device 2"):
        load_devices("all.json:2")


def test_device_file_is_found_from_the_given_folder(tmp_path):
    (tmp_path / "in").mkdir()
    saved("in/old.toml", LEAST, "utf-8-sig")
    assert load_devices("old.toml", "in")[0].versions == (100, 110)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "Number of platforms   1\n", "save the output of 'clinfo --json'"),
        ("a.json", "", "not JSON"),
        ("a.json", "[1]", "not the output of"),
        ("a.json", '{"devices": [{"online": [3]}]}', "not the output of"),
        ("a.json", clinfo([]), "found no device"),
        ("a.json", clinfo(['{"CL_DEVICE_NAME": "x"}']), "does not give CL_DEVICE_OPENCL_C_VERSION"),
        ("a.toml", LEAST + "CL_DEVICE_MAX_SAMPLER = 1", "did you mean 'CL_DEVICE_MAX_SAMPLERS'"),
        ("a.toml", LEAST + 'CL_DEVICE_MAX_SAMPLERS = "1"', "must be an integer"),
        ("a.toml", LEAST + "CL_DEVICE_ADDRESS_BITS = 16", "32 or 64"),
        ("a.toml", LEAST.replace("1.1", ""), "names no version"),
        ("a.toml", "=", "line 1"),
    ],
)
def test_bad_file_names_the_cause(name, text, cause):
    with pytest.raises(UsageError, match=cause):
        load_devices(saved(name, text))


def test_unknown_name_suggests_a_device():
    with pytest.raises(UsageError, match="did you mean 'mali-g610'"):
        load_devices("mali")


def test_pyopencl_device_that_lacks_newer_queries():
    old = SimpleNamespace(name="Old ", opencl_c_version="OpenCL C 1.2", extensions="cl_khr_fp16", local_mem_size=99)
    (device,) = load_devices(old)
    assert (device.name, device.versions, device.limits) == ("Old", (100, 110, 120), {devices.LOCAL_MEMORY: 99})


@pytest.mark.skipif(not shutil.which("clinfo"), reason="needs clinfo and a driver")
def test_real_clinfo_and_pyopencl_agree():
    cl = pytest.importorskip("pyopencl")
    printed = subprocess.run(["clinfo", "--json"], capture_output=True, text=True, check=True).stdout
    if "CL_DEVICE_NAME" not in printed:
        pytest.skip("needs a driver")
    (from_driver,) = load_devices(cl.get_platforms()[0].get_devices()[0])
    from_file = next(each for each in load_devices(saved("real.json", printed)) if each.title == from_driver.title)
    assert vars(from_file) | {"name": ""} == vars(from_driver) | {"name": ""}


def test_command_lists_and_describes(capsys):
    assert run(["devices"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()[1:]] == bundled_names()
    assert run(["devices", "--format", "json", "apple-m1"]) == 0
    assert json.loads(capsys.readouterr().out)["limits"][devices.CONSTANT_ARGUMENTS] == 31


def test_command_shows_a_name_as_text(capsys):
    assert run(["devices", saved("gpu.json", clinfo([GPU.replace("Gráfica", "\\u001b[2J")]))]) == 0
    assert "\x1b" not in capsys.readouterr().out
