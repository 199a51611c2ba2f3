import subprocess
import sys

import pytest

from pix2code_tf.errors import Pix2CodeError
from pix2code_tf.synth import worker_pool

PARENT = """
import signal, time
from pix2code_tf.synth import worker_pool
pool = worker_pool(1)
print(pool.submit(signal.getsignal, signal.SIGINT).result() == signal.SIG_IGN, flush=True)
pool.submit(time.sleep, 40).result()
"""


def test_workers_ignore_ctrl_c_and_end_when_the_parent_is_killed():
    parent = subprocess.Popen([sys.executable, "-c", PARENT], stdout=subprocess.PIPE, text=True)
    ignored = parent.stdout.readline()
    parent.kill()
    parent.communicate(timeout=20)  # the worker shares the pipe, which closes only once it has gone too
    assert ignored.strip() == "True"


def test_a_worker_in_which_the_engine_hangs_ends_with_a_message():
    hang = """
import blitz_py
from pix2code_tf.synth.workers import expect_progress
expect_progress(0.2)
blitz_py.Template('<p><i style="float:left;width:9px;height:9px"></i>some text', width=300, height=300).boxes()
"""
    with pytest.raises(Pix2CodeError, match="seconds on one page"), worker_pool(1) as pool:
        next(pool.map(exec, [hang], timeout=120))


def test_a_worker_that_dies_halfway_through_its_answer_ends_with_a_message():
    die = """
from multiprocessing.connection import Connection
def send_half(self, content):
    import os
    os.write(self.fileno(), content[: len(content) // 2])
    os._exit(1)
Connection._send = send_half
"""
    with pytest.raises(Pix2CodeError, match="was killed"), worker_pool(2) as pool:
        list(pool.map(exec, [die, "pass"], timeout=120))
