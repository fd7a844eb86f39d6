//! `verify --batch`: a stream of claims in JSON Lines, checked on all cores in constant memory.
//!
//! One thread cuts the input into blocks and hands each to the pool. The caller's thread awaits the
//! answers in the same order and writes them. The queue between the two is short, so reading never
//! runs far ahead.

mod cache;
mod claim;
mod lines;
mod tally;

use std::fs::File;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::{ThreadPool, ThreadPoolBuilder};
use secant::batch::{merge_errors, verify_prehash};

use claim::Reader;
pub(crate) use claim::Settings;
use lines::{Block, Line, Lines};
use tally::Tally;

use crate::failure::{About, Failure, Result};
use crate::input::Input;
use crate::{escape, output};

/// What became of one block.
struct Answers {
    text: String,
    tally: Tally,
    bytes_read: u64,
}

pub(crate) fn verify(input: &Input, settings: Settings) -> Result {
    let file = input.open()?;
    let progress = progress_bar(&file);
    let pool = ThreadPoolBuilder::new().build().map_err(Failure::new)?;
    let (queue, pending) = mpsc::sync_channel(2 * pool.current_num_threads());
    // Not a scoped thread: once the output fails, nobody should wait for more input.
    let dealer = thread::Builder::new().spawn(move || deal(file, settings, &pool, &queue))?;

    let mut tally = Tally::default();
    for answers in pending {
        let answers = answers.recv().expect("the pool answers every block");
        progress.suspend(|| output::print_bytes(answers.text.as_bytes()))?;
        tally.merge(answers.tally);
        progress.set_message(tally.to_string());
        progress.set_position(answers.bytes_read);
    }
    progress.finish_and_clear();
    dealer.join().expect("reading does not panic").and_then(|()| tally.conclude()).about(input)
}

/// Starts the work on each block, and queues the place where its answers will arrive.
fn deal(
    file: File,
    settings: Settings,
    pool: &ThreadPool,
    queue: &SyncSender<Receiver<Answers>>,
) -> Result {
    let (mut lines, reader) = (Lines::new(file), Arc::new(Reader::new(settings)));
    while let Some(block) = lines.next_block()? {
        let (sender, receiver) = mpsc::sync_channel(1);
        // Sending fails only after the output has, and that error is the one reported.
        if queue.send(receiver).is_err() {
            break;
        }
        let reader = reader.clone();
        pool.spawn(move || drop(sender.send(answer(&block, &reader))));
    }
    Ok(())
}

fn answer(block: &Block, reader: &Reader) -> Answers {
    let claims = Vec::from_iter(block.lines.iter().map(|line| reader.read(line)));
    let items = claims.iter().map(|claim| {
        let claim = claim.as_ref().map_err(Failure::clone)?;
        Ok((&claim.key, &*claim.digest, &claim.signature))
    });
    let verdicts: Vec<Result> = merge_errors(items, verify_prehash);

    let (mut text, mut tally) = (String::new(), Tally::default());
    for ((line, claim), verdict) in block.lines.iter().zip(claims).zip(verdicts) {
        let outcome = claim.and_then(|claim| {
            let Err(failure) = verdict else { return Ok(claim.key.curve().clone()) };
            // Only the first invalid line is reported in words, so only it pays for other hashes.
            let other = tally.lacks_invalid().then(|| Reader::other_hash(line, &claim)).flatten();
            let cures = other.into_iter().map(|hash| format!("it would hold under {hash}"));
            Err(cures.fold(failure, Failure::cure))
        });
        text += &result_line(line, outcome.as_ref().err());
        tally.add(line.number, outcome);
    }
    Answers { text, tally, bytes_read: block.bytes_read }
}

fn result_line(line: &Line, failure: Option<&Failure>) -> String {
    let id = claim::id(line).map(|id| format!(r#","id":{id}"#)).unwrap_or_default();
    let result = match failure {
        None => r#""valid""#.into(),
        Some(failure) if failure.is_invalid_signature() => r#""invalid""#.into(),
        Some(failure) => {
            format!(r#""error","reason":{}"#, serde_json::Value::from(failure.to_string()))
        }
    };
    escape::json(&format!("{{\"line\":{}{id},\"result\":{result}}}\n", line.number))
}

/// It draws itself only if standard error is a terminal.
fn progress_bar(file: &File) -> ProgressBar {
    let (bar, template) = match file.metadata() {
        Ok(found) if found.is_file() => {
            (ProgressBar::new(found.len()), "{msg} {wide_bar} {percent}%, {eta} left")
        }
        _ => (ProgressBar::no_length(), "{msg} after {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are sound");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
