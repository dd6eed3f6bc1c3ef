"""The package as users get it, away from the checkout."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]


def run(*arguments, **options):
    done = subprocess.run(list(map(str, arguments)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_builds_the_sample(tmp_path, origin):
    pip = sys.executable, "-m", "pip", "--quiet"
    package = f"git+{ROOT.as_uri()}"
    if origin == "wheel":
        run(*pip, "wheel", "--no-deps", "--no-build-isolation", "--wheel-dir", tmp_path, ROOT)
        [package] = tmp_path.glob("*.whl")
    elif not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git repository")
    venv.create(home := tmp_path / "venv")
    # Dependencies are borrowed, so that the test needs no network. The checkout is not.
    [packages] = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    python = home / "bin" / "python"
    options = "--quiet", "--no-deps", "--no-build-isolation", "--ignore-installed"
    run(python, "-m", "pip", "install", *options, package, cwd=tmp_path)
    where = run(python, "-c", "import linkeddocred; print(linkeddocred.__file__)", cwd=tmp_path)
    assert where.startswith(str(home))
    assert "30 documents" in run(home / "bin" / "ldr", "start", cwd=tmp_path)
