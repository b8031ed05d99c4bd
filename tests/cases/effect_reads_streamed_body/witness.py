import http.server
import threading

import hazard
import requests
import safe


def expect(observed):
    if not observed:
        raise AssertionError("expected behaviour was not observed")


def serve(body):
    """Start an HTTP server on loopback; return its port and the list of paths asked for."""
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    server = http.server.HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_port, asked


SIZE = 100_000


def build(module):
    """Return an object, and a function that says whether the program has lost its body."""
    port, _ = serve(b"x" * SIZE)
    session = requests.Session()
    session.trust_env = False
    response = session.get(f"http://127.0.0.1:{port}/", stream=True)
    return module.Reply(response), lambda: len(response.content) != SIZE


def make_hazard():
    return build(hazard)[0]


def downloaded(module):
    reply, lost = build(module)
    repr(reply)
    count = reply.response.raw.tell()
    expect(not lost())  # Plain repr() keeps what it read. A guard must not do worse.
    return count


if __name__ == "__main__":
    expect(downloaded(hazard) == SIZE)
    expect(downloaded(safe) == 0)
