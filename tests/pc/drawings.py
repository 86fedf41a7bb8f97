"""A scanner's watched folder, under the shipped units. The sheet is printed by the package, and coloured here."""

import json
import subprocess
import tempfile

from PIL import Image, ImageChops, ImageDraw

from emulator import eventually
from wall import all_is_well, both_screens_swim, doctor_says, manual, places, staff, status_when, use_exhibit


def add_scan(package, media):
    """Puts `scan.jpg` among the files that the PCs get: a sardine that has been coloured green."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
        subprocess.run([f"{folder}/usr/bin/fishtank", "sheets", "--out", folder], check=True, capture_output=True)
        colour_in(f"{folder}/sardine.png", media / "scan.jpg")


def colour_in(sheet, scan):
    page = Image.open(sheet).convert("RGB")
    crayon = Image.new("RGB", page.size, "white")
    ImageDraw.Draw(crayon).ellipse([0.22 * page.width, 0.36 * page.height, 0.78 * page.width, 0.64 * page.height], "#10d010")
    ImageChops.multiply(page, crayon).save(scan, quality=90)


def crayon_pixels(pc):
    is_crayon = lambda red, green, blue: green > 120 and green > 2 * red and green > 2 * blue
    return sum(len(places(pc.screenshot(screen), is_crayon)) for screen in (0, 1))


def watched_folder(rack):
    pc = rack.pc(1)
    is_in_notices = lambda words: lambda status: words in json.dumps(status["notices"])
    # The folder is the wall's own, so only the unit's sandbox stands in the way.
    pc.run("install -d -o fishtank -g fishtank -m 2770 /srv/scans")
    use_exhibit(pc, "one-pc", "drawings: {folders: [{path: /srv/scans}, {path: /srv/second scanner}]}")
    status_when(pc, "a notice of the folder", is_in_notices("/srv/scans cannot be used"))
    doctor_says(pc, "FAULT +Scans +/srv/scans is read-only")

    pc.run(manual("fishtank allow-gallery"))
    status_when(pc, "the notices to go", lambda status: status["state"] == "running" and not is_in_notices("cannot be used")(status))
    doctor_says(pc, "(?s)ok +Scans.*ok +Scans")
    all_is_well(pc)
    before = crayon_pixels(pc)

    # The scanner has an account of its own, in the wall's group, as the manual says.
    pc.run("useradd --system --groups fishtank scanner")
    pc.run("runuser -u scanner -- sh -c 'cp /media/scan.jpg \"/srv/second scanner\"; echo nonsense >/srv/scans/broken.jpg'")
    status_when(pc, "the drawing", lambda status: status["drawings"] == 1)
    eventually("its crayon on a screen", lambda: crayon_pixels(pc) > before + 100)
    eventually("the broken file to be set aside", lambda: "broken.jpg" in pc.try_run("ls /srv/scans/set-aside")[1])
    assert pc.run("ls '/srv/second scanner'") == ""

    pc.cut_power()
    pc.power_on()
    assert all_is_well(pc)["drawings"] == 1
    assert len(staff(pc, "GET", "/api/drawings")["drawings"]) == 1
    staff(pc, "DELETE", "/api/drawings")
    assert pc.run("ls /var/lib/fishtank/coordinator/drawings") == ""
    pc.run("userdel scanner; rm -r /srv/scans '/srv/second scanner'")
    use_exhibit(pc, "one-pc")
    status_when(pc, "the drawing to go", lambda status: status["drawings"] == 0)
    both_screens_swim(pc)
