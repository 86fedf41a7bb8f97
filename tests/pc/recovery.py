"""Scenes in which a wall must come back whole: after a power cut, a lost coordinator or an upgrade."""

import json
import re
import time

from emulator import eventually
from wall import all_is_well, both_screens_swim, faults, fish_swim, install, manual, route, staff, status_when, use_exhibit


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
    print_secrets = "fishtank staff-code; fishtank key; cat /etc/fishtank/exhibit/*.yaml | md5sum"
    kept = lambda: (staff(pc, "GET", "/api/settings"), pc.run(print_secrets))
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
