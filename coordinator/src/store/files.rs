//! Writing the state folder's files, so that a power cut leaves each as it was or else whole.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, lchown};
use std::path::Path;

/// Who may read a file.
#[derive(Clone, Copy)]
pub(crate) enum Readers {
    Owner,
    Anyone,
}

/// Has `fill` write an empty file beside `path`, and renames that to `path` once it is on the disk.
pub(crate) fn write_atomically<E: From<io::Error>>(
    path: &Path,
    readers: Readers,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let mode = match readers {
        Readers::Owner => 0o600,
        Readers::Anyone => 0o644,
    };
    let unfinished = path.with_added_extension("part");
    // One that a power cut has left may be another user's, or have another mode.
    let _ = fs::remove_file(&unfinished);
    let file = File::options().write(true).create_new(true).mode(mode).open(&unfinished)?;
    if let Err(error) = fill(&unfinished) {
        let _ = fs::remove_file(&unfinished);
        return Err(error);
    }
    file.sync_all()?;
    fs::rename(&unfinished, path)?;
    Ok(File::open(folder_of(path))?.sync_all()?)
}

/// Gives a file to the owner of its folder, since root may be writing it for the wall's own user. For any other
/// user it does nothing.
pub(crate) fn give_to_folder_owner(path: &Path) {
    if let Ok(folder) = folder_of(path).metadata() {
        let _ = lchown(path, Some(folder.uid()), Some(folder.gid()));
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_a_leftover_does_not_lend_a_secret_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let [path, leftover] = ["code", "code.part"].map(|name| folder.path().join(name));
        fs::write(&path, "old").unwrap();

        let fail = |file: &Path| fs::write(file, "half").and(Err(io::Error::other("the disk is full")));
        assert!(write_atomically(&path, Readers::Owner, fail).is_err());
        assert_eq!((fs::read_to_string(&path).unwrap(), leftover.exists()), ("old".to_owned(), false));

        fs::write(&leftover, "cut short").unwrap();
        write_atomically(&path, Readers::Owner, |file| fs::write(file, "new")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(path.metadata().unwrap().mode() & 0o777, 0o600);
    }
}
