"""Makes up gamepads for a process, with umockdev. Run it under umockdev-wrapper.

Each line of standard input is commands joined by semicolons, and is answered with `done`:
plug PORT EVENT [arcade|GUID], unplug PORT, stick PORT X Y, axis PORT AXIS VALUE, key PORT CODE VALUE,
press PORT BUTTON, boot ID, run COMMAND..., pause and resume. A pad that is given by its GUID has
every button and axis that a mapping may name.
"""

import ctypes
import os
import signal
import struct
import subprocess
import sys
import tempfile
import time

BUTTONS = {"south": 0x130, "east": 0x131, "west": 0x133, "north": 0x134}
ALL_BUTTONS = [*BUTTONS.values(), 0x136, 0x137, *range(0x13A, 0x13F)]
AXES = [0, 1, 2, 3, 4, 5, 0x10, 0x11]
PR_SET_PDEATHSIG = 1

umockdev = ctypes.CDLL("libumockdev.so.0")
umockdev.umockdev_testbed_new.restype = ctypes.c_void_p
testbed = ctypes.c_void_p(umockdev.umockdev_testbed_new())
folder = tempfile.TemporaryDirectory()
pads = {}
child = None


def call(name, *arguments):
    encoded = (one.encode() if isinstance(one, str) else one for one in arguments)
    return getattr(umockdev, f"umockdev_testbed_{name}")(testbed, *encoded)


def bits(codes, size):
    return sum(1 << code for code in codes).to_bytes(size, "little").hex()


def plug(port, event, kind="pad"):
    node = f"/dev/input/event{event}"
    path = f"/devices/pci0000:00/0000:00:14.0/usb1/1-{port}/1-{port}:1.0/input/input{event}/event{event}"
    maker = (0xDEAD, 0xBEEF) if kind == "arcade" else (0x045E, 0x028E)
    identity, buttons, axes = struct.pack("<4H", 3, *maker, 0x114).hex(), ALL_BUTTONS, AXES
    if len(kind) == 32:
        identity, buttons, axes = "".join(kind[at:at + 4] for at in (0, 8, 16, 24)), range(0x120, 0x1D0), range(0x12)
    name = b"Pad"
    if len(kind) == 32 and kind[12:16] != "0000":
        # SDL makes such a GUID from the name of a pad that has no vendor or product number.
        identity, name = kind[:4].ljust(16, "0"), bytes.fromhex(kind[8:])
    answers = [
        f"@DEV {node}",
        f"EVIOCGID 0 {identity}",
        f"EVIOCGNAME(0) 4 {name.ljust(128, bytes(1)).hex()}",
        f"EVIOCGBIT(1) 96 {bits(buttons, 96)}",
        f"EVIOCGBIT(3) 8 {bits(axes, 8)}",
        *(f"EVIOCGABS({axis}) 0 {struct.pack('<6i', 0, -32767, 32767, 0, 0, 0).hex()}" for axis in axes),
    ]
    with open(f"{folder.name}/{event}", "w") as file:
        print(*answers, sep="\n", file=file)
    assert call("load_ioctl", node, file.name, None)
    record = f"P: {path}\nN: input/event{event}\nE: DEVNAME={node}\nE: SUBSYSTEM=input\nE: ID_INPUT_JOYSTICK=1\n"
    record += f"A: dev=13:{64 + int(event)}\n"
    assert call("add_from_string", record, None)
    pads[port] = (f"/sys{path}", node, call("get_dev_fd", node))
    call("uevent", pads[port][0], "add")


def unplug(port):
    path, node, _ = pads.pop(port)
    call("uevent", path, "remove")
    call("detach_ioctl", node, None)
    call("remove_device", path)


def send(port, *events):
    os.write(pads[port][2], b"".join(struct.pack("<qqHHi", 0, 0, *event) for event in [*events, (0, 0, 0)]))


def axis(port, code, value):
    send(port, (3, int(code), int(float(value) * 32767)))


def stick(port, x, y):
    axis(port, 0, x)
    axis(port, 1, -float(y))


def key(port, code, value):
    send(port, (1, int(code), int(value)))


def press(port, button):
    for down in (1, 0):
        send(port, (1, BUTTONS[button], down))
        time.sleep(0.05)


def boot(boot_id):
    os.makedirs(f"{root()}/proc/sys/kernel/random")
    with open(f"{root()}/proc/sys/kernel/random/boot_id", "w") as file:
        print(boot_id, file=file)


def run(*command):
    global child
    prctl = ctypes.CDLL(None).prctl
    child = subprocess.Popen(
        command, env=os.environ | {"UMOCKDEV_DIR": root()}, stdin=subprocess.DEVNULL, stdout=sys.stderr,
        preexec_fn=lambda: prctl(PR_SET_PDEATHSIG, signal.SIGKILL),
    )


def root():
    umockdev.umockdev_testbed_get_root_dir.restype = ctypes.c_char_p
    return call("get_root_dir").decode()


def pause():
    child.send_signal(signal.SIGSTOP)


def resume():
    child.send_signal(signal.SIGCONT)


for line in sys.stdin:
    for words in map(str.split, line.split(";")):
        globals()[words[0]](*words[1:])
    print("done", flush=True)
