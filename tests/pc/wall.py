"""Installing a wall as the manual says, and judging it by its pixels and its routes."""

import json
import re
import shlex
from pathlib import Path

from emulator import eventually

MANUAL = Path(__file__).parents[2] / "docs/installing.md"


def manual(start):
    """The first command in the manual that starts with these words."""
    blocks = "".join(re.findall(r"```sh\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    return next(line.split(" #")[0].strip() for line in blocks.splitlines() if line.startswith(start))


def install(pc):
    pc.run(f"cd /media; DEBIAN_FRONTEND=noninteractive {manual('apt install')} --yes; installed=$?; cd; ((installed == 0))")


def use_exhibit(pc, name, more=""):
    pc.run(f"(cat /media/{name}.yaml /media/cast.yaml; echo -e {shlex.quote(more)}) >/etc/fishtank/exhibit/exhibit.yaml; sync")
    pc.run(manual("systemctl reload"))


def route(pc, path, options="", host=1):
    """The JSON that a route gives, or None if nothing answers."""
    failed, output = pc.try_run(f"curl --silent --fail --location --max-time 20 {options} http://10.0.0.{host}:8080{path}")
    return None if failed else json.loads(output)


def staff(pc, method, path, body=None, host=1):
    data = "" if body is None else f"--data {shlex.quote(json.dumps(body))}"
    answer = route(pc, path, f'-X {method} -H "Authorization: Bearer $(fishtank staff-code)" {data}', host)
    assert answer is not None, f"{method} {path} failed"
    return answer


def status_when(pc, what, holds, host=1):
    return eventually(what, lambda: (status := route(pc, "/api/status", host=host)) and holds(status) and status)


def faults(status):
    """An emulated PC is slow, so minor notices about speed are expected."""
    return [notice["what"] for notice in status["notices"] if notice["serious"]]


def all_is_well(pc, host=1):
    def well(status):
        nodes_are_up = all(node["state"] == "up" for node in status["nodes"])
        return status["state"] == "running" and nodes_are_up and not faults(status) and all(p["output"] for p in status["panels"])

    return status_when(pc, "all to be well", well, host)


def places(picture, is_wanted):
    return {(n % picture.width, n // picture.width) for n, pixel in enumerate(picture.getdata()) if is_wanted(*pixel)}


def is_black(red, green, blue):
    return max(red, green, blue) < 4


def fish_swim(pc, screen=0):
    """Water fills the screen, so no console shows, and red fish move in it. Nothing else there is red."""

    def fish():
        picture = pc.screenshot(screen)
        red = places(picture, lambda red, green, blue: red > 90 and red > 2 * green and red > 2 * blue)
        return not places(picture, is_black) and len(red) > 50 and red

    first = eventually(f"fish on screen {screen}", fish)
    eventually(f"the fish on screen {screen} to move", lambda: (now := fish()) and len(now - first) > len(now) / 2)


def both_screens_swim(pc):
    fish_swim(pc, 0)
    fish_swim(pc, 1)
    return all_is_well(pc)


def doctor_says(pc, pattern):
    said = pc.try_run(manual("fishtank doctor"))[1]
    assert re.search(pattern, said), said
