//! Which files an output may replace, and what the new file keeps of the old one.

use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, symlink};

use crate::file_safety::WRITERS;
use crate::sandbox::{Outcome, SECANT, Sandbox};

/// Runs what follows as a user who owns nothing.
const AS_OTHER: &str = "setpriv --reuid 4321 --regid 4321 --clear-groups";

#[test]
fn no_input_is_replaced_under_any_name() {
    // Nothing in a bare binary key of this width shows that it is one.
    let dir = Sandbox::signed("K-163");
    dir.run("convert key --to bare --encoding binary -o bare").ok();
    dir.run("curves export K-163 -o curve").ok();
    dir.run("encrypt --to public -o sealed message").ok();
    for (arguments, file) in [
        ("sign --key IN --curve K-163 message", "bare"),
        ("sign --key key --curve IN message", "curve"),
        ("sign --key key IN", "message"),
        ("sign --key key --passphrase-file IN public", "message"),
        ("pubkey IN --curve K-163", "bare"),
        ("pubkey IN --der", "public"),
        ("encrypt --to IN message", "public"),
        ("encrypt --to public IN", "message"),
        ("decrypt --key IN --curve K-163 sealed", "bare"),
        ("decrypt --key key IN", "sealed"),
        ("convert IN --to json", "public"),
        ("convert IN --to raw-signature --curve K-163", "signature"),
        ("convert key --to sec1 --new-passphrase-file IN", "message"),
        ("keygen --curve IN", "curve"),
        ("keygen --curve K-163 --format sec1 --new-passphrase-file IN", "message"),
        ("curves export IN --json", "curve"),
    ] {
        dir.shell(&format!("rm -f in hard soft; cp {file} in; ln in hard; ln -s in soft")).ok();
        let run =
            |input, rest| dir.shell(&format!("$SECANT {} {rest}", arguments.replace("IN", input)));
        for (input, rest) in [
            ("in", "-o in"),
            ("in", "-o hard"),
            ("in", "-o soft"),
            ("soft", "-o ./in"),
            ("-", "-o in < in"),
            ("/dev/stdin", "-o soft < hard"),
            ("in", ">> in"),
            ("in", "-o /dev/fd/3 3>> hard"),
        ] {
            run(input, rest).fails("the output would replace this input");
            assert_eq!(dir.read("in"), dir.read(file), "{arguments} {rest}");
        }
        run("in", "-o in --force").ok();
        assert_ne!(dir.read("in"), dir.read(file), "{arguments}");
    }
}

#[test]
fn a_device_or_a_file_named_like_the_curve_is_no_input() {
    let dir = Sandbox::signed("P-256");
    dir.run("sign --key key -o /dev/null /dev/null").ok();
    dir.write("P-256", "old");
    dir.run("curves export P-256 -o P-256").ok();
    dir.run("pubkey key --curve P-256 -o P-256").ok();
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let dir = Sandbox::signed("P-256");
    dir.shell("echo kept > old; chmod 444 old").ok();
    symlink("old", dir.path("link")).unwrap();
    for writer in WRITERS {
        for target in ["old", "link", "old --force"] {
            dir.run(&format!("{writer} -o {target}")).fails("the file is read-only");
        }
    }
    assert_eq!((dir.text("old"), dir.mode("old")), ("kept\n".into(), 0o444));
}

#[test]
#[ignore = "needs root"]
fn a_replaced_file_keeps_its_owner_and_group() {
    let dir = Sandbox::signed("P-256");
    for writer in WRITERS {
        dir.shell("echo old > old; chown 4321:4322 old; chmod 664 old").ok();
        dir.run(&format!("{writer} -o old --force")).ok();
        let found = fs::metadata(dir.path("old")).unwrap();
        let mode = if writer.starts_with("keygen") { 0o600 } else { 0o664 };
        assert_eq!((found.uid(), found.gid(), dir.mode("old")), (4321, 4322, mode));
    }
}

#[test]
#[ignore = "needs root and setpriv"]
fn a_user_does_not_take_over_or_expose_the_file_of_another() {
    let dir = Sandbox::new();
    fs::copy(SECANT, dir.path("secant")).unwrap();
    dir.shell("chmod 777 .; chmod 755 secant; echo kept > old; chmod 644 old").ok();
    let run = |arguments| dir.shell(&format!("{AS_OTHER} ./secant {arguments}"));
    run("curves export P-256 -o old").fails("the file is read-only");
    dir.shell("chmod 666 old").ok();
    run("curves export P-256 -o old").fails("would lose its owner or group");
    run("keygen --curve P-256 >> old").fails("cannot be made private");
    assert_eq!((dir.text("old"), dir.file_count()), ("kept\n".into(), 3));

    // A folder that may be written and not read cannot be synced.
    dir.shell("mkdir -m 733 drop").ok();
    run("keygen --curve P-256 -o drop/key").ok();
}

