//! A copy of this process that traces one operation.

use std::io::{BufReader, PipeReader, pipe};
use std::process::exit;

use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, fork};
use secant::Curve;
use secant_constant_time::{Operation, Result, Secrets};

use crate::event::Event;
use crate::step;

pub struct Child {
    /// Gone once it has been waited for, as the id is then no longer ours.
    id: Option<Pid>,
    pipe: PipeReader,
}

impl Child {
    /// Allocates nothing in the parent and has a frame of its own, so that two children in a row
    /// start from the same heap and stack.
    #[inline(never)]
    pub fn start(
        curve: &Curve,
        draw: &[u8],
        operation: &Operation,
        has_tables: bool,
        stride: usize,
    ) -> Result<Self> {
        let (reader, writer) = pipe()?;
        // SAFETY: this program has one thread, so the child may do all that the parent may.
        if let ForkResult::Parent { child } = unsafe { fork() }? {
            return Ok(Self { id: Some(child), pipe: reader });
        }
        drop(reader);
        let work = || -> Result<()> {
            let secrets = Secrets::new(curve, draw.to_vec())?;
            if has_tables {
                secrets.build_table(curve)?;
            }
            // SAFETY: the child has one thread too.
            unsafe { step::trace(writer, stride, || (operation.run)(&secrets).map(drop)) }?
        };
        let result = work().inspect_err(|error| eprintln!("{}: {error}", operation.name));
        exit(result.is_err().into())
    }

    /// A function that gives the next event.
    pub fn events(&self) -> impl FnMut() -> Result<Event> {
        let mut pipe = BufReader::with_capacity(1 << 16, &self.pipe);
        move || Event::read(&mut pipe).map_err(|_| "the traced process died".into())
    }

    /// Requires that the operation succeeded.
    pub fn wait(mut self) -> Result<()> {
        match waitpid(self.id.take(), None)? {
            WaitStatus::Exited(_, 0) => Ok(()),
            other => Err(format!("the traced process failed: {other:?}").into()),
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        if let Some(id) = self.id {
            let _ = kill(id, Signal::SIGKILL).and_then(|()| waitpid(id, None));
        }
    }
}
