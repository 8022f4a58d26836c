"""What the program says of itself."""

import re

from support import ROOT, modalfront


def test_version_names_the_program_its_commit_simd_target_and_mpi():
    version = re.search(r"^version: (.+)", (ROOT / "CITATION.cff").read_text(), re.MULTILINE)[1]
    assert re.fullmatch(
        rf"modalfront {version}\ncommit: ([0-9a-f]{{12,}}(-dirty)?|unknown)\n"
        r"SIMD: \w+\nMPI: .*\d.*\n",
        modalfront("--version").stdout,
    )


def test_every_command_has_an_example():
    listing = modalfront("--help").stdout.lower().split("subcommands:")[1]
    commands = re.findall(r"^  ([a-z]+) ", listing, re.MULTILINE)
    assert {"demo", "run", "report"} < set(commands)
    for name in commands:
        assert re.search(rf"Examples?:\s.*modalfront {name}", modalfront(name, "--help").stdout), (
            name
        )


def test_bad_usage_exits_with_2():
    assert "--help" in modalfront("frobnicate", status=2).stderr
