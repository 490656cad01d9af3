"""Runs that are killed, spread over workers or long. They start real processes, so they live outside the notebooks."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest
from distributed import Client

from depseg.apps.batch import Selection, segment_files
from depseg.io.phantom import phantom
from depseg.io.recording import VideoWriter
from depseg.io.video import Video
from depseg.runs.executors import local_cluster
from depseg.studies.bench import time_command

SELECTION = Selection(chunk=10)


def record(path, frames, size, scale=1):
    images = [phantom(5, number / 25, size).image.repeat(scale, 0).repeat(scale, 1) for number in range(12)]
    with VideoWriter(path) as writer:
        for number in range(frames):
            writer.write(images[abs(number % 22 - 11)], number / 25)
    return path


def contents(out):
    """Every file that a user would look at. The manifest holds paths, and videos are compared by their times."""
    files = {path.relative_to(out): path.read_bytes() for path in [*out.glob("masks/*/*"), out / "areas.csv"]}
    return files, Video(out / "overlays/op.mp4").times.tolist()


def wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline, f"{path} never appeared"
        time.sleep(0.002)


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return record(tmp_path_factory.mktemp("video") / "op.mp4", 60, (72, 128))


@pytest.fixture(scope="module")
def unbroken(video, tiny_bank_file):
    segment_files([video], video.parent / "run", tiny_bank_file, selection=SELECTION)
    return contents(video.parent / "run")


def test_a_killed_run_resumes_to_the_same_masks(video, unbroken, tiny_bank_file, tmp_path):
    code = "import sys; from depseg import Selection, segment_files\n"
    code += "segment_files([sys.argv[1]], *sys.argv[2:], selection=%r)"
    with subprocess.Popen([sys.executable, "-c", code % SELECTION, video, tmp_path, tiny_bank_file]) as process:
        wait_for(tmp_path / "masks/op/000024.png")
        process.send_signal(signal.SIGKILL)
    report = segment_files([video], tmp_path, tiny_bank_file, selection=SELECTION)
    assert 20 <= report.kept == 60 - report.segmented < 60
    assert contents(tmp_path) == unbroken


def test_a_cluster_that_loses_a_worker_gives_the_same_masks(video, unbroken, tiny_bank_file, tmp_path):
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        before, address = client.run(os.getpid), client.scheduler.address
        assert all(worker.startswith("tcp://127.0.0.1:") for worker in [address, *before])
        assert len(before) == 2

        def kill_one():
            wait_for(tmp_path / "masks/op/000009.png")
            busy = max(client.processing().items(), key=lambda item: len(item[1]))[0]
            os.kill(before[busy], signal.SIGKILL)

        (killer := threading.Thread(target=kill_one, daemon=True)).start()
        report = segment_files([video], tmp_path, tiny_bank_file, selection=SELECTION, scheduler=address)
        killer.join()
        assert len(set(before.values()) & set(client.run(os.getpid).values())) == 1
    assert (report.segmented, report.problems) == (60, [])
    assert contents(tmp_path) == unbroken


def test_memory_does_not_grow_with_the_video(tiny_bank_file, tmp_path):
    peaks = []
    for frames in (100, 260):  # both fill the queues between threads. Keeping every frame would add over a third
        video, out = record(tmp_path / f"{frames}.mp4", frames, (144, 256), scale=5), tmp_path / str(frames)
        peaks.append(time_command("segment", video, "--bank", tiny_bank_file, "--out", out, "--write", "masks")[1])
    assert peaks[1] < 1.15 * peaks[0]


def test_local_workers_get_their_share_of_the_threads(tiny_bank_file, tmp_path):
    (script := tmp_path / "script.py").write_text(
        "import sys, pathlib, torch\n"
        "from depseg.runs.executors import Recipe, cluster_executor\n"
        "if __name__ == '__main__':\n"
        "    torch.set_num_threads(3)\n"
        "    with cluster_executor(Recipe(pathlib.Path(sys.argv[1])), workers=1) as executor:\n"
        "        print(executor.call(lambda segmenter: torch.get_num_threads()))\n"
    )
    assert subprocess.check_output([sys.executable, script, tiny_bank_file], text=True).split() == ["3"]
