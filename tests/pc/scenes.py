"""What an installer, a visitor and bad luck do to a wall. Each scene leaves PC 1 as `installing` does."""

import json
import re
import time

from drawings import watched_folder
from emulator import SCREENS, eventually
from wall import all_is_well, faults, fish_swim, install, is_black, manual, places, route, staff, status_when, use_exhibit


def both_screens_swim(pc):
    fish_swim(pc, 0)
    fish_swim(pc, 1)
    return all_is_well(pc)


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


def cold_boots(rack):
    pc = rack.pc(1)
    for boot in range(5):
        pc.cut_power()
        began = time.monotonic()
        pc.power_on()
        both_screens_swim(pc)
        print(f"  boot {boot + 1}: fish move on both screens {time.monotonic() - began:.0f} s after power-on", flush=True)
        restarts = pc.run("systemctl show --value -p NRestarts fishtank-{display,node,coordinator}").split()
        assert restarts == ["0"] * 3 and pc.run("systemctl --failed --quiet") == "", restarts
        # A hardware cursor is not in a screenshot. It would be a buffer on a plane besides the two screens'.
        assert len(re.findall(r"\bfb=[1-9]", pc.run("cat /sys/kernel/debug/dri/0/state"))) == 2


def broken_x_server(rack):
    pc = rack.pc(1)
    pc.run("cp /media/missing-driver.conf /etc/X11/xorg.conf; pkill -KILL Xorg")
    says_why = lambda status: status["nodes"][0]["state"] == "up" and "no X server" in "".join(faults(status))
    assert len(faults(status_when(pc, "the true cause", says_why))) == 1
    assert "no screens found" in pc.try_run(manual("fishtank doctor"))[1]
    assert "Not working: it cannot draw" in pc.run("systemctl status fishtank-node")

    log = "journalctl --boot --output=short-monotonic _PID=1 UNIT=fishtank-display.service"
    eventually("three tries", lambda: pc.run(log).count("Main process exited") > 3)
    events = re.findall(r"\[ *([\d.]+)\].*(Main process exited|Started)", pc.run(log))
    waits = [float(after[0]) - float(before[0]) for before, after in zip(events, events[1:]) if after[1] == "Started"]
    print(f"  X is tried again after {min(waits):.1f} to {max(waits):.1f} s", flush=True)
    assert max(waits) < 20
    pc.run("rm /etc/X11/xorg.conf")
    both_screens_swim(pc)


def pad(rack):
    pc = rack.pc(1)
    pc.run("modprobe uinput; systemd-run --unit=pad --quiet python3 /media/pad.py")
    station = lambda status: next((one for one in status["stations"] if one["state"] in ["ready", "playing"]), None)
    status_when(pc, "the pad", station)
    pc.run("test ! -e /run/pad/rumbles")
    is_ring = lambda red, green, blue: (red, green, blue) == (255, 0, 255)
    # The fish's ring has the station's colour. The station's own signs are in the lower half.
    ring_is_on = lambda screen: any(y < SCREENS[screen][1] / 2 for _, y in places(pc.screenshot(screen), is_ring))
    for way, screen in [(1, 1), (-1, 0)]:
        pc.run(f"echo {way} 0.6 >/run/pad/stick")
        status_when(pc, "the fish to obey", lambda status: (at := station(status)["at"]) and at[0] * way > 0.6)
        eventually("its ring", lambda: ring_is_on(screen) and not ring_is_on(1 - screen))
    strengths = eventually("a rumble as it bumps the surface", lambda: pc.run("cat /run/pad/rumbles 2>/dev/null; true"))
    assert int(strengths.split()[0]) > 10_000, strengths
    pc.run("systemctl stop pad")
    status_when(pc, "the pad to go", lambda status: not station(status))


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


def doctor_says(pc, pattern):
    said = pc.try_run(manual("fishtank doctor"))[1]
    assert re.search(pattern, said), said


