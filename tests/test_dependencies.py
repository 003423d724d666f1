"""docs/dependencies.md lists all that kaboard depends on or ships, under the right licence."""

import re
import tomllib
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).parents[1]
VENDOR = ROOT / "clients/kaboard_web/page/vendor"


def rows(page):
    lines = page.read_text("utf-8").splitlines()
    return [line.strip("| ").split(" | ") for line in lines if line.startswith("| `")]


LICENCES = {
    name: row[-1]
    for row in rows(ROOT / "docs/dependencies.md")
    for name in re.findall("`(.*?)`", row[0])
}


def test_every_declared_dependency_is_listed():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    project, extras = declared["project"], declared["project"]["optional-dependencies"]
    groups = declared["build-system"]["requires"], project["dependencies"], *extras.values()
    names = {re.match(r"[\w.-]+", requirement)[0] for group in groups for requirement in group}
    assert names - LICENCES.keys() == set()


def test_every_shipped_package_is_listed_and_lies_beside_its_licence():
    packages = {row[0].strip("`"): row[1].split("`")[1] for row in rows(VENDOR / "README.md")}
    assert packages.keys() == {folder.name for folder in VENDOR.iterdir() if folder.is_dir()}
    assert set(packages.values()) - LICENCES.keys() == set()
    assert [folder for folder in packages if not (VENDOR / folder / "LICENSE").is_file()] == []


def test_each_licence_is_the_one_that_the_installed_package_states():
    stated = {
        name: expression
        for name in LICENCES
        for package in metadata.distributions(name=name)
        if (expression := package.metadata.get("License-Expression"))
    }
    assert stated == {name: LICENCES[name] for name in stated}
