import os
import sys
import tempfile

from django.core.management import execute_from_command_line

from .datafolder import data_folder


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    os.umask(0o077)  # the data folder holds secrets
    try:
        with tempfile.TemporaryFile(dir=data_folder()):
            pass
    except OSError as error:
        sys.exit(f"Cannot write in the data folder ({error}). Mend it, or set RETINUE_DATA_DIR.")
    program, *arguments = sys.argv
    if not arguments or arguments[0].startswith(("--port", "--lan", "--no-browser")):
        arguments.insert(0, "serve")
    execute_from_command_line([program, *arguments])
