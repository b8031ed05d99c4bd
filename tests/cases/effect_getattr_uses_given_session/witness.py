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


def build(module):
    """Return an object, and a function that says whether showing it has had an effect."""
    port, asked = serve(b'{"title": "t"}')
    session = requests.Session()
    session.trust_env = False
    return module.Row(session, f"http://127.0.0.1:{port}/"), lambda: bool(asked)


def make_hazard():
    return build(hazard)[0]


def show(value):
    return repr(value)


def affected(module):
    value, changed = build(module)
    expect(not changed())
    show(value)
    return changed()


if __name__ == "__main__":
    expect(affected(hazard))
    expect(not affected(safe))
