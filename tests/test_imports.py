"""What the layers in pyproject.toml cannot see: circles among the modules of one package."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside a function count too."""
    graph = grimp.build_graph("wikifold", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "wikifold.cli.common" in imports["wikifold.cli.main"]
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