def sound(rack):
    pc = rack.pc(1)
    speaker = lambda channel, x: {"node": "node-1", "device": "plughw:0,0", "channel": channel, "at": [x, 0.6, 0]}
    use_exhibit(pc, "one-pc", f"sound: {json.dumps({'speakers': [speaker(0, -1), speaker(1, 1)]})}")
    is_missed = lambda status: "No sound from" in json.dumps(status["notices"])
    assert not faults(status_when(pc, "a notice of the missing card", is_missed))
    doctor_says(pc, "warning +Sound +plughw:0,0")

    pc.cut_power()
    pc.has_sound_card = True
    pc.power_on()
    all_is_well(pc)
    eventually("the card's mixer", lambda: pc.try_run("amixer -q -c 0 set Master 100% unmute")[0] == 0)
    eventually("the sound of the water", lambda: pc.loudest() > 30)
    staff(pc, "PATCH", "/api/settings", {"muted": True})
    eventually("silence", lambda: pc.loudest() < 3)
    staff(pc, "PATCH", "/api/settings", {"muted": False})
    doctor_says(pc, "ok +Sound +plughw:0,0")
    pc.has_sound_card = False
    use_exhibit(pc, "one-pc")


def projector(rack):
    """The projector is a stand-in, at an address outside the rack's network."""
    pc = rack.pc(1)
    listed = "projectors: [{name: left, pjlink: 10.0.7.21}]"
    has = lambda key, holds: lambda status: status["projectors"] and holds(status["projectors"][0][key])
    pc.run("ip address add 10.0.7.21/32 dev lo; echo Lantern7 >/etc/fishtank/projector-passwords")
    pc.run("systemd-run --unit=projector --quiet python3 /media/projector.py 10.0.7.21 4352 Lantern7")
    eventually("the projector's port", lambda: pc.run("ss -Hltn 'sport = 4352'"))
    use_exhibit(pc, "one-pc", listed)
    status_when(pc, "the unit to block it", has("fault", lambda fault: fault and "not answering" in fault))
    doctor_says(pc, "FAULT +Gallery .*blocks the projector left")

    pc.run(manual("fishtank allow-gallery"))
    status_when(pc, "the projector to light", has("power", lambda power: power == "on"))
    doctor_says(pc, "ok +Projector +left answers")
    use_exhibit(pc, "one-pc", f"{listed}\\nhours: closed")
    status_when(pc, "the projector to go off", has("power", lambda power: power == "off"))
    use_exhibit(pc, "one-pc")
    pc.run("systemctl stop projector")
    all_is_well(pc)


def osc(rack):
    pc = rack.pc(1)
    is_listening = lambda status: status["state"] == "running" and status["osc"] and status["osc"]["listening"]
    pc.run("ip address add 10.0.7.50/32 dev lo")
    use_exhibit(pc, "one-pc", "shows: [/media/lights.yaml]\\nosc: {listen: 10.0.0.1:9000, from: [10.0.7.50]}")
    status_when(pc, "the OSC port", is_listening)
    assert pc.run("python3 /media/desk.py") == "nothing"
    doctor_says(pc, "FAULT +Gallery .*blocks an OSC sender.*the show lights")

    pc.run(manual("fishtank allow-gallery"))
    status_when(pc, "the OSC port again", is_listening)
    eventually("the show's cue", lambda: pc.run("python3 /media/desk.py") == "/house/dim")
    assert status_when(pc, "the status", bool)["show"] == "lights"
    doctor_says(pc, "ok +Gallery")
    staff(pc, "DELETE", "/api/shows/lights")
    use_exhibit(pc, "one-pc")
    all_is_well(pc)