#[test]
#[ignore = "needs root"]
fn what_another_user_left_in_a_shared_folder_is_not_used() {
    let dir = Sandbox::signed("P-256");
    dir.shell(
        "mkdir -m 1777 shared; mkdir own; ln -s shared/link mine; ln -s shared/folder/ via; cd shared
         ln -s ../own/new link; ln -s ../own folder; mkfifo fifo; echo kept > file; mkdir sub
         chown -h 4321 link folder fifo file sub; ln -s ../own/new honest",
    )
    .ok();
    // With a reader there, a command that does open the FIFO will not hang.
    let _reader = File::options().read(true).write(true).open(dir.path("shared/fifo")).unwrap();
    for writer in WRITERS {
        for target in
            ["shared/link", "mine", "via/new", "shared/folder/new", "shared/fifo", "shared/file"]
        {
            dir.run(&format!("{writer} -o {target} --force")).fails("another user's");
        }
    }
    assert!(!dir.path("own/new").exists() && dir.text("shared/file") == "kept\n");

    dir.run("pubkey key -o shared/honest").ok();
    dir.run("pubkey key -o shared/sub/new").ok();
    // The folder's owner is trusted, and so is anyone in a folder that is not shared.
    for change in ["chown 4321 shared", "chown 0 shared; chmod 755 shared"] {
        dir.shell(&format!("rm own/new; {change}; $SECANT pubkey key -o shared/link")).ok();
        assert_eq!(dir.read("own/new"), dir.read("public"));
    }
}

#[test]
#[ignore = "needs strace"]
fn a_file_system_without_hard_links_takes_files() {
    let dir = Sandbox::signed("P-256");
    let limited = |arguments: &str| {
        let faults = "-e inject=link,linkat:error=EPERM -e inject=renameat2:error=EINVAL";
        dir.shell(&format!("umask 022; strace -o /dev/null {faults} $SECANT {arguments}"))
    };
    let files = dir.file_count();
    limited("convert key -o new").ok();
    assert_eq!((dir.read("new"), dir.mode("new")), (dir.read("key"), 0o600));
    limited("keygen --curve P-256 -o new").fails("the file exists");
    limited("pubkey key -o new --force").ok();
    assert_eq!((dir.read("new"), dir.mode("new")), (dir.read("public"), 0o600));
    limited("pubkey key -o other").ok();
    assert_eq!((dir.mode("other"), dir.file_count()), (0o644, files + 2));
}

#[test]
#[ignore = "needs strace"]
fn the_file_is_synced_before_it_is_named_and_its_folder_after() {
    let dir = Sandbox::new();
    let folder = format!("<{}>)", dir.path(".").canonicalize().unwrap().display());
    // The file is new the first time, and replaced the second.
    for _ in 0..2 {
        let mut strace = dir.command("strace", "-y -o calls -e trace=fsync,/^link,/^rename");
        Outcome::of(strace.arg(SECANT).args("keygen --curve P-256 -o key --force".split(' '))).ok();
        let text = dir.text("calls");
        let calls = Vec::from_iter(text.lines().filter(|call| call.ends_with("= 0")));
        assert!(calls[0].starts_with("fsync("), "{text}");
        assert!(
            calls.last().is_some_and(|call| call.starts_with("fsync(") && call.contains(&folder)),
            "{text}"
        );
    }
}

#[test]
fn a_key_in_a_spelling_that_is_not_read_is_not_replaced() {
    use base64ct::{Base64, Encoding as _};

    let dir = Sandbox::signed("P-521");
    let (pem, secret) = (dir.text("key"), dir.run("convert key --to bare --encoding binary").ok());
    let listed =
        |gap, mark| Vec::from_iter(secret.iter().map(|byte| format!("{mark}{byte:02x}"))).join(gap);
    let texts = [
        Base64::encode_string(pem.as_bytes()),
        crate::sandbox::hex(pem.as_bytes()),
        format!("Private-Key: (521 bit)\npriv:\n    {}\n", listed(":", "")),
        format!("PORT=80\nSIGNER={}", dir.run("convert key --encoding base64").text()),
        format!("secret = {}", listed(" ", "")),
        String::from_iter(pem.chars().flat_map(|c| [c, '\0'])),
        listed(",", "0X"),
        listed("", "\\x"),
        listed("-", ""),
    ];
    for text in texts {
        dir.write("old", text);
        dir.run("pubkey key -o old").fails("may hold a secret key");
    }
    for curve in ["K-233", "P-224", "K-571"] {
        dir.run(&format!("keygen --curve {curve} --format bare --encoding binary -o {curve}.bin"))
            .ok();
        dir.run(&format!("pubkey key -o {curve}.bin")).fails("may hold a secret key");
    }

    dir.write("old", "order 550e8400-e29b-41d4-a716-446655440000\n");
    dir.sign_on("P-384");
    for _ in 0..2 {
        dir.run("pubkey key --format bare --encoding binary -o old").ok();
    }
}

#[test]
#[ignore = "needs root"]
fn a_plaintext_is_not_given_to_the_owner_of_the_old_file_unasked() {
    let dir = Sandbox::signed("P-256");
    dir.run("encrypt --to public -o sealed message").ok();
    dir.shell("touch out; chown 4321 out").ok();
    dir.run("decrypt --key key -o out sealed").fails("who would get the secret");
    assert!(dir.read("out").is_empty());
}
