//! Nothing is lost, half-written or left readable, and no input takes long or much memory.

use std::fs::{self, File};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Stdio;
use std::{io, thread};

use secant::MAX_FILE_LEN;

use crate::encryption::not_opened;
use crate::sandbox::{Outcome, SECANT, Sandbox};

/// The commands that take `-o`.
pub(crate) const WRITERS: [&str; 5] = [
    "keygen --curve P-256",
    "pubkey key",
    "sign --key key message",
    "encrypt --to key message",
    "curves export P-256",
];

/// One second of processor time and 64 MiB of address space.
const LIMITS: &str = "ulimit -t 1; ulimit -v 65536";

impl Sandbox {
    pub(crate) fn shell(&self, script: &str) -> Outcome {
        Outcome::of(self.command("sh", "-c").arg(script).env("SECANT", SECANT))
    }

    pub(crate) fn mode(&self, name: &str) -> u32 {
        fs::metadata(self.path(name)).unwrap().permissions().mode() & 0o777
    }

    pub(crate) fn file_count(&self) -> usize {
        fs::read_dir(self.path(".")).unwrap().count()
    }
}

#[test]
fn only_secret_files_are_private() {
    let dir = Sandbox::new();
    dir.shell("umask 022; $SECANT keygen --curve P-256 -o key && $SECANT pubkey key -o public")
        .ok();
    assert_eq!((dir.mode("key"), dir.mode("public")), (0o600, 0o644));
    dir.shell("chmod 640 public; $SECANT pubkey key -o public").ok();
    assert_eq!(dir.mode("public"), 0o640);
    dir.run("keygen --curve P-256 -o public --force").ok();
    assert_eq!(dir.mode("public"), 0o600);
}

#[test]
fn a_redirected_secret_makes_its_file_private() {
    let dir = Sandbox::encrypted("P-256");
    let mode_after = |arguments: &str| {
        dir.shell(&format!("umask 022; rm -f out; $SECANT {arguments} out")).ok();
        assert!(!dir.read("out").is_empty());
        dir.mode("out")
    };
    for secret in [
        "keygen --curve P-256 >",
        "keygen --curve P-256 -o /dev/stdout >>",
        "keygen --curve P-256 -o /dev/fd/3 3>",
        "derive --key key --peer public >",
        "decrypt --key key long.enc >",
        "convert key --to jwk >",
        "inspect key --show-secret >",
        "inspect key --show-secret --json >",
    ] {
        assert_eq!(mode_after(secret), 0o600, "{secret}");
    }
    for public in ["pubkey key >", "inspect key >", "inspect public --show-secret >"] {
        assert_eq!(mode_after(public), 0o644, "{public}");
    }
    // The mode comes first: here no byte can be written.
    dir.shell("trap '' XFSZ; ulimit -f 0; $SECANT keygen --curve P-256 > out").fails("too large");
    assert_eq!(dir.mode("out"), 0o600);
}

#[test]
fn a_plaintext_is_private_and_leaves_no_draft() {
    let dir = Sandbox::encrypted("P-256");
    let decrypt = "umask 022; $SECANT decrypt --key key -o opened";
    dir.shell(&format!("{decrypt} long.enc")).ok();
    assert_eq!(dir.mode("opened"), 0o600);
    dir.shell(&format!("chmod 644 opened; {decrypt} long.enc")).ok();
    assert_eq!(dir.mode("opened"), 0o600);

    dir.write("bad", &dir.read("long.enc")[..100_000]);
    let files = dir.file_count();
    not_opened(dir.shell(&format!("{decrypt} bad")));
    assert_eq!(dir.file_count(), files);
    dir.shell("$SECANT decrypt --key key long.enc > /dev/full").fails("standard output: No space");
}

#[test]
fn no_command_replaces_a_secret_key_without_force() {
    let dir = Sandbox::signed("P-256");
    let forms = ["", "--der", "--format sec1", "--format json", "--format hex"];
    let made = forms.map(|form| dir.run(&format!("keygen --curve P-384 {form}")).ok());
    let damaged = [made[0][..90].to_vec(), made[3][..130].to_vec()];
    let foreign =
        "-----BEGIN ENCRYPTED PRIVATE KEY-----\nMAQwAAQA\n-----END ENCRYPTED PRIVATE KEY-----\n";
    let others = [foreign.into(), [dir.read("public"), foreign.into()].concat()];
    symlink("precious", dir.path("link")).unwrap();
    for secret in made.iter().chain(&damaged).chain(&others) {
        for writer in WRITERS {
            dir.write("precious", secret);
            let files = dir.file_count();
            dir.run(&format!("{writer} -o precious")).fails("add --force");
            dir.run(&format!("{writer} -o link")).fails("add --force");
            assert_eq!(&dir.read("precious"), secret);
            dir.run(&format!("{writer} -o precious --force")).ok();
            assert_ne!(&dir.read("precious"), secret);
            assert_eq!(dir.file_count(), files);
        }
    }
}

