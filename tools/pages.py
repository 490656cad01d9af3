"""Lay the notebooks out in `_proc/` for Quarto: titles become front matter, and tests and helpers fold away."""

import json
import re
import shutil
import sys
from pathlib import Path

SOURCE, TARGET = Path("nbs"), Path("_proc")


def shown(code: str, is_test: bool) -> str:
    """Public definitions stand open. Tests, imports and private helpers fold under their names."""
    private = re.match(r"(?:@.*\n)*(?:def |class )?(_\w+)", code)
    label = "Tests" if is_test else "Imports" if code.startswith(("import ", "from ")) else private and private[1]
    return f'#| code-fold: true\n#| code-summary: "`{label}`"\n{code}' if label else code


def page(notebook: Path) -> str:
    document = json.loads(notebook.read_bytes())
    first, *rest = document["cells"]
    title, summary, text = re.split(r"\n\n> |\n\n|\Z", "".join(first["source"]) + "\n\n", maxsplit=2)
    front = json.dumps({"title": title.removeprefix("# "), "subtitle": summary.replace("\n> ", " ")})
    cells = [{"cell_type": "raw", "id": "front", "metadata": {}, "source": [f"---\n{front}\n---"]}]
    for cell in [{**first, "source": text.splitlines(keepends=True)}, *rest]:
        directive, _, code = (source := "".join(cell["source"])).partition("\n")
        is_imports = all(re.match(r"(import|from) |\)|\s|$", line) for line in source.splitlines())
        hidden = directive.startswith("#| default_exp") or (is_imports and notebook.parent.name != "tutorials")
        if cell["cell_type"] == "code" and hidden:
            continue
        if directive in ("#| export", "#| test"):
            cell["source"] = shown(code, directive == "#| test").splitlines(keepends=True)
        cells.append(cell)
    return json.dumps({**document, "cells": cells})


if __name__ == "__main__":
    shutil.rmtree(TARGET, ignore_errors=True)
    shutil.copytree(SOURCE, TARGET, ignore=shutil.ignore_patterns(".*"))
    sidebar, faults = (SOURCE / "_quarto.yml").read_text(encoding="utf-8"), []
    for path in TARGET.rglob("*.ipynb"):
        name, content = path.relative_to(TARGET), path.read_text(encoding="utf-8")
        links = re.findall(r"\]\(([\w./-]+\.ipynb)", content)
        faults += [f"{name} links to {link}, which is missing" for link in links if not (path.parent / link).exists()]
        if name.as_posix() not in sidebar and f"{name.parent.as_posix()}/*" not in sidebar:
            faults.append(f"{name} is not in the sidebar of nbs/_quarto.yml")
        path.write_text(page(path), encoding="utf-8")
    sys.exit("\n".join(faults) or None)
