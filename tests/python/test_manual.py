"""The examples of docs/python.md, as one program, and that of the README."""

import re
import subprocess
import sys
from pathlib import Path

from conftest import SOURCE

PAGE = (SOURCE / "docs/python.md").read_text(encoding="utf-8")
PROGRAM = "".join(re.findall(r"^```python\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))


def test_the_examples_do_what_the_page_says(capsys):
    names = {}
    exec(PROGRAM, names)  # noqa: S102
    printed = capsys.readouterr().out
    assert re.search(r"print\(why\)  # (.*)", PROGRAM)[1] in printed
    assert "None" not in printed
    assert names["reach"].targets(names["enemies"], range=3, sight=True)
    assert names["member"].cell == (7, 11)
    assert names["level"].routes[0].find_path().cost == names["paths"][0].cost


def test_the_readme_s_example(capsys):
    readme = (SOURCE / "README.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1], {})  # noqa: S102
    assert "[1 1]\n [1 2]\n [1 3]\n [0 3]]" in capsys.readouterr().out


def test_a_user_s_type_checker_accepts_them_and_finds_slips():
    slips = ["tank.find_path((0, 0), (1, 1), algorithm='a')", "grid.unit(sape='2x2')", "plan.cos"]
    Path("game.py").write_text(PROGRAM + "\n".join(slips))
    command = [sys.executable, "-m", "mypy", "--strict", "--no-strict-optional", "game.py"]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    first = PROGRAM.count("\n") + 1
    lines = {int(line) for line in re.findall(r"game\.py:(\d+): error", report)}
    assert lines == set(range(first, first + len(slips))), report
