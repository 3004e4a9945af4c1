//! AOFs, manifests and configuration files, cut and corrupted at every offset.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use redlab::engine::config::{ConfigFault, ConfigFile};
use redlab::engine::disk::{Cause, Files, Recovery, Refusal};
use redlab::engine::{Config, Engine};
use redlab::format::manifest::{Manifest, ManifestFault};

const NOW: i64 = 1_800_000_000_000;
const MANIFEST: &str = "appendonlydir/appendonly.aof.manifest";
const INCREMENT: &str = "appendonlydir/appendonly.aof.1.incr.aof";
const CONF: &str = "# A comment\nappendonly yes\nsave 900 1\nsave 60 5\nmaxmemory 2mb\ndbfilename \"my dump.rdb\"\ndir /var/lib/redis\nport 7000\n";

/// The files of a server that has made five writes, the third and fourth in one transaction.
fn sound_files() -> Files {
    let mut engine = Engine::new(1, NOW);
    let client = engine.connect("test");
    for line in "set z 0;config set appendonly yes;set a 1 ex 99;rpush b x y;multi;incr c;hset d f v;exec;xadd e * f v".split(';') {
        engine.execute(client, &line.split(' ').map(str::as_bytes).collect::<Vec<_>>());
    }
    engine.state().disk.files.clone()
}

fn start_with(mut files: Files, path: &str, bytes: &[u8]) -> Result<Recovery, Refusal> {
    files.insert(path.into(), bytes.to_vec().into());
    let (mut engine, mut config) = (Engine::new(1, NOW), Config::default());
    config.disk.appendonly = true;
    engine.start(files, config, true).inspect_err(|_| assert_eq!(engine.state().key_count(), 0))
}

/// Each offset with a byte changed, and with a run of nines put in, as a false length would be.
fn corruptions(sound: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6379);
    (0..sound.len()).flat_map(move |at| {
        let changed = [&sound[..at], &[sound[at] ^ rng.random_range(1..=255)], &sound[at + 1..]].concat();
        [changed, [&sound[..at], &b"99999999999999999"[..rng.random_range(1..18)], &sound[at..]].concat()]
    })
}

#[test]
fn an_increment_cut_anywhere_loads_its_whole_writes_and_keeps_the_rest() {
    let files = sound_files();
    let sound = files[INCREMENT].bytes().into_owned();
    let mut seen = Vec::new();
    for cut in 0..=sound.len() {
        let report = start_with(files.clone(), INCREMENT, &sound[..cut]).unwrap();
        assert!(report.torn.is_none_or(|torn| torn.at + torn.len == cut && torn.kept_in.is_some()));
        seen.push(report.keys);
    }
    seen.dedup();
    assert_eq!(seen, [1, 2, 3, 5, 6]);
}

#[test]
fn any_file_cut_or_corrupted_is_loaded_or_refused_whole() {
    let files = sound_files();
    for (path, file) in &files {
        let sound = file.bytes();
        let damaged = corruptions(&sound).chain((0..sound.len()).map(|cut| sound[..cut].to_vec()));
        let refused = damaged.filter(|bytes| start_with(files.clone(), path, bytes).is_err()).count();
        assert!(refused > sound.len() / 2, "{path}: only {refused} refusals");
    }
}

#[test]
fn an_aof_brings_data_and_cannot_steer_the_server() {
    let aof = |lines: &str| {
        let mut bytes = Vec::new();
        lines.split(';').for_each(|line| {
            redlab::format::aof::write_command(&line.split(' ').collect::<Vec<_>>(), &mut bytes)
        });
        start_with(sound_files(), INCREMENT, &bytes)
    };
    let report =
        aof("shutdown;config set appendonly no;debug populate 9;save;blpop q 0;rename none x;set a 1")
            .unwrap();
    assert_eq!((report.keys, report.failed_commands), (2, 1));
    assert!(matches!(aof("set a 1;arset a 0 x").unwrap_err().cause, Cause::Command { at: 27, .. }));
    assert!(matches!(aof("select 16").unwrap_err().cause, Cause::Command { at: 0, .. }));
}

#[test]
fn a_manifest_names_only_files_beside_it() {
    for name in ["../dump.rdb", "/etc/passwd", "a\\b", "..", "c:x", "\"a\\nb\""] {
        let refusal =
            start_with(sound_files(), MANIFEST, format!("# note\nfile {name} seq 1 type b\n").as_bytes());
        assert_eq!(
            refusal.unwrap_err().cause,
            Cause::Manifest { line: 2, fault: ManifestFault::NotAFileName }
        );
    }
    let odd =
        Manifest::parse(b"\xef\xbb\xbf\r\ntype i file \"it's a\\\"b\" seq 7 startoffset 3\r\n").unwrap();
    assert_eq!((&*odd.increments[0].name, Manifest::parse(&odd.to_bytes())), ("it's a\"b", Ok(odd.clone())));
}

#[test]
fn a_configuration_file_reads_the_same_however_it_was_saved_and_never_panics() {
    let read = |text: &[u8]| {
        let ConfigFile { config, port, ignored, .. } = ConfigFile::parse(text).unwrap();
        (
            config.disk.save_points.0.len(),
            config.maxmemory,
            config.disk.rdb_name.to_string(),
            config.disk.dir,
            port,
            ignored,
        )
    };
    let expected = (2, 2 << 20, "my dump.rdb".to_owned(), ".".into(), Some(7000), vec!["dir"]);
    assert_eq!(read(CONF.as_bytes()), expected);
    let saved =
        format!("\u{feff}{}", CONF.replace('\n', " \r\n\r\n\t").replace("maxmemory 2mb", "MaxMemory\t2MB"));
    assert_eq!(read(saved.as_bytes()), expected);
    assert_eq!(read(CONF.replace('\n', "\r").as_bytes()), expected);
    let damaged =
        corruptions(CONF.as_bytes()).chain((0..CONF.len()).map(|cut| CONF.as_bytes()[..cut].to_vec()));
    let faults: Vec<_> = damaged.filter_map(|text| ConfigFile::parse(&text).err()).collect();
    assert!(faults.len() > CONF.len() && faults.iter().all(|(line, _)| (1..=9).contains(line)));
}

#[test]
fn no_setting_of_a_file_leads_out_of_the_folder() {
    for setting in ["dbfilename", "appendfilename", "appenddirname"] {
        for name in ["../x", "/tmp/x", "..", ".", "\"\"", "a\\b", "backups", "redlab.json"] {
            let (line, fault) = ConfigFile::parse(format!("\n{setting} {name}").as_bytes()).unwrap_err();
            assert!(line == 2 && matches!(fault, ConfigFault::BadValue(..)), "{setting} {name}");
        }
    }
    assert_eq!(ConfigFile::parse(b"appenddirname dump.rdb").unwrap_err(), (1, ConfigFault::SameName));
}
