//! Lets the coordinator's unit, which can otherwise write only its state, take scans out of scanners' folders.

use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::Path;

use anyhow::{Context, Result};
use exhibit_config::Bundle;

use super::settings;

/// The wall's own user and group.
const USER: &str = "fishtank";
/// A scanner's account, put in the wall's group, can write. Whatever it makes is then of that group too.
const FOLDER_MODE: u32 = 0o2770;

/// The number of the wall's user, or of its group, from `/etc/passwd` or `/etc/group`.
fn number_in(list: &str) -> Option<u32> {
    let text = fs::read_to_string(list).ok()?;
    text.lines().find_map(|line| line.strip_prefix(USER)?.strip_prefix(':')?.split(':').nth(1)?.parse().ok())
}

/// Makes any folder that is missing, and replaces the unit's list of them. It applies from the unit's next start.
pub(super) fn write_allowed(exhibit: &Bundle) -> Result<()> {
    let mut lines = String::new();
    for path in exhibit.drawings.folders.iter().map(|folder| &folder.path) {
        if !path.exists() {
            make(path).with_context(|| format!("cannot make the scanner's folder {}", path.display()))?;
        }
        // The dash lets the wall start while a folder on the network is away.
        let quoted = path.display().to_string().replace('%', "%%").replace('"', "\\\"");
        lines += &format!("ReadWritePaths=\"-{quoted}\"\n");
    }
    settings::set_drop_in("coordinator", "scans", &lines)
}

fn make(path: &Path) -> std::io::Result<()> {
    fs::create_dir_all(path)?;
    chown(path, number_in("/etc/passwd"), number_in("/etc/group"))?;
    fs::set_permissions(path, fs::Permissions::from_mode(FOLDER_MODE))
}
