"""Scenes of what is plugged into a wall: pads, sound cards, projectors, a lighting desk, sensors and touchscreens."""

import json

from emulator import SCREENS, eventually
from wall import all_is_well, both_screens_swim, doctor_says, faults, manual, places, route, staff, status_when, use_exhibit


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
