import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["KERAS_BACKEND"] = "tensorflow"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def pix2code():
    """Runs the command line in a process of its own, as a user does."""

    def run(*arguments, check=True, **options):
        command = [sys.executable, str(ROOT / "cli.py"), *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
        assert "Traceback" not in result.stderr, result.stderr
        assert (result.returncode == 0) == check, result.stderr
        return result

    return run
