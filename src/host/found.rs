//! Reading a folder, or a single file, into what the engine starts from. Nothing here writes.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::config::{BACKUP_FOLDER, MEMO_FILE, Persistence};
use crate::engine::disk::{Files, Memo};
use crate::format::file::MAGIC;
use crate::format::manifest::{self, Manifest};
use crate::limits;

/// The file that could not be read, and why.
pub type Unreadable = (PathBuf, io::Error);

/// All of a regular file, unless it is larger than `limit`.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, Unreadable> {
    let bytes = fs::metadata(path).and_then(|facts| match facts.len() {
        _ if facts.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ if !facts.is_file() => Err(io::ErrorKind::InvalidInput.into()),
        len if len > limit => Err(io::ErrorKind::FileTooLarge.into()),
        _ => fs::read(path),
    });
    bytes.map_err(|error| (path.to_owned(), error))
}

/// Adds the file at `real` to `files`, if there is one.
fn add(files: &mut Files, path: String, real: &Path) -> Result<(), Unreadable> {
    match read(real, limits::FILE_BYTES) {
        Ok(bytes) => _ = files.insert(path, bytes.into()),
        Err((_, error)) if error.kind() == io::ErrorKind::NotFound => {}
        Err(unreadable) => return Err(unreadable),
    }
    Ok(())
}

/// A manifest and its parts. If it is damaged or a part is missing, the engine will say so.
fn add_aof(files: &mut Files, manifest: &Path, names: &Persistence) -> Result<(), Unreadable> {
    add(files, names.manifest_path(), manifest)?;
    let parsed = files.get(&names.manifest_path()).and_then(|file| Manifest::parse(&file.bytes()).ok());
    let parts = parsed.iter().flat_map(Manifest::parts);
    parts
        .into_iter()
        .try_for_each(|part| add(files, names.aof_path(&part.name), &manifest.with_file_name(&part.name)))
}

/// A memo that cannot be read is no reason to refuse the data.
pub fn memo_in(root: &Path) -> Memo {
    let bytes = read(&root.join(MEMO_FILE), limits::CONFIG_BYTES).unwrap_or_default();
    let memo: Memo = serde_json::from_slice(&bytes).unwrap_or_default();
    Memo { clock: memo.clock.clamp(0, limits::LAST_INSTANT), ..memo }
}

pub fn files_in(root: &Path, names: &Persistence) -> Result<Files, Unreadable> {
    let mut files = Files::new();
    for name in [&*names.rdb_name, &*names.aof_name] {
        add(&mut files, name.to_owned(), &root.join(name))?;
    }
    add_aof(&mut files, &root.join(names.manifest_path()), names)?;
    for entry in fs::read_dir(root.join(BACKUP_FOLDER)).into_iter().flatten().flatten() {
        if let Some(name) =
            manifest::file_name(entry.file_name().as_encoded_bytes()).filter(|_| entry.path().is_file())
        {
            add(&mut files, format!("{BACKUP_FOLDER}/{name}"), &entry.path())?;
        }
    }
    Ok(files)
}

/// For `--open`: an RDB, an AOF of one file, a manifest, or the folder that a manifest is in.
/// Returns the files as the lab's own folder would hold them, and whether they are an AOF.
pub fn copy_of(path: &Path, names: &Persistence) -> Result<(Files, bool), Unreadable> {
    let has_extension =
        |path: &Path, wanted: &str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
    let mut inside = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path());
    let path = inside.find(|path| has_extension(path, "manifest")).unwrap_or(path.to_owned());
    let (mut files, bytes) = (Files::new(), read(&path, limits::FILE_BYTES)?);
    if has_extension(&path, "manifest") {
        add_aof(&mut files, &path, names)?;
        return Ok((files, true));
    }
    // An AOF may begin with an RDB. It then ends with a command, and not with a checksum.
    let is_aof = has_extension(&path, "aof")
        || matches!(bytes.first(), Some(b'*' | b'#'))
        || (bytes.starts_with(MAGIC) && bytes.ends_with(b"\r\n") && !has_extension(&path, "rdb"));
    files.insert(if is_aof { &names.aof_name } else { &names.rdb_name }.to_string(), bytes.into());
    Ok((files, is_aof))
}
