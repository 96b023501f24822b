import zipfile
import zlib

# zipfile raises the last two for a password, and for a compression method that it does not know.
BROKEN_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, NotImplementedError)
