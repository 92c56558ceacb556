"""A tile server on loopback, which can be told to fail."""

import io
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image

from tests.director.tracks.helpers import tile


class TileServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/{{z}}/{{x}}/{{y}}.png?key=secret"
        self.asked, self.fault, self.ended = [], lambda name: None, threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def end(self):
        if not self.ended.is_set():
            self.ended.set()
            self.shutdown()
            self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = tuple(map(int, self.path.split(".")[0].split("/")[1:]))
        self.server.asked.append(name)
        fault, body = self.server.fault(name), tile(*name)
        if fault == "slow":
            self.server.ended.wait(60)
            return
        if fault == "photograph":
            Image.new("RGB", (256, 256), "lightblue").save(written := io.BytesIO(), "PNG")
            body = written.getvalue()
        body = {"page": b"<html>Sign in</html>", "short": body[:-2000]}.get(fault, body)
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:500] if fault == "cut off" else body)

    def log_message(self, *arguments):
        pass
