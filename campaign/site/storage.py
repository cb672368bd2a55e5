from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # No static file refers to another, but Bootstrap names a source map that is not shipped.
    patterns = ()
