"""The last release, from this repository's history, for the trials that upgrade from it."""

import subprocess

RELEASE = "0539008"


def released_files(folder):
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(["git", "archive", RELEASE], capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder
