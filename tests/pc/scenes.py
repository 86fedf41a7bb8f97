"""The scenes, in the order in which they run. Each leaves PC 1 as `installing` does."""

from drawings import watched_folder
from equipment import osc, pad, projector, sensor, sound, touched_panel
from recovery import cold_boots, lost_coordinator, power_cuts, upgrade
from screens import broken_x_server, kiosk, night, selftest, unplugged_screen

# The last two leave PC 1 otherwise, so they come last.
ON_AN_INSTALLED_PC = [
    cold_boots, broken_x_server, pad, unplugged_screen, night, sound, projector, osc, sensor, touched_panel,
    watched_folder, selftest, kiosk, power_cuts, lost_coordinator,
]
ON_A_BARE_PC = [upgrade]
