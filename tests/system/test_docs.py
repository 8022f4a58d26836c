"""The manual's commands run as written, and its links lead somewhere."""

import csv
import os
import random
import re
import subprocess

import pytest
from support import BUILD, ENVIRONMENT, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language="sh"):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def shell(script, folder):
    done = subprocess.run(
        ["bash", "-e", "-c", script],
        cwd=folder,
        env=ENVIRONMENT | {"PATH": f"{BUILD}:{os.environ['PATH']}"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_tutorial(tmp_path):
    shell("".join(blocks("docs/tutorial.md")), tmp_path)
    folder = tmp_path / "tutorial"
    assert "block: artist" in (folder / "study.yaml").read_text()
    assert (folder / "report/index.html").stat().st_size > 0
    verdicts = list(csv.DictReader((folder / "verdicts.csv").open()))
    needed = {(row["class"], row["group"]) for row in verdicts if row["verdict"] == "needed"}
    assert ("Rap", "lyrics") in needed and not any(group == "covers" for _, group in needed)
    assert len(list(csv.DictReader((folder / "genres.csv").open()))) == 300


def test_the_readme_on_small_generated_tables(tmp_path):
    draw = random.Random(1).random
    items = [(f"t{i}", i % 2) for i in range(36)]
    rows = [[f"{name},{draw() + c / 2:.3f},{draw():.3f}\n" for name, c in items] for _ in "ab"]
    labels = [f"{name},{('Jazz', 'Rock')[c]}\n" for name, c in items]
    head = "@relation l\n@attribute id string\n@attribute x real\n@attribute y real\n@data\n"
    (tmp_path / "labels.csv").write_text("id,genre\n" + "".join(labels))
    (tmp_path / "audio.csv").write_text("id,a,b\n" + "".join(rows[0]))
    (tmp_path / "lyrics.arff").write_text(head + "".join(rows[1]))
    (tmp_path / "build").symlink_to(BUILD)
    shell("".join(blocks("README.md")[1:]), tmp_path)
    assert (tmp_path / "report/index.html").stat().st_size > 0


@pytest.mark.skipif("MODALFRONT_DEV" not in os.environ, reason="not started by ./dev test")
def test_the_readmes_first_commands(tmp_path):
    demo, test = (line.split("#")[0].strip() for line in blocks("README.md")[0].splitlines())
    assert test == "./dev test"  # Which is running.
    assert "The data is generated" in shell(f"{demo} '{tmp_path}'", ROOT)
    assert (tmp_path / "report/index.html").stat().st_size > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for path, anchor in re.findall(r"\]\(((?!https?:)[^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(), re.M)
            slugs = [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
            assert anchor in slugs, f"{path}#{anchor}"


def test_a_module_includes_only_those_above_it_on_the_architecture_page():
    table = (ROOT / "docs/architecture.md").read_text().split("## Modules")[1].split("\n## ")[0]
    modules = re.findall(r"^\| `(\w+)` \|", table, re.M)
    assert sorted(modules) == sorted(folder.name for folder in (ROOT / "src").iterdir())
    for place, module in enumerate(modules):
        for file in [*ROOT.glob(f"src/{module}/*pp"), *ROOT.glob(f"include/*/{module}/*pp")]:
            for used in re.findall(r'#include "(?:modalfront/)?(\w+)/', file.read_text()):
                assert used in modules[: place + 1], (file, used)