#[test]
fn other_files_are_replaced_except_by_keygen() {
    let dir = Sandbox::signed("P-256");
    for file in ["signature", "message", "public"] {
        dir.run(&format!("keygen --curve P-256 -o {file}")).fails("the file exists");
        dir.run(&format!("curves export P-256 -o {file}")).ok();
        assert!(dir.text(file).starts_with("-----BEGIN EC PARAMETERS-----"));
    }
}

#[test]
fn one_of_racing_keygens_wins() {
    let dir = Sandbox::new();
    let start = || dir.command(SECANT, "keygen --curve P-256 -o key").stderr(Stdio::null()).spawn();
    let racers = [(); 16].map(|()| start().unwrap());
    let mut codes = racers.map(|mut racer| racer.wait().unwrap().code().unwrap());
    codes.sort();
    assert_eq!((codes[0], &codes[1..]), (0, &[2; 15][..]));
    dir.run("pubkey key").ok();
    assert_eq!(dir.file_count(), 2);
}

#[test]
fn links_stay_links() {
    let dir = Sandbox::signed("P-256");
    fs::create_dir(dir.path("sub")).unwrap();
    symlink("target", dir.path("sub/link")).unwrap();
    // The link dangles the first time.
    for _ in 0..2 {
        dir.run("pubkey key -o sub/link").ok();
        assert!(dir.path("sub/link").is_symlink());
        assert_eq!(dir.read("sub/target"), dir.read("public"));
    }
    symlink("loop", dir.path("loop")).unwrap();
    dir.run("pubkey key -o loop").fails("loop: too many levels");
    dir.run("pubkey key -o sub").fails("sub: Is a directory");
}

#[test]
fn streams_are_written_in_place() {
    let dir = Sandbox::signed("P-256");
    let public = dir.text("public");
    assert_eq!(dir.run("pubkey key -o -").text(), public);
    assert_eq!(dir.run("keygen --curve P-256 -o /dev/null").text(), "");
    dir.shell("(echo a; $SECANT pubkey key -o /dev/stdout; echo b) > log").ok();
    dir.shell("$SECANT pubkey key -o /dev/stderr 2>> log").ok();
    assert_eq!(dir.text("log"), format!("a\n{public}b\n{public}"));

    dir.shell("mkfifo fifo").ok();
    let fifo = dir.path("fifo");
    let reader = thread::spawn(|| fs::read_to_string(fifo).unwrap());
    dir.run("pubkey key -o fifo").ok();
    assert!(fs::metadata(dir.path("fifo")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), public);
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let dir = Sandbox::signed("P-256");
    let (files, public) = (dir.file_count(), dir.read("public"));
    for writer in WRITERS {
        dir.run(&format!("{writer} -o /dev/full")).fails("/dev/full: No space left");
        for file in ["new", "public"] {
            // With a size limit of zero, writing a file fails as on a full disk.
            let script = format!("trap '' XFSZ; ulimit -f 0; $SECANT {writer} -o {file} --force");
            dir.shell(&script).fails(&format!("{file}: File too large"));
        }
    }
    assert_eq!((dir.file_count(), dir.read("public")), (files, public));
}

#[test]
fn a_full_or_closed_stream_is_an_error() {
    let dir = Sandbox::signed("P-256");
    let full = || Stdio::from(File::create("/dev/full").unwrap());
    // Another test's child can hold a copy of the reading end for a moment, so wait until it is gone.
    let closed = || {
        let mut writer = io::pipe().unwrap().1;
        while io::Write::write(&mut writer, b" ").is_ok() {}
        Stdio::from(writer)
    };
    let printers = [
        "verify --key public --signature signature message",
        "derive --key key --peer public",
        "inspect key",
        "curves",
        "curves check P-256 --json",
        "speed secp112r1",
        "--help",
    ];
    for arguments in WRITERS.into_iter().chain(printers) {
        let command = || dir.command(SECANT, arguments);
        Outcome::of(command().stdout(full())).fails("standard output: No space left");
        Outcome::of(command().stdout(closed())).fails("standard output: Broken pipe");
        Outcome::of(command().stdout(closed()).stderr(closed())).exits(2);
    }
    for command in
        ["pubkey key", "keygen --curve P-256", "verify --key key --signature signature message"]
    {
        dir.shell(&format!("{SECANT} {command} >&-")).fails("standard output: Bad file descriptor");
    }
    dir.shell(&format!("{SECANT} pubkey key -o copy >&- <&-")).ok();
    // A warning that nobody can read does not undo the work.
    Outcome::of(dir.command(SECANT, "keygen --curve P-192").stderr(closed())).exits(0);
}

