"""Fixtures shared by every test: phantom data, tiny random models, and the optional real frames."""

import os
from pathlib import Path

import pytest
from hypothesis import settings

from depseg.io.phantom import write_phantom

settings.register_profile("quick", max_examples=25, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu") and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("no CUDA device")


@pytest.fixture(scope="session")
def real_data():
    """The folder that DEPSEG_DATA names: see data/README.md."""
    if "DEPSEG_DATA" not in os.environ:
        pytest.skip("DEPSEG_DATA is not set")
    return Path(os.environ["DEPSEG_DATA"])


@pytest.fixture(scope="session")
def phantom_folder(tmp_path_factory):
    """A plain data set of three phantom videos, two frames each. Tests must not change it."""
    return write_phantom(tmp_path_factory.mktemp("phantom"), videos=range(3), frames=2, size=(135, 240))


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of a randomly initialised DINOv2. Its tokens carry colour, enough to segment the phantom."""
    from depseg.studies.miniature import miniature

    return miniature("random-encoder", tmp_path_factory.mktemp("models"))


@pytest.fixture(scope="session")
def tiny_resnet(tmp_path_factory):
    """The folder of a randomly initialised timm ResNet with five narrow stages."""
    from depseg.studies.miniature import miniature

    return miniature("random-resnet", tmp_path_factory.mktemp("models"))


@pytest.fixture(scope="session")
def tiny_sam1(tmp_path_factory):
    """The folder of a randomly initialised first-generation SAM. Its masks are noise, but come in milliseconds."""
    from depseg.studies.miniature import miniature

    return miniature("random-sam", tmp_path_factory.mktemp("models"))


@pytest.fixture(scope="session")
def tiny_tracker(tmp_path_factory):
    """The folder of a randomly initialised SAM 2 with its memory."""
    from depseg.studies.miniature import miniature

    return miniature("random-tracker", tmp_path_factory.mktemp("models"))


@pytest.fixture(scope="session")
def tiny_bank(tiny_encoder, phantom_folder):
    """A bank of `phantom_folder` on the tiny encoder, quick in every way. Tests must not change it."""
    from depseg import Bank, open_dataset
    from depseg.studies.miniature import TINY

    return Bank.build(open_dataset(phantom_folder), preset=TINY, encoder=tiny_encoder)


@pytest.fixture(scope="session")
def phantom_bank(tmp_path_factory):
    """A bank of three phantom frames on the real default encoder. Tests must not change it."""
    from depseg import Bank, open_dataset

    return Bank.build(open_dataset(write_phantom(tmp_path_factory.mktemp("bank"), frames=1)), preset="fast")


@pytest.fixture(scope="session")
def tiny_bank_file(tiny_bank, tmp_path_factory):
    tiny_bank.save(path := tmp_path_factory.mktemp("bank") / "tiny.bank")
    return path


@pytest.fixture
def depseg_command(monkeypatch, capsys):
    """Run the command in this process and return what it printed. A failure is a `SystemExit` with its message."""
    from depseg.apps.cli import main

    def run(*arguments):
        monkeypatch.setattr("sys.argv", ["depseg", *map(str, arguments)])
        try:
            main()
        except SystemExit as stop:
            if stop.code:
                raise
        return capsys.readouterr().out

    return run
