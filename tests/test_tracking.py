"""Whole runs, tracked as a user would, against the phantom's exact instruments."""

import csv
import json
import shutil
import subprocess
import sys
from itertools import groupby

import numpy as np
import pytest
from PIL import Image

from depseg import DepsegError, Predictions, Video, VideoWriter, export_run, segment_files, track_instruments
from depseg.io.phantom import Pose, phantom, phantom_exercise
from depseg.io.tracks import Tracks
from depseg.reports.tracks import draw_tracks, plot_tracks
from depseg.runs.hiding import overrule

SIZE, RATE = (108, 192), 10


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def tip_of(row):
    return np.array([float(row["tip_x"]), float(row["tip_y"])])


def run_of(scenes, rate, folder, bank, name="case"):
    """A run of a video of `scenes`, whose masks are then replaced by the true ones."""
    with VideoWriter(folder / f"{name}.mp4") as writer:
        for number, scene in enumerate(scenes):
            writer.write(scene.image, number / rate)
    segment_files([folder / f"{name}.mp4"], folder / "run", bank, write=["masks"])
    for number, scene in enumerate(scenes):
        Image.fromarray(scene.labels).save(folder / f"run/masks/{name}/{number:06}.png")
    return folder / "run"


@pytest.fixture(scope="module")
def scenes():
    return [phantom_exercise(0, number / RATE, SIZE) for number in range(11 * RATE)]


@pytest.fixture(scope="module")
def exercise(scenes, tiny_bank, tmp_path_factory):
    return run_of(scenes, RATE, tmp_path_factory.mktemp("exercise"), tiny_bank)


@pytest.fixture
def run(exercise, tmp_path):
    """A copy of the exercise's run that a test may change."""
    return shutil.copytree(exercise.parent, tmp_path / "copy") / "run"


def true_instruments(rows, scenes):
    """For each track, the true instruments that its rows' tips are nearest to, and their distances."""
    found = {}
    for track, members in groupby(sorted(rows, key=lambda row: row["track"]), lambda row: row["track"]):
        errors = np.array([np.linalg.norm(scenes[int(row["frame"])].tips - tip_of(row), axis=1) for row in members])
        found[track] = errors.mean(axis=0).argmin(), errors[:, errors.mean(axis=0).argmin()]
    return found


def test_each_instrument_is_one_track_through_touching_crossing_and_hiding(run, scenes):
    tracking = track_instruments(run, "instrument")
    rows = rows_of(tracking.tracks_file)
    found = true_instruments(rows, scenes)
    assert sorted(instrument for instrument, _ in found.values()) == [0, 1, 2]
    assert all(np.median(errors) < 1.5 and errors.max() < 12 for _, errors in found.values())
    by_instrument = {instrument: tracking.instruments[int(track) - 1] for track, (instrument, _) in found.items()}
    assert (by_instrument[0]["intervals"], by_instrument[2]["track"]) == ("0.00 to 11.00", 3)
    assert (by_instrument[2]["start"], by_instrument[2]["end"]) == pytest.approx((5.1, 9.1), abs=0.3)
    first = [row for row in rows if int(row["track"]) == by_instrument[0]["track"]]
    assert float(first[8 * RATE]["confidence"]) < 0.5 < float(first[6 * RATE]["confidence"])  # under the fold

    tips, cameras = np.array([scene.tips[1] for scene in scenes]), [scene.camera for scene in scenes]
    carried = [(np.linalg.inv(now) @ last @ [*tip, 1])[:2] for last, now, tip in zip(cameras, cameras[1:], tips)]
    for column, steps in {"path": tips[1:] - tips[:-1], "camera_path": carried - tips[:-1]}.items():
        assert by_instrument[1][f"{column}_px"] == pytest.approx(np.linalg.norm(steps, axis=1).sum(), rel=0.1)
    steadied = np.linalg.norm(tips[1:] - carried, axis=1).sum()
    assert by_instrument[1]["steadied_path_px"] == pytest.approx(steadied, rel=0.1)


def test_numbered_frames_at_one_a_second_keep_their_identities(scenes, tiny_bank, tmp_path):
    (tmp_path / "=frames").mkdir()
    for number in range(0, len(scenes), RATE):
        Image.fromarray(scenes[number].image).save(tmp_path / f"=frames/=f{number}.png")
    segment_files([tmp_path / "=frames"], tmp_path / "run", tiny_bank, write=["masks"])
    for number in range(0, len(scenes), RATE):
        Image.fromarray(scenes[number].labels).save(tmp_path / f"run/masks/=f{number}.png")
    alone = track_instruments(tmp_path / "run", "instrument")
    assert "give --fps" in alone.notes[0]
    assert len(alone.instruments) == len(rows_of(alone.tracks_file)) > 22
    draw_tracks(tmp_path / "run", overlay=True)
    assert len(list((tmp_path / "run/tracks").glob("*.jpg"))) == 11

    rows = rows_of(track_instruments(tmp_path / "run", "instrument", fps=RATE).tracks_file)
    found = true_instruments(rows, scenes)
    assert sorted(instrument for instrument, _ in found.values()) == [0, 1, 2]
    assert all(errors.max() < 12 for _, errors in found.values())
    assert (rows[-1]["source"], rows[-1]["time"]) == ("'=f100", "10.0")
    assert not list((tmp_path / "run").glob("tracks/*"))


def test_the_masks_alone_are_enough(run, scenes):
    (run.parent / "case.mp4").unlink()
    moved = shutil.move(run.parent, run.parent.with_name("moved")) / "run"
    tracking = track_instruments(moved, "instrument", camera=False)
    assert len(true_instruments(rows_of(tracking.tracks_file), scenes)) == 3
    assert {row["steadied_path_px"] for row in rows_of(tracking.instruments_file)} == {""}


