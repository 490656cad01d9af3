"""Pass `settings.ini` on to setuptools."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

config = ConfigParser()
config.read("settings.ini", encoding="utf-8")
settings = config.defaults()

setup(
    name=settings["name"],
    version=settings["version"],
    description=settings["description"],
    long_description=Path("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license=settings["license"],
    python_requires=f">={settings['min_python']}",
    packages=find_packages(include=["depseg", "depseg.*"]),
    package_data={"depseg": ["py.typed", "*.pyi"], "depseg.widgets": ["browser/*"]},
    install_requires=settings["requirements"].split(),
    extras_require={name: value.split() for name, value in config["extras"].items() if name not in settings},
    entry_points={"console_scripts": settings["console_scripts"].split()},
)
