"""imports.py SOURCE FOLDER...: prints each file in the folders that the source imports."""

import ast
import sys
from pathlib import Path
from typing import Iterator, List


def imported_by(file: Path, folders: List[Path]) -> Iterator[Path]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            roots, modules = folders, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            roots = [file.parents[node.level - 1]] if node.level else folders
            # What is imported from a package may be a module too.
            modules = [f"{node.module or ''}.{alias.name}" for alias in node.names]
        else:
            continue
        for path in roots:
            for module in modules:
                inner = path
                for part in filter(None, module.split(".")):
                    yield from (inner / f"{part}.py", inner / part / "__init__.py")
                    inner = inner / part


def main() -> None:
    source, *folders = (Path(argument).absolute() for argument in sys.argv[1:])
    files = [source]
    for file in files:
        for found in imported_by(file, folders):
            if found.is_file() and found not in files:
                files.append(found)
                print(found)


main()
