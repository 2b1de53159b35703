"""What needs a process of its own."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest


def start(code):
    command = [sys.executable, "-u", "-c", f"import os, time, mastermind_lab as mm\n{code}"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    "work",
    [
        "mm.optimum('5x7')",
        "mm.tournament(strategies=mm.Strategy('stuck', lambda position: time.sleep(3600)))",
        "mm.tree(mm.Heuristic('busy', lambda n: any(False for _ in iter(int, 1))))",
    ],
)
def test_a_long_run_shows_progress_and_ctrl_c_leaves_the_next_one_working(work):
    code = "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
    with start(f"{code}try:\n    {work}\nexcept KeyboardInterrupt:\n    print(mm.tree('knuth').total)") as process:
        shown = ""
        while "%|" not in shown:
            shown += process.stderr.read(1) or pytest.fail(shown)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=120)[0], process.returncode) == ("5801\n", 0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_it_goes_on_working_after_a_fork():
    process = start("mm.tree()\nif not os.fork():\n    print(mm.tree().total)\n    os._exit(0)\nos.wait()")
    assert process.communicate(timeout=120)[0] == "5801\n"


def test_the_notebook_runs(tmp_path):
    notebook = Path(__file__).parents[3] / "examples/tuning.ipynb"
    subprocess.run([sys.executable, "-m", "jupyter", "execute", notebook, f"--output={tmp_path / 'ran'}"], check=True)
    assert "image/svg+xml" in (tmp_path / "ran.ipynb").read_text()