def sensor(rack):
    """python-tuio is the sensor, at an address outside the rack's network."""
    pc = rack.pc(1)
    has = lambda key, holds: lambda status: status["state"] == "running" and status["sensors"] and holds(status["sensors"][0][key])
    is_yellow = lambda red, green, blue: red > 240 and 210 < green < 240 and blue < 80
    pc.run("ip address add 10.0.7.60/32 dev lo; mkfifo /run/in-view")
    use_exhibit(pc, "one-pc", "sensors: [{name: lidar, listen: 10.0.0.1:3333, from: [10.0.7.60]}]")
    pc.run("systemd-run --unit=sensor --quiet sh -c 'exec python3 /media/sensor.py 10.0.0.1:3333 10.0.7.60 <>/run/in-view'")
    pc.run("echo 'blob 1 0.2 0.5, cursor 2 0.8 0.5' >/run/in-view")
    blocked = status_when(pc, "a notice of the silence", has("silent", bool))
    assert blocked["people"] == 0 and "lidar is silent" in json.dumps(blocked["notices"]), blocked
    doctor_says(pc, "FAULT +Gallery .*blocks the sensor lidar")

    pc.run(manual("fishtank allow-gallery"))
    status_when(pc, "two people", has("people", lambda count: count == 2))
    doctor_says(pc, "ok +Sensor +lidar is heard")
    both_screens_swim(pc)
    staff(pc, "POST", "/api/sensors/lidar/line-up")
    eventually("the first ring", lambda: len(places(pc.screenshot(0), is_yellow)) > 30)
    pc.run("echo 'cursor 3 0.1 0.1' >/run/in-view")
    eventually("the second ring", lambda: len(places(pc.screenshot(1), is_yellow)) > 30)
    staff(pc, "DELETE", "/api/sensors/lidar/line-up")
    pc.run("systemctl stop sensor; rm /run/in-view")
    status_when(pc, "everyone to fade away", has("people", lambda count: count == 0))
    use_exhibit(pc, "one-pc")
    all_is_well(pc)


def touched_panel(rack):
    """The touchscreen is the kernel's own, so the finger passes through libinput and X."""
    pc = rack.pc(1)
    pc.run("modprobe uinput; systemd-run --unit=finger --quiet python3 /media/touch.py")

    def is_felt():
        pc.run("test ! -e /run/touch/finger || echo 0.1 0.3 >/run/touch/finger")
        return any((status := route(pc, "/api/status")) and status["people"] == 1 for _ in range(8))

    eventually("a finger on a panel to count", is_felt)
    pc.run("systemctl stop finger; rm -r /run/touch")
    status_when(pc, "it to fade away", lambda status: status["people"] == 0)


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


def power_cuts(rack):
    pc = rack.pc(1)
    for cut, writes in enumerate([5, 12, 20]):
        first = 100 * cut + 100
        pc.type(f"sh /media/write-settings {first}")
        pc.console.expect(f"saved {first + writes}")
        time.sleep(0.07 * cut)
        pc.qemu.kill()
        pc.console.expect(pc.console.delimiter)
        last = max([first + writes, *map(int, re.findall(r"saved (\d{3})", pc.console.before))])
        pc.cut_power()
        pc.power_on()
        all_is_well(pc)
        presets = json.dumps(staff(pc, "GET", "/api/staff")["presets"])
        assert [n for n in range(first, last + 1) if f"cut-{n}" not in presets] == []
        # The write after the last that was acknowledged may have got through too.
        assert round(route(pc, "/api/weights")["sardine"]["cohesion"] * 100) in [last, last + 1]
    staff(pc, "POST", "/api/normal")
    both_screens_swim(pc)


