import subprocess
import sys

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
