"""Lay the notebooks out in `_proc/` for Quarto: front matter, folded code, diagrams and the sidebar."""

import json
import re
import shutil
import sys
from graphlib import TopologicalSorter
from itertools import takewhile
from pathlib import Path
from typing import Any

Cell = dict[str, Any]
SOURCE, TARGET = Path("nbs"), Path("_proc")

# Each group of layers runs from the top layer down. A folder's notebooks and subfolders are found on their own.
GUIDES = {"tutorials": "Tutorials", "manual": "Manual", "experiments": "Experiments"}
METHODS = {
    "methods": "Methods",
    "bank": "The bank",
    "stages": "Stages",
    "tracking": "Tracking",
    "evaluation": "Evaluation",
    "models": "Models",
}
PLUMBING = {
    "apps": "Commands",
    "studies": "Studies",
    "widgets": "Widgets",
    "runs": "Runs",
    "reports": "Reports",
    "io": "Files and data sets",
}
FIRST = [
    "index",
    "overview",
    "dense",
    "refined",
    "tracked",
    "paper",
    "first-bank",
    "install",
    "your-data",
    "whole-operations",
]
LAST = ["mishaps", "contributing"]


def reading_order(folder: Path) -> list[Path]:
    """A folder's notebooks: those in `FIRST`, then each after those that its module imports, then those in `LAST`."""
    package = ".".join(["depseg", *folder.relative_to(SOURCE).parts])
    imports = {}
    for path in sorted(folder.glob("*.ipynb")):
        sources = ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
        exported = "\n".join(source for source in sources if source.startswith("#| export"))
        imports[path.stem] = re.findall(rf"^from {package}\.(\w+) import", exported, re.MULTILINE)
    middle = [name for name in TopologicalSorter(imports).static_order() if name not in FIRST + LAST]
    return [folder / f"{name}.ipynb" for name in [*FIRST, *middle, *LAST] if name in imports]


def section(folder: Path, title: str) -> dict[str, Any]:
    contents: list[Any] = [path.relative_to(SOURCE).as_posix() for path in reading_order(folder)]
    for below in sorted(folder.glob("[!._]*/")):
        if any(below.rglob("*.ipynb")):
            contents.append(section(below, below.name.capitalize()))
    return {"section": title, "contents": contents}


def sidebar() -> list[Any]:
    guides, methods, plumbing = (
        [section(SOURCE / name, title) for name, title in titles.items() if (SOURCE / name).is_dir()]
        for titles in (GUIDES, METHODS, PLUMBING)
    )
    home = {"href": "index.ipynb", "text": "Home"}
    return [home, *guides, "api.ipynb", "---", *methods, "---", *plumbing, "core.ipynb"]


def folded(code: str, is_test: bool) -> str:
    """Public definitions stand open. Tests, imports and private helpers fold under their names."""
    private = re.match(r"(?:@.*\n)*(?:def |class )?(_\w+)", code)
    if is_test:
        label = "Tests"
    elif code.startswith(("import ", "from ")):
        label = "Imports"
    elif private:
        label = private[1]
    else:
        return code
    return f'#| code-fold: true\n#| code-summary: "`{label}`"\n{code}'


def has_picture(cell: Cell) -> bool:
    return any(kind.startswith("image/") for output in cell.get("outputs", []) for kind in output.get("data", {}))


def with_result_first(cells: list[Cell]) -> list[Cell]:
    """A method's cells, with its result before any definition: its last picture, or else its last output."""
    examples = [cell for cell in cells if cell.get("outputs")]
    pictures = [cell for cell in examples if has_picture(cell)]
    opening = takewhile(lambda cell: not re.search(r"^(def|class) ", "".join(cell["source"]), re.MULTILINE), cells)
    if not examples or any(map(has_picture, opening)):
        return cells
    return [{**(pictures or examples)[-1], "id": "result", "source": ["#| echo: false\n", "result"]}, *cells]


def page(notebook: Path) -> str:
    document = json.loads(notebook.read_bytes())
    first, *rest = document["cells"]
    title, summary, text = re.split(r"\n\n> |\n\n|\Z", "".join(first["source"]) + "\n\n", maxsplit=2)
    front = json.dumps({"title": title.removeprefix("# "), "subtitle": summary.replace("\n> ", " ")})
    cells = [{"cell_type": "raw", "id": "front", "metadata": {}, "source": [f"---\n{front}\n---"]}]
    if TARGET / "methods" in notebook.parents:
        rest = with_result_first(rest)
    for cell in [{**first, "source": [text]}, *rest]:
        source = "".join(cell["source"])
        directive, _, code = source.partition("\n")
        is_imports = all(re.match(r"(import|from) |\)|\s|$", line) for line in source.splitlines())
        is_guide = notebook.parent.name in ("tutorials", "manual")
        if cell["cell_type"] == "markdown":
            source = source.replace("```mermaid", "```{mermaid}")  # Quarto draws it with its own copy of Mermaid
        elif directive.startswith("#| default_exp") or (is_imports and not is_guide):
            continue
        elif directive in ("#| export", "#| test"):
            source = folded(code, directive == "#| test")
        cells.append({**cell, "source": source.splitlines(keepends=True)})
    return json.dumps({**document, "cells": cells})


if __name__ == "__main__":
    shutil.rmtree(TARGET, ignore_errors=True)
    shutil.copytree(SOURCE, TARGET, ignore=shutil.ignore_patterns(".*"))
    listing = json.dumps({"website": {"sidebar": {"contents": sidebar()}}})
    (TARGET / "_sidebar.yml").write_text(listing, encoding="utf-8")
    faults = []
    for path in TARGET.rglob("*.ipynb"):
        name = path.relative_to(TARGET).as_posix()
        links = re.findall(r"\]\(([\w./-]+\.ipynb)", path.read_text(encoding="utf-8"))
        faults += [f"{name} links to {link}, which is missing" for link in links if not (path.parent / link).exists()]
        if f'"{name}"' not in listing:
            faults.append(f"{name} is in no layer: add its folder to tools/pages.py")
        path.write_text(page(path), encoding="utf-8")
    sys.exit("\n".join(faults) or None)
