//! An empty directory to run commands in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const SECANT: &str = env!("CARGO_BIN_EXE_secant");

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("message", "a message\n");
        sandbox
    }

    /// With `key`, `public`, and `signature` on `message`.
    pub(crate) fn signed(curve: &str) -> Self {
        let sandbox = Self::new();
        sandbox.sign_on(curve);
        sandbox
    }

    pub(crate) fn sign_on(&self, curve: &str) {
        self.run(&format!("keygen --curve {curve} -o key --force")).ok();
        self.run("pubkey key -o public").ok();
        self.run("sign --key key -o signature message").ok();
    }

    /// With a copy of each file of a directory.
    pub(crate) fn copy_of(directory: &Path) -> Self {
        let sandbox = Self::new();
        for file in fs::read_dir(directory).unwrap().map(Result::unwrap) {
            sandbox.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// Writes P-256 with another base point, which makes it an unnamed curve.
    pub(crate) fn write_unnamed_curve(&self, name: &str) {
        self.run("keygen --curve P-256 -o base --force").ok();
        let point = self.run("pubkey base --format hex").text();
        let mut curve = self.run("curves export P-256 --json").json();
        (curve["gx"], curve["gy"]) = (point[2..66].into(), point[66..130].into());
        self.write(name, curve.to_string());
    }

    /// `arguments` are split at spaces.
    pub(crate) fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(SECANT, arguments))
    }

    pub(crate) fn run_with_stdin(&self, arguments: &str, file: &str) -> Outcome {
        Outcome::of(self.command(SECANT, arguments).stdin(fs::File::open(self.path(file)).unwrap()))
    }
}

#[must_use]
pub(crate) struct Outcome {
    command: String,
    pub(crate) output: Output,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
        Self { command: format!("{command:?}"), output }
    }

    pub(crate) fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.output.stderr).into()
    }

    #[track_caller]
    pub(crate) fn exits(&self, code: i32) {
        assert_eq!(self.output.status.code(), Some(code), "{}: {}", self.command, self.stderr());
    }

    /// Standard output, of a command that must have succeeded.
    #[track_caller]
    pub(crate) fn ok(&self) -> Vec<u8> {
        self.exits(0);
        self.output.stdout.clone()
    }

    #[track_caller]
    pub(crate) fn text(&self) -> String {
        String::from_utf8(self.ok()).unwrap()
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.ok()).unwrap()
    }

    /// Exit 2, no result, and one line that holds `cause`.
    #[track_caller]
    pub(crate) fn fails(&self, cause: &str) {
        self.ends_with_line(2, cause);
    }

    #[track_caller]
    pub(crate) fn is_invalid(&self) {
        self.ends_with_line(1, "the signature is not valid");
    }

    #[track_caller]
    fn ends_with_line(&self, code: i32, cause: &str) {
        self.exits(code);
        let (command, stderr) = (&self.command, self.stderr());
        assert!(stderr.starts_with("secant: ") && stderr.contains(cause), "{command}: {stderr}");
        assert_eq!(stderr.lines().count(), 1, "{command}: {stderr}");
        assert!(self.output.stdout.is_empty(), "{command}");
    }
}
