//! A command that is stopped leaves no draft.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use crate::sandbox::{SECANT, Sandbox};

/// Kills `$SECANT decrypt` halfway, for a new file and for an old one. `prefix` starts it.
fn assert_that_a_killed_decryption_leaves_nothing(prefix: &str) -> Sandbox {
    let dir = Sandbox::signed("P-256");
    dir.write("long", vec![7; 4 << 20]);
    let sealed = dir.run("encrypt --to public long").ok();
    dir.write("calls", "");
    let files = dir.file_count();
    for target in ["new", "message"] {
        let mut shell = dir.command("sh", "-c");
        shell.arg(format!("exec {prefix} $SECANT decrypt --key key -o {target}"));
        let mut child = shell.env("SECANT", SECANT).stdin(Stdio::piped()).spawn().unwrap();
        // This is more than a pipe holds, so plaintext has been written when it returns.
        child.stdin.as_mut().unwrap().write_all(&sealed[..3 << 20]).unwrap();
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(9));
        assert_eq!((dir.file_count(), dir.text("message")), (files, "a message\n".into()));
    }
    dir
}

#[test]
fn a_killed_decryption_leaves_nothing() {
    assert_that_a_killed_decryption_leaves_nothing("");
}

#[test]
#[ignore = "needs strace"]
fn a_file_system_without_unnamed_files_is_no_worse() {
    // The first call that opens the folder asks for an unnamed file.
    let strace = "strace -D -o calls -P . -e inject=/^open:error=EOPNOTSUPP:when=1";
    let dir = assert_that_a_killed_decryption_leaves_nothing(strace);
    let files = dir.file_count();
    dir.shell(&format!("{strace} $SECANT convert key -o new")).ok();
    assert!(
        dir.text("calls")
            .lines()
            .any(|call| call.contains("O_TMPFILE") && call.contains("INJECTED"))
    );
    assert_eq!(
        (dir.read("new"), dir.mode("new"), dir.file_count()),
        (dir.read("key"), 0o600, files + 1)
    );
}

#[test]
#[ignore = "needs strace"]
fn a_signal_at_any_step_leaves_the_whole_key_or_nothing() {
    let no_links = "-e inject=link,linkat:error=EPERM";
    for (signal, number, faults, is_replacing) in [
        ("KILL", 9, "", false),
        ("INT", 2, "", true),
        ("INT", 2, no_links, false),
        ("TERM", 15, no_links, true),
    ] {
        let mut stops = 0;
        for call in ["write", "fsync", "/^rename"] {
            for turn in 1..=3 {
                let dir = Sandbox::new();
                if is_replacing {
                    dir.run("keygen --curve P-256 -o key").ok();
                }
                let stop = format!("-e inject={call}:signal={signal}:when={turn}");
                let keygen = "$SECANT keygen --curve P-256 -o key --force";
                // A test run in the background of a script inherits an ignored SIGINT.
                let strace = "env --default-signal strace -o /dev/null";
                let outcome = dir.shell(&format!("exec {strace} {faults} {stop} {keygen}"));
                stops += usize::from(outcome.output.status.signal() == Some(number));
                let has_key = dir.path("key").exists();
                assert_eq!(dir.file_count(), 1 + usize::from(has_key), "{faults} {stop}");
                assert!(has_key || !is_replacing);
                if has_key {
                    dir.run("pubkey key").ok();
                }
            }
        }
        assert!(stops >= 4, "{signal} {faults}: {stops}");
    }
}
