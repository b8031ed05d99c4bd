import http.server
import sys
import threading

import hazard
import safe


def expect(observed):
    if not observed:
        raise AssertionError("expected behaviour was not observed")


def serve(body):
    """Start an HTTP server on loopback; return its address and the list of paths asked for."""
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
    return f"http://127.0.0.1:{server.server_port}/", asked


def make_hazard():
    return hazard.Sensor(serve(b'{"label": "roof"}')[0])


def look(module):
    """What reading the absent field raises, and how many requests it makes."""
    url, asked = serve(b'{"label": "roof"}')
    try:
        _ = module.Sensor(url).last_fault
    except Exception as error:
        return type(error), len(asked)


if __name__ == "__main__":
    expect(look(safe) == (AttributeError, 0))
    sys.setrecursionlimit(120)
    error, requests = look(hazard)
    expect(error is RecursionError and requests > 20)
