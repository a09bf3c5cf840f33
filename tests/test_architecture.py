"""The layers of docs/architecture.md."""

import ast
from pathlib import Path

import hangul_rules

PACKAGE = Path(hangul_rules.__file__).parent
LAYERS = [
    "edits syllables tables finder spreadsheets extras",
    "prose",
    "rules",
    "engine",
    "cuts glossary",
    "converter",
    "signs",
    "detection search tokenizers documents",
    "__init__",
    "corpus",
    "nmt",
    "lm",
    "benchmark rebuild web",
    "cli",
    "__main__",
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names.split()}


def test_imports_point_down():
    imports = {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), f"{node.module}.__init__".split(".")[1])
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("hangul_rules")
    }
    assert {(user, used) for user, used in imports if user != used and HEIGHT[user] <= HEIGHT[used]} == {
        ("converter", "nmt")  # the fallback, loaded when it is asked for
    }
