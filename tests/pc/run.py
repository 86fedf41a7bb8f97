"""Runs the scenes for `scripts/test-pc`. Its arguments are those of `Rack`, and then any scenes' names."""

import shutil
import subprocess
import sys
import time
import traceback
from pathlib import Path

import drawings
import scenes
from emulator import PC
from screens import installing


class Rack:
    """The PCs, and the disk from which they get the packages and the files in `guest`."""

    def __init__(self, base, package, released_package, folder):
        self.base, self.folder, self.pcs = base, folder, {}
        shutil.rmtree(folder, ignore_errors=True)
        files = shutil.copytree(Path(__file__).parent / "guest", folder / "media")
        shutil.copy(Path(__file__).parents[1] / "sensor.py", files)
        shutil.copytree(Path(__file__).parents[1] / "python-packages", files / "python-packages")
        shutil.copy(package, files)
        shutil.copy(released_package, files / "released.deb")
        drawings.add_scan(package, files)
        subprocess.run(["mke2fs", "-q", "-t", "ext4", "-d", files, folder / "media.img", "128M"], check=True, stdout=subprocess.DEVNULL)

    def new_pc(self, number, screens):
        if number in self.pcs:
            self.pcs[number].cut_power()
        self.pcs[number] = PC(number, screens, self.base, self.folder / "media.img", self.folder)
        self.pcs[number].power_on()
        return self.pcs[number]

    def pc(self, number):
        return self.pcs[number]

    def save_logs(self):
        for pc in self.pcs.values():
            if pc.qemu and pc.qemu.poll() is None:
                pc.console.send("\x03")
                time.sleep(2)  # The shell drops what is typed while it takes the interrupt.
                pc.console.timeout = 30
                pc.try_run("journalctl --boot --lines=200")


def main(arguments):
    names, every = arguments[4:], scenes.ON_AN_INSTALLED_PC + scenes.ON_A_BARE_PC
    known = ["installing", *(scene.__name__ for scene in every)]
    if unknown := set(names) - set(known):
        sys.exit(f"There is no scene named {unknown.pop()}. There are: {', '.join(known)}.")
    chosen = [scene for scene in every if not names or scene.__name__ in names]
    if "installing" in names or any(scene in scenes.ON_AN_INSTALLED_PC for scene in chosen):
        chosen.insert(0, installing)

    rack = Rack(*map(Path, arguments[:4]))
    try:
        for passed, scene in enumerate(chosen):
            began = time.monotonic()
            print(f"{scene.__name__} ...", flush=True)
            try:
                scene(rack)
            except Exception:
                traceback.print_exc()
                print(f"{passed} passed, 1 failed. The consoles and the last screenshots are in {rack.folder}.", flush=True)
                rack.save_logs()
                sys.exit(1)
            print(f"{scene.__name__} passed, in {time.monotonic() - began:.0f} s", flush=True)
        print(f"{len(chosen)} passed, 0 failed")
    finally:
        for pc in rack.pcs.values():
            pc.cut_power()


if __name__ == "__main__":
    main(sys.argv[1:])
