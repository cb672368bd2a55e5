from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # No static file refers to another, but Bootstrap names a source map that is not shipped.
    patterns = ()

    def create_compressor(self, **options: object) -> Compressor:
        """Where Brotli is installed, it would add half a second to every start."""
        return super().create_compressor(**options, use_brotli=False)
