"""A stand-in on loopback for Pyodide's distribution, from which the site fetches matplotlib."""

import time
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from zipfile import ZipFile, ZipInfo

NO_PLOT = "This plot cannot be drawn"
DRAWN = "Drawn by the stand-in."
MATPLOTLIB = {"matplotlib/__init__.py": "", "matplotlib/pyplot.py": f"def show(): print({DRAWN!r})"}


def wheel(name):
    """A package with next to nothing in it. The real ones have no browser builds on PyPI."""
    files = {f"{name}-1.dist-info/METADATA": f"Name: {name}\nVersion: 1\n"}
    with ZipFile(packed := BytesIO(), "w") as archive:
        for path, text in (files | (MATPLOTLIB if name == "matplotlib" else {})).items():
            archive.writestr(ZipInfo(path), text)
    return packed.getvalue()


class Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        name, mood = self.path[1:].removesuffix("-1-py3-none-any.whl"), self.server.mood
        while self.server.mood == "silent":
            time.sleep(0.1)
        if mood == "silent":
            return
        content = b"Blocked by your school." if mood == "answering for it" else wheel(name)
        refused = mood == "refusing" or mood == f"refusing {name}"
        self.send_response(403 if refused else 200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        if mood == "slow" and name == "matplotlib":  # In all, longer than the kernel bears silence.
            for _ in range(4):
                self.wfile.write(content[:10])
                content = content[10:]
                time.sleep(3)
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Distribution(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answer)
        self.mood = "refusing"
        Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.mood = "refusing"
        self.shutdown()
        self.server_close()

    def entry(self, real):
        name = real["name"].replace("-", "_")
        address = f"http://127.0.0.1:{self.server_port}/{name}-1-py3-none-any.whl"
        return {"file_name": address, "sha256": sha256(wheel(name)).hexdigest()}