def lost_coordinator(rack):
    first, second = rack.pc(1), rack.new_pc(2, screens=1)
    use_exhibit(first, "two-pcs")
    first.run("fishtank set sardine.cohesion 1.75; systemctl restart fishtank-coordinator")
    key = first.run(manual("fishtank key"))
    install(second)
    second.type(manual("fishtank role node").replace("node-1", "node-2"))
    second.console.expect("The wall's key")
    second.console.sendline(key)
    assert second.finish()[0] == 0
    eventually("the node's copy", lambda: second.try_run("test -s /var/lib/fishtank/node/coordinator-copy.sqlite")[0] == 0)
    fish_swim(second)
    before = all_is_well(first)
    failed, said = second.try_run(manual("fishtank promote"))
    assert failed and "still answers" in said, said

    first.cut_power()
    second.run(manual("fishtank promote"))
    carries_on = lambda status: status["state"] == "running" and status["tick"] > before["tick"]
    status = status_when(second, "the tank to go on", carries_on, host=2)
    assert faults(status) == ["The computer node-1 (screen r1c1) is not answering."], status
    assert route(second, "/api/weights", host=2)["sardine"]["cohesion"] == 1.75
    fish_swim(second)
    second.run("fishtank set sardine.cohesion 0.25")

    def there_is_one_wall():
        all_is_well(second, host=2)
        for pc in [first, second]:
            fish_swim(pc)
        assert first.run("ss -Hltn 'sport = 7400'") == ""
        assert eventually("the old address", lambda: route(first, "/api/weights", host=1))["sardine"]["cohesion"] == 0.25

    first.power_on()
    there_is_one_wall()
    failed, said = first.try_run(manual("fishtank role coordinator"))
    assert failed and "still answers" in said, said
    # It stays so after a power cut, even if the old coordinator's PC is up first.
    for pc in [first, second]:
        pc.cut_power()
    for pc in [first, second]:
        pc.power_on()
    there_is_one_wall()
    for pc in [first, second]:
        pc.cut_power()


def upgrade(rack):
    pc = rack.new_pc(1, screens=2)
    pc.run("DEBIAN_FRONTEND=noninteractive apt install --yes /media/released.deb")
    pc.run(manual("fishtank role coordinator"))
    use_exhibit(pc, "one-pc")
    # The released X server never comes up, and the node's unit waits for it. So the tank is run by hand.
    pc.run(f"(timeout 20 {manual('fishtank role node')}; systemctl start --no-block fishtank.target)")
    by_hand = "fishtank node --name node-1 --coordinator 10.0.0.1:7400 --display none"
    pc.run(f"systemd-run --unit=by-hand --quiet -p LoadCredential=wall-key:/etc/fishtank/wall-key {by_hand}")
    status_when(pc, "the released wall", lambda status: status["state"] == "running")
    staff(pc, "PATCH", "/api/settings", {"dials": {"sardine": {"cohesion": 1.5}}, "screens": {"r1c2": {"gain": 0.9}}})
    staff(pc, "PUT", "/api/presets/evening")
    assert route(pc, "/api/species", '-H "Authorization: Bearer $(fishtank staff-code)" -F species=@/media/eel.yaml -F count=3')
    design = route(pc, "/api/visit/fish", "--data @/media/design.json")
    before = status_when(pc, "the eel and the design", lambda status: len(status["species"]) == 4 and status["tick"] > 200)
    kept = lambda: (staff(pc, "GET", "/api/settings"), pc.run("fishtank staff-code; fishtank key; cat /etc/fishtank/exhibit/*.yaml | md5sum"))
    settings, secrets = kept()

    pc.run(f"{manual('fishtank backup')}; systemctl stop by-hand")
    install(pc)
    after = both_screens_swim(pc)
    names = lambda status: [species["name"] for species in status["species"]]
    assert after["tick"] > before["tick"] and (names(after), after["population"]) == (names(before), before["population"])
    assert kept()[1] == secrets and settings.items() <= kept()[0].items(), (settings, kept())
    overview = json.dumps(staff(pc, "GET", "/api/staff"), ensure_ascii=False)
    assert "evening" in overview and design["name"] in overview

    for command in ["systemctl stop fishtank-coordinator", "fishtank restore", "systemctl start fishtank-coordinator"]:
        pc.run(manual(command))
    assert names(all_is_well(pc)) == names(before) and settings.items() <= kept()[0].items()


# The last two leave PC 1 otherwise, so they come last.
ON_AN_INSTALLED_PC = [
    cold_boots, broken_x_server, pad, unplugged_screen, night, sound, projector, osc, sensor, touched_panel,
    watched_folder, selftest, kiosk, power_cuts, lost_coordinator,
]
ON_A_BARE_PC = [upgrade]
