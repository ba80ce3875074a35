"""Fixtures for the tests that run the built program as a user would.

CTest sets AWARI_PROGRAM. By hand: AWARI_PROGRAM=build/test/awari pytest-3 tests/tools
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

TIMEOUT_SECONDS = 300


class Program:
    """The program, with a home of its own, so that it sees none of the user's tables."""

    def __init__(self, home):
        self.path = Path(os.environ["AWARI_PROGRAM"]).resolve()
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("AWARI_", "XDG_"))}
        self.env["HOME"] = str(home)

    def __call__(self, *arguments, status=0, input="", env=None, **options):
        """Runs it to the end and checks the exit status. Text in gives text out; bytes, bytes."""
        options.setdefault("stdout", subprocess.PIPE)
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=input,
            encoding="utf-8" if isinstance(input, str) else None,
            stderr=subprocess.PIPE,
            env={**self.env, **(env or {})},
            timeout=TIMEOUT_SECONDS,
            **options,
        )
        assert done.returncode == status, done.stderr
        return done

    def json_lines(self, *arguments, **options):
        output = self(*arguments, "--json", **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def start(self, *arguments, **options):
        """Starts it with pipes of text for all three streams. Use the result in a `with`."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        settings = {**pipes, "encoding": "utf-8", "env": self.env, **options}
        return subprocess.Popen([self.path, *map(str, arguments)], **settings)


@pytest.fixture
def awari(tmp_path):
    return Program(tmp_path)


@pytest.fixture(scope="session")
def tables(tmp_path_factory):
    """The tables of 0 to 10 stones under all three rule sets. Copy the folder to change it."""
    folder = tmp_path_factory.mktemp("shared") / "tablés here"
    for rules in ("awari", "zodi", "oware"):
        Program(folder.parent)("build", "--stones", 10, "--rules", rules, "--db", folder)
    return folder


@pytest.fixture(scope="session")
def source_dir():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def largest_table():
    """The most stones worth solving in a test: fewer in the slow builds with sanitizers."""
    return 12 if os.environ.get("AWARI_BUILD_TYPE") == "Sanitize" else 18


@pytest.fixture
def on_a_disk(tmp_path):
    """For tests of scratch, which a build does not use on tmpfs."""
    if subprocess.check_output(["stat", "-f", "-c", "%T", tmp_path], text=True).strip() == "tmpfs":
        pytest.skip("the temporary folder is in memory; set TMPDIR to one on a disk")
