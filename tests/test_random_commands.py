"""Random commands, edits and kills on one run folder never lose a file of the user's, and never spoil the result."""

import os
import random
from contextlib import suppress
from itertools import count

import numpy as np
import pytest
from PIL import Image

from depseg import DepsegError, Predictions, Selection, VideoSettings, phantom, segment_files, write_phantom_video

SIZE = (36, 64)
OUTPUTS = ("masks", "overlays", "confidence", "timelines", "areas.csv", "classes.json")


class Killed(BaseException):
    """Stands in for SIGKILL: once it is raised, no file is moved or deleted any more."""


def kill_after(steps, patch):
    counter = count()

    def mortal(function):
        def call(*arguments, **options):
            if next(counter) >= steps:
                raise Killed
            return function(*arguments, **options)

        return call

    for name in ("replace", "unlink", "rmdir"):
        patch.setattr(os, name, mortal(getattr(os, name)))


def masks(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.glob("masks/**/*.png")}


class User:
    def __init__(self, top, banks, seed):
        self.random, self.banks, self.out, self.own = random.Random(seed), banks, top / "run", {}
        for folder in ("p1", "p2", "run/records"):
            (top / folder).mkdir(parents=True)
        videos = ["p1/video.mp4", "p2/video.mp4", "run/records/op.mp4"]
        self.inputs = [write_phantom_video(top / name, n, 0.24, SIZE) for n, name in enumerate(videos)]
        self.inputs.append(top / "p1/still.png")
        Image.fromarray(phantom(4, size=SIZE).image).save(self.inputs[-1])
        self.own[self.inputs[2]] = self.inputs[2].read_bytes()
        segment_files(self.inputs, self.out, banks[0])

    def results(self):
        found = (path for path in sorted(self.out.rglob("*")) if path.is_file() and path not in self.own)
        return [path for path in found if path.relative_to(self.out).parts[0] in OUTPUTS]

    def segment(self):
        pick = self.random.choice
        with suppress(DepsegError):
            segment_files(
                self.random.sample(self.inputs, pick([1, 2, 4])),
                self.out,
                pick(self.banks),
                write=pick([["masks"], ["archive"], ["masks", "overlays", "areas", "timeline", "confidence"]]),
                selection=pick([Selection(), Selection(chunk=2), Selection(start=0.1), Selection(start=60)]),
                overwrite=pick([True, True, False]),
            )

    def segment_and_kill(self):
        with pytest.MonkeyPatch.context() as patch, suppress(Killed):
            kill_after(self.random.randrange(120), patch)
            self.segment()

    def edit(self):
        path = self.random.choice(self.results())
        if path.suffix in (".png", ".jpg"):
            Image.fromarray(np.full(SIZE, self.random.randrange(6), np.uint8)).save(path)
        else:
            path.write_bytes(self.inputs[0].read_bytes() if path.suffix in (".mp4", ".mkv") else b"{}")
        self.own[path] = path.read_bytes()

    def add(self):
        folder = self.out / self.random.choice(["", "masks", "masks/video", "records", "overlays", "tokens", ".parts"])
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / self.random.choice(["notes.txt", "mine.png", "my-notes.json"])
        path.write_bytes(self.own.setdefault(path, self.random.randbytes(9)))

    def delete(self):
        self.random.choice(self.results()).unlink()

    def cut_short(self):
        if pictures := [path for path in self.results() if path.suffix == ".png"]:
            os.truncate(self.random.choice(pictures), 40)


@pytest.mark.parametrize("seed", range(int(os.environ.get("DEPSEG_SEEDS", 6))))
def test_nothing_of_the_users_is_lost(tiny_bank, tmp_path, seed):
    user = User(tmp_path, [tiny_bank, tiny_bank.copy().remove("video0")], seed)
    actions = [user.segment, user.segment_and_kill, user.edit, user.add, user.delete, user.cut_short]
    for action in user.random.choices(actions, [3, 5, 2, 2, 1, 1], k=16):
        if user.results() or action in actions[:2]:
            action()
        assert {path: path.read_bytes() for path in user.own} == user.own
        list(Predictions(user.out))
    settings = {"video": VideoSettings(stride=2), "overwrite": True}
    for folder in (user.out, tmp_path / "fresh"):
        assert not segment_files(user.inputs, folder, tiny_bank, **settings).problems
    assert {path: path.read_bytes() for path in user.own} == user.own
    ours, fresh = masks(user.out), masks(tmp_path / "fresh")
    for name in ours.keys() | fresh.keys():
        assert user.out / name in user.own or name.stem == "still" or ours[name] == fresh[name]
