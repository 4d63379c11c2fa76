"""Whatever a release offered, later ones still do. Each folder here is one release."""

import importlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released import surface

HERE, ROOT = Path(__file__).parent, Path(__file__).parents[2]

pytestmark = pytest.mark.parametrize("release", sorted(HERE.glob("[0-9]*/")), ids=lambda p: p.name)


def promised(release, *kinds):
    lines = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line.startswith(kinds)}


def broken(then, now):
    """What has gone, and what callers of something released would newly have to give."""
    gone = {fact for fact in then - now if " | needs " not in fact}
    demanded = {f for f in now - then if " | needs " in f and f.partition(" | ")[0] in then}
    return sorted(gone | demanded)


async def test_commands_options_choices_and_actions_stay(release):
    then = promised(release, "command", "action", "preview")
    assert then and broken(then, await surface.discord_facts()) == []


def test_flags_and_settings_stay(release):
    then = promised(release, "tablekeep", "setting", "table setting")
    assert then and broken(then, surface.host_facts()) == []


def test_public_python_names_and_their_parameters_stay(release):
    then = promised(release, "python")
    names = {fact.split()[1] for fact in then if "." not in fact.split()[1].partition(":")[2]}
    assert then and broken(then, set().union(*map(surface.python_facts, names))) == []


def test_every_module_imports_at_its_released_path(release):
    names = [fact.split()[1] for fact in promised(release, "module")]
    assert names and all(map(importlib.import_module, names))


def test_a_game_written_from_the_released_manual_is_found_and_plays(release, tmp_path):
    for package in ("bot", "cogs", "data"):
        shutil.copytree(ROOT / package, tmp_path / package)
    shutil.copytree(release / "game", tmp_path, dirs_exist_ok=True)
    # Run from the copy, so that it is the `bot` with this game dropped into it.
    script = f"import sys; sys.path.append({str(ROOT)!r}); import play"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout.strip()) == (0, b"played"), done.stderr.decode()
