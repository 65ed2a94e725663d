"""A camera on loopback that answers each request with its present picture, as cheap ones do."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from vision.pictures import encode_jpeg


class NetworkCamera(ThreadingHTTPServer):
    def __init__(self, picture):
        super().__init__(("127.0.0.1", 0), _Answer)
        self.address = f"http://127.0.0.1:{self.server_port}/shot.jpg?password=hunter2"
        self.show(picture)
        threading.Thread(target=self.serve_forever, args=[0.1], daemon=True).start()

    def show(self, picture):
        self.jpeg = encode_jpeg(picture)

    def server_close(self):
        self.shutdown()
        super().server_close()

    def handle_error(self, *_):
        """A reader that is stopped hangs up halfway."""


class _Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        jpeg = self.server.jpeg
        self.send_response(200)
        self.send_header("Content-Type", "image/jpeg")
        self.send_header("Content-Length", len(jpeg))
        self.end_headers()
        self.wfile.write(jpeg)

    def log_message(self, *_):
        pass
