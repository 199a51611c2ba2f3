import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from pix2code_tf import Sampler
from pix2code_tf.app.api import EXAMPLES


@pytest.fixture(scope="session")
def pairs(tmp_path_factory):
    return tmp_path_factory.mktemp("pairs")


@pytest.fixture(scope="session")
def address(pytestconfig, pairs):
    """Of `pix2code serve`, running in a process of its own."""
    command = [sys.executable, pytestconfig.rootpath / "cli.py", "serve", "--port", "0", "--pairs", pairs]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server,
        ThreadPoolExecutor() as pool,
    ):
        try:
            found = next((m for line in server.stderr if (m := re.search(r"http://[\d.:]+", line))), None)
            assert found, "the server did not start"
            log = pool.submit(server.stderr.read)
            yield found[0]
        finally:
            server.terminate()
    assert "Traceback" not in log.result(), log.result()


@pytest.fixture
def client(address):
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def screenshot():
    return (EXAMPLES / "ios.png").read_bytes()


@pytest.fixture(scope="session")
def result(screenshot):
    """What Python reads in `screenshot`."""
    return Sampler("ios").sample(screenshot)
