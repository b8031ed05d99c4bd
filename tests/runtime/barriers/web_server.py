"""Usage: web_server.py PORT

GET /NAME answers with NAME, and /long with numbered lines. POST is an XML-RPC `echo`.
"""

import http.server
import os
import sys
import xmlrpc.client

LONG = b"".join(b"line %d\n" % number for number in range(10_000))


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.answer(LONG if name == "long" else name.encode())

    def do_POST(self):
        arguments, _ = xmlrpc.client.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.answer(xmlrpc.client.dumps(arguments, methodresponse=True).encode())

    def answer(self, body):
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        os.write(1, f"{self.requestline}\n".encode())


class Server(http.server.ThreadingHTTPServer):
    def handle_error(self, *arguments):
        """A client may hang up on a long reply."""


with Server(("127.0.0.1", int(sys.argv[1])), Handler) as server:
    print("up", flush=True)
    server.serve_forever()