#[test]
fn a_terminal_gets_no_binary() {
    let dir = Sandbox::signed("P-256");
    let on_terminal = |arguments| {
        let terminal = File::options().write(true).open("/dev/ptmx").unwrap();
        Outcome::of(dir.command(SECANT, arguments).stdout(terminal))
    };
    on_terminal("pubkey key").ok();
    dir.run("encrypt --to public -o sealed message").ok();
    on_terminal("decrypt --key key sealed").ok();
    for binary in [
        "pubkey key --der",
        "keygen --curve P-256 --der",
        "sign --key key message",
        "encrypt --to public message",
    ] {
        on_terminal(binary).fails("not written to a terminal; use -o FILE");
    }
}

#[test]
fn messages_are_streamed() {
    let dir = Sandbox::signed("P-256");
    let stream = "ulimit -v 65536; head -c 70000000 /dev/zero | $SECANT";
    dir.shell(&format!("{stream} sign --key key -o signature")).ok();
    dir.shell(&format!("{stream} verify --key public --signature signature")).ok();
}

#[test]
fn encryption_is_streamed_within_32_mib() {
    let dir = Sandbox::signed("P-256");
    let both = "$SECANT encrypt --to public | $SECANT decrypt --key key";
    let script = format!("ulimit -v 32768; head -c 40000000 /dev/zero | {both} | wc -c");
    assert_eq!(dir.shell(&script).text().trim(), "40000000");
}

#[test]
fn endless_and_oversized_files_are_refused_at_once() {
    let dir = Sandbox::signed("P-256");
    let mut padded = dir.read("key");
    padded.resize(MAX_FILE_LEN, b'\n');
    dir.write("largest", &padded);
    assert_eq!(dir.run("pubkey largest").ok(), dir.read("public"));
    padded.push(b'\n');
    dir.write("oversized", padded);

    for file in ["oversized", "/dev/zero"] {
        for command in [
            "inspect",
            "keygen --curve",
            "sign message --key",
            "sign --key key --prehashed",
            "verify message --key public --signature",
            "derive --key key --peer",
        ] {
            let outcome = dir.shell(&format!("{LIMITS}; $SECANT {command} {file}"));
            outcome.fails("larger than 1 MiB");
            outcome.fails(&format!("secant: {file}: "));
        }
    }
}

#[test]
fn oversized_fields_and_deep_nesting_are_refused_at_once() {
    let dir = Sandbox::new();
    let curve = |field: String| {
        format!(r#"{{"field": {{{field}}}, "a": 1, "b": 1, "gx": 1, "gy": 1, "n": 7}}"#)
            .into_bytes()
    };
    let prime = |digits| curve(format!(r#""type": "prime", "p": "{}""#, "f".repeat(digits)));
    let binary = |exponents: &str| curve(format!(r#""type": "binary", "poly": [{exponents}0]"#));
    let objects = format!("{}1{}", r#"{"field":"#.repeat(100_000), "}".repeat(100_000));
    let arrays = format!(r#"{{"field": {}{}}}"#, "[".repeat(500_000), "]".repeat(500_000));
    let block = "-----BEGIN X-----\nBgA=\n-----END X-----\n";
    for (file, cause) in [
        (prime(258), "larger than 1024 bits"),
        (prime(1_000_000), "larger than 1024 bits"),
        (binary("4000000000,"), "larger than 1024 bits"),
        (binary(&"1,".repeat(500_000)), "distinct exponents"),
        (objects.into(), "\"type\" is missing"),
        (arrays.into(), "\"field\" must be an object"),
        (nested_der(150_000), "not a key, a curve or a signature"),
        (b"\x30\x84\x0f\xff\xff\xff\x02\x01\x01".into(), "truncated"),
        (block.repeat(25_000).into(), "the curve parameters"),
    ] {
        dir.write("file", file);
        dir.shell(&format!("{LIMITS}; $SECANT inspect file")).fails(cause);
    }
}

/// Sequences, each holding the next. The outermost starts with an integer, as a key does.
fn nested_der(depth: usize) -> Vec<u8> {
    let mut reversed = Vec::new();
    for level in 1..=depth {
        if level == depth {
            reversed.extend([1, 1, 2]);
        }
        let len = reversed.len();
        let count = len.checked_ilog(256).unwrap_or(0) as usize + 1;
        reversed.extend(&len.to_le_bytes()[..count]);
        reversed.extend((len >= 0x80).then_some(0x80 | count as u8));
        reversed.push(0x30);
    }
    reversed.into_iter().rev().collect()
}
