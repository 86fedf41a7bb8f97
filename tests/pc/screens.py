"""Scenes of installing a PC, and of what it then shows on its screens."""

import json
import re

from emulator import SCREENS, eventually
from wall import (
    all_is_well, both_screens_swim, doctor_says, faults, fish_swim, install, is_black, manual, places, route, staff, status_when,
    use_exhibit,
)


def shows_panel(pc, screen):
    """Whether the screen has its own half of the `ramps` pattern, which rises from the wall's left edge to its right."""
    picture = pc.screenshot(screen)
    red, green, blue = picture.getpixel((picture.width - 4, picture.height - 4))
    return max(red, green) < 4 and abs(blue - 127 * (screen + 1)) < 10


def each_panel_is_on_its_screen(pc):
    staff(pc, "PUT", "/api/view", {"pattern": "ramps"})
    eventually("each panel on its own screen", lambda: shows_panel(pc, 0) and shows_panel(pc, 1))
    staff(pc, "PUT", "/api/view", {})


def installing(rack):
    pc = rack.new_pc(1, screens=2)
    install(pc)
    pc.run(manual("fishtank role coordinator"))
    use_exhibit(pc, "one-pc")
    failed, said = pc.try_run(manual("fishtank role node").replace("node-1", "node-9"))
    assert failed and "node-9" in said and "is working" not in said, said
    assert "is working" in pc.run(manual("fishtank role node"))
    both_screens_swim(pc)
    each_panel_is_on_its_screen(pc)
    assert re.search(r"ok +Outputs +Virtual-1 .*Virtual-2", pc.run(manual("fishtank doctor")))


def broken_x_server(rack):
    pc = rack.pc(1)
    pc.run("cp /media/missing-driver.conf /etc/X11/xorg.conf; pkill -KILL Xorg")
    says_why = lambda status: status["nodes"][0]["state"] == "up" and "no X server" in "".join(faults(status))
    assert len(faults(status_when(pc, "the true cause", says_why))) == 1
    doctor_says(pc, "no screens found")
    assert "Not working: it cannot draw" in pc.run("systemctl status fishtank-node")

    log = "journalctl --boot --output=short-monotonic _PID=1 UNIT=fishtank-display.service"
    eventually("three tries", lambda: pc.run(log).count("Main process exited") > 3)
    events = re.findall(r"\[ *([\d.]+)\].*(Main process exited|Started)", pc.run(log))
    waits = [float(after[0]) - float(before[0]) for before, after in zip(events, events[1:]) if after[1] == "Started"]
    print(f"  X is tried again after {min(waits):.1f} to {max(waits):.1f} s", flush=True)
    assert max(waits) < 20
    pc.run("rm /etc/X11/xorg.conf")
    both_screens_swim(pc)


def unplugged_screen(rack):
    pc = rack.pc(1)
    outputs = lambda status: [panel["output"] for panel in status["panels"]]
    staff(pc, "PUT", "/api/view", {"pattern": "ramps"})
    eventually("the pattern", lambda: shows_panel(pc, 0) and shows_panel(pc, 1))

    pc.plug_screen(0, False)
    status = status_when(pc, "a notice", faults)
    assert faults(status) == ["Screen r1c1 is dark: its output `Virtual-1` is not connected; found: Virtual-2."], status
    assert outputs(status) == [None, "Virtual-2"] and shows_panel(pc, 1)
    # An X server that starts with only the second screen puts it on the left.
    pc.run("systemctl restart fishtank-display fishtank-node")
    status_when(pc, "the node", lambda status: outputs(status) == [None, "Virtual-2"])
    eventually("r1c2 on its own screen", lambda: shows_panel(pc, 1))

    pc.plug_screen(0)
    assert outputs(all_is_well(pc)) == ["Virtual-1", "Virtual-2"]
    each_panel_is_on_its_screen(pc)
    pc.run("systemctl restart fishtank-display fishtank-node")
    both_screens_swim(pc)


def night(rack):
    pc = rack.pc(1)
    power = lambda: pc.run("cat /sys/class/drm/card0-Virtual-?/dpms").split()
    pc.run("date -s 12:00")
    use_exhibit(pc, "one-pc", 'hours: {daily: "09:30-17:30"}')
    for restarts in [False, True]:
        pc.run("date -s 17:29:57")
        eventually("the screens to power down", lambda: power() == ["Off", "Off"])
        if restarts:
            pc.run("systemctl restart fishtank-node")
            eventually("the node", lambda: pc.run("systemctl show --value -p StatusText fishtank-node") == "Working")
            assert power() == ["Off", "Off"] and route(pc, "/api/status")["state"] == "resting"
        pc.run("date -s 'tomorrow 09:29:57'")
        eventually("the screens to wake", lambda: power() == ["On", "On"])
        both_screens_swim(pc)
    use_exhibit(pc, "one-pc")


def selftest(rack):
    pc = rack.pc(1)
    print(re.sub("(?m)^", "  ", pc.try_run(f"{manual('fishtank selftest')} --seconds 20 2>/dev/null")[1]), flush=True)
    report = json.loads(pc.try_run("fishtank selftest --seconds 10 --json 2>/dev/null")[1])
    checks = {check["name"]: check for check in report["checks"]}
    rates = re.findall(r"([\d.]+)\*", pc.run("DISPLAY=:0 xrandr --current"))
    assert [f"{checks[f'{panel} refresh']['figures']['refresh_hz']:.2f}" for panel in ["r1c1", "r1c2"]] == rates
    assert checks["node-1 graphics"]["found"] == "drawn by the CPU"
    assert not [check for check in report["checks"] if check["found"].startswith("not measured")], report


def kiosk(rack):
    pc = rack.pc(1)
    use_exhibit(pc, "one-panel")
    assert "Virtual-2" in pc.run(manual("fishtank role kiosk 'http"))
    assert '"Fishtank - Chromium"' in pc.run("DISPLAY=:0 xwininfo -root -children")
    is_white = lambda *pixel: min(pixel) > 235
    is_page = lambda page: 200 < len(places(page, is_white)) < page.width * page.height / 2 and not places(page, is_black)
    eventually("white words on a coloured page", lambda: is_page(pc.screenshot(1)))
    pc.screenshot(1).save(pc.folder / "kiosk.png")
    fish_swim(pc, 0)

    width, height = SCREENS[1]
    # This page is white, and puts a green spot wherever it is touched.
    pc.run("modprobe uinput; systemd-run --unit=target --quiet python3 -m http.server --bind 127.0.0.1 --directory /media 8000")
    pc.run("fishtank role kiosk http://127.0.0.1:8000/touch.html; systemd-run --unit=touch --quiet python3 /media/touch.py")
    eventually("the white page", lambda: len(places(pc.screenshot(1), is_white)) > 0.98 * width * height)
    for x, y in [(40, 30), (470, 350), (150, 250)]:

        def lands():
            pc.run(f"test ! -e /run/touch/finger || echo {x / width} {y / height} >/run/touch/finger; sleep 4")
            spot = places(pc.screenshot(1), lambda *pixel: pixel == (0, 255, 0))
            return spot and all(abs(sum(along) / len(spot) - at) < 3 for along, at in zip(zip(*spot), (x, y)))

        eventually(f"a touch at {x}, {y} to land there", lands)

    pc.run(f"systemctl stop touch target; {manual('fishtank role none')}")
    pc.run(manual("fishtank role coordinator"))
    use_exhibit(pc, "one-pc")
    pc.run(manual("fishtank role node"))
    both_screens_swim(pc)
