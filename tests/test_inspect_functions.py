"""`oclsema inspect` on CUDA and OpenMP."""

import json

from oclsema.cli.main import run

CHAIN = """\
template <class T> __host__ __device__ T twice(T x) { return x + x; }
__device__ int leaf();
static __host__ __device__ int middle() {
#ifdef __CUDA_ARCH__
  return leaf();
#else
  return twice(1);
#endif
}
__global__ void kernel() { middle(); }
void launch() { kernel<<<1, 1>>>(); }
"""


def inspect(capsys, path, source, *options):
    path.write_text(source)
    assert run(["inspect", *options, str(path)]) == 0
    return capsys.readouterr().out


def statuses(output):
    functions = json.loads(output)["functions"]
    return {each["name"]: [side["status"] for side in each["sides"].values()] for each in functions}


def test_each_function_has_a_status_on_each_side(tmp_path, capsys):
    output = inspect(capsys, tmp_path / "chain.cu", CHAIN, "--format", "json")
    assert statuses(output) == {
        "twice": ["TemplateDiscarded", "TemplateDiscarded"],
        "twice<int>": ["Unknown"],
        "leaf": ["CUDADiscarded", "Unknown"],
        "middle": ["Unknown", "Emitted"],  # A launch emits only the kernel's stub on the host.
        "kernel": ["CUDADiscarded", "Emitted"],
        "launch": ["Emitted", "CUDADiscarded"],
    }
    by_name = {each["name"]: each for each in json.loads(output)["functions"]}
    assert by_name["middle"]["calls"] == {"host": [by_name["twice<int>"]["id"]], "device": [by_name["leaf"]["id"]]}
    assert by_name["middle"]["sides"]["device"]["reason"] == "it is used by 'kernel'"


def test_openmp_has_a_device_side_of_its_own(tmp_path, capsys):
    source = """\
        inline void offloaded() {}
        void only_there() {}
        #pragma omp declare target to(only_there) device_type(nohost)
        void run() {
        #pragma omp target
          offloaded();
        }
    """
    options = ["-x", "c++", "-fopenmp", "-fopenmp-targets=nvptx64", "--format", "json"]
    assert statuses(inspect(capsys, tmp_path / "run.cpp", source, *options)) == {
        "offloaded": ["Emitted", "Emitted"],
        "only_there": ["OMPDiscarded", "Emitted"],
        "run": ["Emitted", "OMPDiscarded"],
    }


def test_the_graph_labels_calls_that_one_side_makes(tmp_path, capsys):
    edges = [line.strip() for line in inspect(capsys, tmp_path / "a.cu", CHAIN, "--format", "dot").splitlines()]
    assert [edge for edge in edges if "->" in edge] == [
        'f2 -> f1 [label="device"];',
        'f2 -> f5 [label="host"];',
        "f3 -> f2;",
        "f4 -> f3;",
    ]


def test_names_stay_text_in_the_graph(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = 'int operator""_k(unsigned long long);\nvoid take(int &);\n'
    output = inspect(capsys, tmp_path / 'a"];\\N.cu', source, "--format", "dot")
    assert output.startswith('digraph "a\\"];\\\\N.cu" {\n')
    assert "take(int &amp;)" in output
    assert 'operator""' not in output
