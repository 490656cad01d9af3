"""Fail if imports point up the layers or form a cycle, or if a module puts inference together for itself."""

import ast
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

LAYERS = [
    "core",
    "io",
    "models",
    "evaluation",
    "tracking",
    "stages",
    "bank",
    "methods",
    "reports",
    "runs",
    "widgets",
    "studies",
    "apps",
    "__init__",
]


def imports_of(path: Path) -> set[str]:
    """The depseg modules that a file imports, at its top or inside a function."""
    found = set()
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), ".".join(path.parent.parts))
            is_package = Path(*base.split(".")).is_dir()
            found |= {f"{base}.{alias.name}" for alias in node.names} if is_package else {base}
    return {name for name in found if name.startswith("depseg.")}


def inference_in(path: Path) -> set[str]:
    """The steps of dense inference that a file imports. Only a method may: the rest go through `Segmenter`."""
    imports = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.ImportFrom))
    return {alias.name for node in imports for alias in node.names} & {"match", "onto_edges"}


def rank(module: str) -> int:
    layer = module.split(".")[1]
    return LAYERS.index(layer if layer in LAYERS else "__init__")


if __name__ == "__main__":
    paths = [path for path in Path("depseg").rglob("*.py") if path.name != "_modidx.py"]
    graph = {".".join(path.with_suffix("").parts): imports_of(path) for path in paths}
    faults = [f"{module} imports {name}" for module in graph for name in graph[module] if rank(name) > rank(module)]
    for path in (path for path in paths if path.parts[1] != "methods"):
        faults += [f"{path} imports {name}" for name in inference_in(path)]
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        faults.append(" imports ".join(reversed(error.args[1])))
    sys.exit("\n".join(faults) or None)
