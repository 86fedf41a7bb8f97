"""A sensor that speaks through python-tuio, which `scripts/test` installs beside this file.

    sensor.py HOST:PORT [OWN_ADDRESS]

Each line of its input says all that is in view, as in "cursor 1 0.5 0.5, blob 2 0.1 0.9, object 3 0.2 0.2".
That is sent at once, and again five times a second. It falls silent when its input ends.
"""

import queue
import sys
import threading
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parent / "python-packages"))
from pythontuio import Blob, Cursor, Object, TuioServer  # noqa: E402

host, port = sys.argv[1].rsplit(":", 1)
server = TuioServer(host, int(port))
if len(sys.argv) > 2:
    server._sock.bind((sys.argv[2], 0))
kinds = {"cursor": (Cursor, server.cursors), "object": (Object, server.objects), "blob": (Blob, server.blobs)}
lines = queue.SimpleQueue()


def read():
    for line in sys.stdin:
        lines.put(line)
    lines.put(None)


def show(line):
    for _, listed in kinds.values():
        listed.clear()
    for kind, session, x, y in (thing.split() for thing in line.split(",") if thing.strip()):
        make, listed = kinds[kind]
        listed.append(make(int(session)))
        listed[-1].position = (float(x), float(y))


threading.Thread(target=read, daemon=True).start()
line = lines.get()
while line is not None:
    show(line)
    server.send_bundle()
    try:
        line = lines.get(timeout=0.2)
    except queue.Empty:
        pass
