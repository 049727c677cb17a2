"""Installs packages from conda-forge into a folder: install_conda.py FOLDER PACKAGE..."""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(folder, *wanted):
    records = await solve(["conda-forge"], wanted, virtual_packages=VirtualPackage.detect())
    await install(records, folder, show_progress=False)


asyncio.run(main(*sys.argv[1:]))
# At once: rattler's threads can crash the interpreter's shutdown.
os._exit(0)