def test_one_type_for_each_track_and_no_track_for_specks(run, scenes):
    random = np.random.default_rng(0)
    for number, scene in enumerate(scenes):
        labels = np.where(scene.labels == 4, 1, scene.labels).astype(np.uint8)
        labels[(scene.instruments == 2) ^ ((scene.instruments > 0) & (number % 5 == 0))] = 4  # wrong in a fifth
        for x, y in random.integers((130, 0), (180, 25), (2, 2)):
            labels[y : y + 4, x : x + 4] = 5
        Image.fromarray(labels).save(run / f"masks/case/{number:06}.png")
    rows = rows_of(track_instruments(run, ["instrument", "gallbladder"]).tracks_file)
    found = true_instruments(rows, scenes)
    types = {(found[row["track"]][0], row["class"]) for row in rows}
    assert (len(found), types) == (3, {(0, "instrument"), (1, "gallbladder"), (2, "instrument")})


def test_objects_and_trails_read_back_until_the_masks_change(run, scenes):
    assert Tracks.of(Predictions(run)) is None
    track_instruments(run, "instrument")
    tracks, crossed = Tracks.of(Predictions(run)), scenes[4 * RATE]
    (first, one), (second, other) = tracks.objects("case/000040", crossed.labels)
    assert np.array_equal(one ^ other, crossed.labels == 5)
    assert (first.area, second.area) == (one.sum(), other.sum())
    assert all(np.bincount(crossed.instruments[mask]).max() > 0.85 * mask.sum() for mask in (one, other))
    trail = tracks.trails("case/000040", seconds=1.05)[first.track]
    assert (len(trail), tuple(trail[-1])) == (11, first.tip)
    assert tracks.at("no such frame") == tracks.objects("no such frame", crossed.labels) == []
    with pytest.raises(DepsegError, match="not a tracked video"):
        plot_tracks(tracks, "other")
    Image.new("L", SIZE[::-1], 1).save(run / "masks/case/000003.png")
    assert Tracks.of(Predictions(run)) is None


def test_a_cut_ends_a_track(tiny_bank, tmp_path):
    shots = [phantom(video, 1, SIZE, [Pose((0, 0), 0.3)]) for video in (0, 2)]
    run = run_of([shots[0]] * 15 + [shots[1]] * 15, 25, tmp_path, tiny_bank)
    intervals = [row["intervals"] for row in track_instruments(run, "instrument").instruments]
    assert intervals == ["0.00 to 0.60", "0.60 to 1.20"]


def test_tracking_again_changes_nothing_and_a_stopped_run_loses_nothing(run):
    def stop(done, total):
        assert total == 11 * RATE
        if done == 20:
            raise KeyboardInterrupt

    def contents():
        return {path.name: path.read_bytes() for path in run.iterdir() if path.suffix in (".csv", ".sqlite")}

    track_instruments(run, "instrument")
    before = contents()
    with pytest.raises(KeyboardInterrupt):
        track_instruments(run, "liver", stop)
    assert contents() == before
    (run / "instruments.csv").write_text("my own notes")
    tracking = track_instruments(run, "instrument")
    assert (run / "instruments.csv").read_text() == "my own notes"
    assert tracking.instruments_file.read_bytes() == before["instruments.csv"]
    assert (run / "tracks.csv").read_bytes() == before["tracks.csv"]


@pytest.mark.parametrize(("classes", "message"), [(["hook"], "no class 'hook'"), ([], "Name the classes")])
def test_wrong_classes_are_refused(run, classes, message):
    with pytest.raises(DepsegError, match=message):
        track_instruments(run, classes)
    assert not (run / "tracks.csv").exists()


def test_the_command_draws_and_needs_no_torch(run):
    code = "import sys; from depseg.apps.cli import app; app(standalone_mode=False); assert 'torch' not in sys.modules"
    arguments = ["track", run, "--instruments", "instrument", "--overlay"]
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=True)
    assert "Wrote tracks.csv and instruments.csv" in done.stdout
    assert len(Video(run / "tracks/case.mp4")) == 11 * RATE
    assert (run / "tracks/case.png").exists()


def test_a_stretch_outside_the_body_ends_tracks_and_is_never_drawn(run):
    overrule(run, "case", 1, 1.25, hidden=True)
    tracking = track_instruments(run, "instrument")
    assert [row["start"] for row in tracking.instruments[:4]] == pytest.approx([0, 0, 1.3, 1.3])
    assert not {"10", "11", "12"} & {row["frame"] for row in rows_of(tracking.tracks_file)}
    draw_tracks(run, overlay=True)
    brightest = [image.max() for _, image in Video(run / "tracks/case.mp4").frames(range(9, 14))]
    assert [value > 5 for value in brightest] == [True, False, False, False, True]
    overrule(run, "case", 5, 6, hidden=True)
    assert not (run / "tracks/case.mp4").exists()


def test_an_export_has_one_object_for_each_of_two_that_cross(run, tmp_path):
    track_instruments(run, "instrument")
    export_run(run, "coco", tmp_path / "a.json", fps=0.25)
    coco = json.loads((tmp_path / "a.json").read_text())
    [crossed] = [image["id"] for image in coco["images"] if "000040" in image["file_name"]]
    assert [each["track_id"] for each in coco["annotations"] if each["image_id"] == crossed and "track_id" in each] == [
        1,
        2,
    ]
