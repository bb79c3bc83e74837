"""The cache of compiled graphs."""

import os

import numpy as np
import psutil
import pytest

from yueni_neural import compiled


@pytest.fixture
def graphs(tmp_path, monkeypatch):
    monkeypatch.setenv("YUENI_CACHE_DIR", str(tmp_path))
    return tmp_path / "graphs"


def doubler():
    import openvino as ov
    from openvino import opset13 as ops

    def build(floats):
        x = ops.parameter([-1], np.float32, name="x")
        return ov.Model([ops.add(x, x)], [x])

    return compiled.CompiledGraph("double", b"", build, "fp32", threads=1)


def double(number, graph=None):
    inputs = {"x": np.float32([number])}
    return (graph or doubler()).infer(inputs, all_cores=False, is_long=False)[0][0]


def test_an_unloaded_graph_lets_go_of_its_file_and_loads_again(graphs):
    def is_mapped():
        return any(str(graphs) in each.path for each in psutil.Process().memory_maps())

    graph = doubler()
    double(1, graph)
    assert is_mapped()
    graph.unload()
    assert not is_mapped()
    assert double(3, graph) == 6


@pytest.mark.parametrize(
    "damage",
    [lambda blob: blob[: len(blob) // 2], lambda blob: b"", lambda blob: bytes(len(blob))],
    ids=["cut short", "empty", "zeroed"],
)
def test_a_damaged_graph_is_compiled_again(graphs, damage):
    double(1)
    [blob] = graphs.glob("*/model.blob")
    content = blob.read_bytes()
    blob.unlink()
    blob.write_bytes(damage(content))
    assert double(3) == 6


def test_another_instruction_set_gets_its_own_graph_and_unused_ones_go(graphs, monkeypatch):
    double(1)
    [first] = graphs.glob("*/model.blob")
    monkeypatch.setattr(compiled, "instruction_sets", lambda: {"sse2"})
    double(1)
    assert len(list(graphs.glob("*/model.blob"))) == 2
    os.utime(first.parent, (0, 0))
    monkeypatch.setattr(compiled, "instruction_sets", lambda: {"sse3"})
    double(1)
    assert not first.exists()
    assert len(list(graphs.glob("*/model.blob"))) == 2
