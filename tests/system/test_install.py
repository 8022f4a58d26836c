"""What `cmake --install` puts in place works from there."""

import subprocess

from support import BUILD, ENVIRONMENT, ROOT


def test_the_installed_program_submits_and_an_outside_program_links_the_library(tmp_path):
    subprocess.run(["cmake", "--install", BUILD, "--prefix", tmp_path], check=True)
    checks = ROOT / "tests/release/installed.sh"
    subprocess.run([checks, tmp_path, "submit", "library"], check=True, env=ENVIRONMENT)
    for file in tmp_path.rglob("*.cmake"):
        assert str(ROOT) not in file.read_text(), file
