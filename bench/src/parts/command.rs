//! The `secant` command, as whole processes.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use base16ct::lower::encode_string as hex;
use secant::{Curve, EncodeOptions, Hasher, PointFormat, SecretKey, SignOptions, Signature, batch};
use serde_json::json;
use tempfile::TempDir;

use super::{Case, announced};
use crate::report::{Figure, Table};
use crate::{Result, libraries, measure, targets};

const MESSAGE: &[u8] = b"a short message\n";
const LONG_MESSAGE_LEN: u64 = 4 << 30;

/// One process for one signature, against `openssl dgst`. Both write to a pipe.
pub fn against_openssl(secant: &Path, cases: &[Case], budget: Duration) -> Result<Table> {
    let caption = "One process, in microseconds";
    let columns = ["curve", "operation", "secant", "openssl dgst", "ratio"];
    let mut table = Table::new("process", caption, &columns);
    for Case { name, curve, .. } in announced(cases) {
        let (desk, hash) = (Desk::new(secant, curve)?, curve.default_hash());
        if !libraries::openssl_reads(&desk.key) {
            eprintln!("OpenSSL lacks {name}");
            continue;
        }
        fs::write(desk.path("message"), MESSAGE)?;
        fs::write(desk.path("signature"), desk.key.sign(hash, MESSAGE)?.to_der())?;
        for (operation, ours, theirs) in [
            ("sign", "--key key", "-sign key"),
            ("verify", "--key public --signature signature", "-verify public -signature signature"),
        ] {
            let commands = [
                (&*desk.secant, format!("{operation} --hash {hash} {ours} message")),
                (Path::new("openssl"), format!("dgst -{hash} {theirs} message")),
            ];
            let times = measure::race(commands.len(), budget, |i| {
                let (output, time) = desk.run(Command::new(commands[i].0), &commands[i].1)?;
                if operation == "sign" {
                    desk.key.public_key().verify(hash, MESSAGE, &Signature::from_der(&output)?)?;
                }
                Ok(time)
            })?;
            let ratio = Figure::ratio(times[1] / times[0]).aiming_for(targets::PROCESS);
            table.push(
                &[name, operation],
                [Figure::amount(times[0]), Figure::amount(times[1]), ratio],
            );
        }
    }
    Ok(table)
}

/// The peak memory for signing a long file.
pub fn long_message(secant: &Path, cases: &[Case]) -> Result<Table> {
    let mut table = Table::new("memory", "Signing 4 GiB", &["curve", "seconds", "peak MiB"]);
    for Case { name, curve, .. } in announced(cases) {
        let desk = Desk::new(secant, curve)?;
        // The file is one hole, which takes no room on the disk.
        File::create(desk.path("message"))?.set_len(LONG_MESSAGE_LEN)?;
        let (signature, seconds, mib) = desk.run_watched("sign --key key message")?;

        let mut hasher = Hasher::new(curve.default_hash());
        io::copy(&mut io::repeat(0).take(LONG_MESSAGE_LEN), &mut hasher)?;
        desk.key
            .public_key()
            .verify_prehash(&hasher.finish(), &Signature::from_der(&signature)?)?;
        let peak = Figure::amount(mib).aiming_for(targets::SIGNING_MIB);
        table.push(&[name], [Figure::amount(seconds), peak]);
    }
    Ok(table)
}

/// The time and the peak memory of `verify --batch`.
pub fn stream(secant: &Path, cases: &[Case], counts: &[usize]) -> Result<Table> {
    let columns = ["curve", "keys", "lines", "seconds", "microseconds a line", "peak MiB"];
    let mut table = Table::new("stream", "`verify --batch` on all cores", &columns);
    for Case { name, curve, .. } in announced(cases) {
        let desk = Desk::new(secant, curve)?;
        fs::write(desk.path("curve"), curve.encode(&EncodeOptions::new())?)?;
        for (keys, key, option) in
            [("distinct", None, ""), ("one", Some(&desk.key), "--key public")]
        {
            for &count in counts {
                write_claims(&desk.path("lines"), curve, key, count)?;
                let arguments = format!("verify --batch lines --curve curve {option}");
                let (output, seconds, mib) = desk.run_watched(&arguments)?;
                if str::from_utf8(&output)?.matches(r#""result":"valid""#).count() != count {
                    return Err("a line was not found valid".into());
                }
                let figures = [seconds, seconds * 1e6 / count as f64, mib].map(Figure::amount);
                table.push(&[name, keys, &count.to_string()], figures);
            }
        }
    }
    Ok(table)
}

/// Distinct messages, signed by `signer` or else each by a new key that its line gives.
fn write_claims(
    path: &Path,
    curve: &Curve,
    signer: Option<&SecretKey>,
    count: usize,
) -> Result<()> {
    const AT_ONCE: usize = 4096;
    let mut file = BufWriter::new(File::create(path)?);
    for start in (0..count).step_by(AT_ONCE) {
        let messages = Vec::from_iter((start..count).take(AT_ONCE).map(|i| format!("message {i}")));
        let digests =
            Vec::from_iter(messages.iter().map(|m| curve.default_hash().digest(m.as_bytes())));
        let keys = match signer {
            Some(key) => vec![key.clone(); messages.len()],
            None => batch::generate(curve, messages.len())?,
        };
        let signatures =
            batch::sign_digest(&Vec::from_iter(keys.iter().zip(&digests)), &SignOptions::new());
        for ((key, message), signature) in keys.iter().zip(messages).zip(signatures) {
            let mut line = json!({ "message": message, "signature": hex(&signature?.to_der()) });
            if signer.is_none() {
                line["key"] = hex(&key.public_key().to_sec1(PointFormat::Uncompressed)).into();
            }
            writeln!(file, "{line}")?;
        }
    }
    Ok(file.flush()?)
}

/// A directory to run commands in, with the files `key` and `public`.
struct Desk {
    secant: PathBuf,
    directory: TempDir,
    key: SecretKey,
}

impl Desk {
    fn new(secant: &Path, curve: &Curve) -> Result<Self> {
        let secant =
            secant.canonicalize().map_err(|error| format!("{}: {error}", secant.display()))?;
        let desk = Self { secant, directory: TempDir::new()?, key: SecretKey::generate(curve)? };
        fs::write(desk.path("key"), desk.key.encode(&EncodeOptions::new())?)?;
        fs::write(desk.path("public"), desk.key.public_key().encode(&EncodeOptions::new())?)?;
        Ok(desk)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// The output and the microseconds of a command that must succeed.
    fn run(&self, mut command: Command, arguments: &str) -> Result<(Vec<u8>, f64)> {
        command.args(arguments.split_whitespace()).current_dir(&self.directory);
        match measure::timed(|| command.output()) {
            (Ok(output), time) if output.status.success() => Ok((output.stdout, time)),
            (Ok(output), _) => {
                Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into())
            }
            (Err(error), _) => Err(format!("{command:?}: {error}").into()),
        }
    }

    /// The output, the seconds and the peak resident MiB of `secant`.
    ///
    /// GNU time starts it, because Linux counts the memory of a parent into its child's peak.
    fn run_watched(&self, arguments: &str) -> Result<(Vec<u8>, f64, f64)> {
        let mut command = Command::new("time");
        command.args(["--format=%M", "--output=peak"]).arg(&self.secant);
        let (output, microseconds) = self.run(command, arguments)?;
        let kib: f64 = fs::read_to_string(self.path("peak"))?.trim().parse()?;
        Ok((output, microseconds / 1e6, kib / 1024.0))
    }
}
