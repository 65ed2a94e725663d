"""The `companion` command, keeping its compiled templates for the next server or test.

Compiling them takes a server longer than most tests' pages do.
"""

import os

from jinja2 import Environment, FileSystemBytecodeCache

FOLDER = "COMPANION_TESTS_TEMPLATES"


def keep_templates():
    from flask import Flask

    made = Flask.create_jinja_environment

    def with_cache(app) -> Environment:
        templates = made(app)
        templates.bytecode_cache = FileSystemBytecodeCache(os.environ[FOLDER])
        return templates

    Flask.create_jinja_environment = with_cache


if __name__ == "__main__":
    from companion.cli.main import main

    if FOLDER in os.environ:
        keep_templates()
    main(prog_name="companion")
