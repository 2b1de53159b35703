//! One running copy of a program. Nothing that it does can block us past its time limit, or outlive it.
//!
//! One thread serves all three of its pipes by polling. So a program that fills its error output, or that never reads
//! its input, cannot cause a deadlock.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};

use super::group::Group;
use super::timer::Timer;
use crate::outside::program::{Lapse, Program};
use crate::player::Ending;
use crate::support::faults::with_error_output;
use crate::support::shutdown::uninterrupted;
use crate::support::text::quoted;
use crate::support::{Error, Progress, Result};

const LONGEST_LINE: usize = 4096;
/// The exit status by which Unix programs say that they should be tried again later.
const EX_TEMPFAIL: i32 = 75;
const KEPT_ERROR_OUTPUT: usize = 2000;
/// How long a program may take to exit once its input has ended.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Process {
    child: Child,
    /// Killing only the child would leave its own children running.
    group: Option<Group>,
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    unsent: VecDeque<u8>,
    /// The output after its last whole line.
    unread: Vec<u8>,
    /// The whole lines that are not blank. Output is read only when they run out, so they stay few.
    lines: VecDeque<String>,
    error_tail: Vec<u8>,
    time_limit: Duration,
    has_answered: bool,
}

impl Process {
    /// The program gets our environment, and these `variables` too.
    pub fn start(program: &Program, variables: &[(&str, String)]) -> Result<Self> {
        let mut command = Command::new(&program.words[0]);
        command.args(&program.words[1..]).envs(variables.iter().cloned());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) =
            uninterrupted(|| Group::spawn(&mut command)).map_err(|cause| cannot_start(program, cause))?;
        let process = Self {
            group: Some(group),
            input: child.stdin.take(),
            output: child.stdout.take(),
            errors: child.stderr.take(),
            child,
            unsent: VecDeque::new(),
            unread: Vec::new(),
            lines: VecDeque::new(),
            error_tail: Vec::new(),
            time_limit: program.time_limit,
            has_answered: false,
        };
        let unblocked = process.input.iter().try_for_each(|input| rustix::io::ioctl_fionbio(input, true));
        unblocked.map(|()| process).map_err(|cause| cannot_start(program, cause.into()))
    }

    /// Sends `questions`, and adds the next `count` lines to `answers`.
    pub fn ask(&mut self, questions: &str, count: usize, answers: &mut Vec<String>, progress: &Progress) -> Result<()> {
        self.tell(questions);
        for _ in 0..count {
            answers.push(self.next_line(progress)?.map_err(|Lapse { ending, cause }| {
                self.blame(&cause).about(if ending == Ending::TimeOut { &["move_time"] } else { &[] })
            })?);
        }
        if !self.lines.is_empty() || !self.unsent.is_empty() {
            let lines = Vec::from_iter(answers.last().into_iter().chain(self.lines.front()).map(|line| quoted(line)));
            let cause = format!("wrote more lines than were asked for ({})", lines.join(", then "));
            return Err(self.blame(&format!("{cause}; print the rest to standard error")));
        }
        Ok(())
    }

    /// Sends what its input has room for now, and the rest while we wait for it.
    pub fn tell(&mut self, text: &str) {
        self.unsent.extend(text.as_bytes());
        self.send();
    }

    /// The next line that is not blank, or why there is none. Only cancelling is an error.
    pub fn next_line(&mut self, progress: &Progress) -> Result<Result<String, Lapse>> {
        let mut timer = Timer::new(self.time_limit);
        let (ending, cause) = loop {
            if self.lines.front().map_or(self.unread.len(), String::len) > LONGEST_LINE {
                let cause = format!("wrote a line of more than {LONGEST_LINE} bytes; write one short answer a line");
                break (Ending::Flood, cause);
            }
            if let Some(line) = self.lines.pop_front() {
                self.has_answered = true;
                return Ok(Ok(line));
            }
            if progress.is_cancelled() {
                self.wind_down(Duration::ZERO);
                return Err(Error::cancelled());
            }
            if self.output.is_none() {
                return Ok(Err(self.exit()));
            }
            if !self.wait(&mut timer) {
                break (Ending::TimeOut, self.silence());
            }
            self.take_lines();
        };
        Ok(Err(Lapse { ending, cause }))
    }

    /// The cause and remedy of a time-out.
    fn silence(&self) -> String {
        let seconds = self.time_limit.as_secs_f64();
        let flush = if self.has_answered { "" } else { "flush the output after each line, or " };
        match String::from_utf8_lossy(&self.unread).trim() {
            "" => format!("gave no answer in {seconds} s; {flush}allow more time for a move"),
            text => format!(
                "printed {} without a newline, and no more in {seconds} s; end each answer with a newline, and print \
                 any prompt to standard error",
                quoted(text)
            ),
        }
    }

    /// Ends its input, and tells whether it then exits.
    pub fn exits_when_done(mut self) -> bool {
        self.wind_down(GRACE)
    }

    /// Gives it a moment to exit at the end of its input.
    pub fn let_go(&mut self) {
        self.wind_down(GRACE / 4);
    }

    /// Gives it a moment to read what it was told. It has done so once it writes again, or exits.
    pub fn let_read(&mut self) {
        let mut timer = Timer::new(GRACE / 4);
        while self.lines.is_empty() && self.unread.is_empty() && self.can_write() && self.wait(&mut timer) {}
    }

    /// Kills it, and returns the end of its error output.
    pub fn last_words(&mut self) -> String {
        self.wind_down(Duration::ZERO);
        // After a shutdown this never returns, so a program that the shutdown killed is not blamed.
        uninterrupted(|| ());
        String::from_utf8_lossy(&self.error_tail).into_owned()
    }

    /// Moves whole lines from `unread` to `lines`.
    fn take_lines(&mut self) {
        let whole = match self.output {
            Some(_) => self.unread.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1),
            None => self.unread.len(),
        };
        let text = String::from_utf8_lossy(&self.unread[..whole]);
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        self.lines.extend(lines.filter(|line| !line.is_empty()).map(String::from));
        self.unread.drain(..whole);
    }

    fn send(&mut self) {
        match self.input.as_mut().map(|input| input.write(self.unsent.make_contiguous())) {
            Some(Ok(sent)) => drop(self.unsent.drain(..sent)),
            Some(Err(error)) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
            // It has stopped reading. What it writes, or its exit, will tell why.
            _ => self.unsent.clear(),
        }
    }

    /// Waits a while for a pipe to be ready, and serves it. Returns false once the time is up.
    fn wait(&mut self, timer: &mut Timer) -> bool {
        let Some(spell) = timer.next_spell() else { return false };
        let pipes: [(Option<BorrowedFd>, PollFlags); 3] = [
            (self.output.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.errors.as_ref().map(AsFd::as_fd), PollFlags::IN),
            (self.input.as_ref().map(AsFd::as_fd).filter(|_| !self.unsent.is_empty()), PollFlags::OUT),
        ];
        let mut open: Vec<PollFd> =
            pipes.iter().filter_map(|&(fd, flags)| Some(PollFd::from_borrowed_fd(fd?, flags))).collect();
        // An interrupted wait leaves nothing ready, and is simply repeated.
        let _ = poll(&mut open, Timespec::try_from(spell).ok().as_ref());
        let mut events = open.iter().map(|fd| !fd.revents().is_empty());
        let [has_output, has_errors, has_room] = pipes.map(|(fd, _)| fd.is_some() && events.next() == Some(true));
        if has_output {
            read_some(&mut self.output, &mut self.unread);
        }
        if has_errors {
            read_some(&mut self.errors, &mut self.error_tail);
            self.error_tail.drain(..self.error_tail.len().saturating_sub(KEPT_ERROR_OUTPUT));
        }
        if has_room {
            self.send();
        }
        true
    }

    /// Ends its input and gives it `grace` to close its pipes; then kills it. Tells whether it closed them.
    fn wind_down(&mut self, grace: Duration) -> bool {
        let mut timer = Timer::new(grace);
        self.input = None;
        while self.group.is_some() && !grace.is_zero() && self.can_write() && self.wait(&mut timer) {
            self.unread.clear();
        }
        // A program may close its pipes a moment before it exits, and to kill it then would hide its exit status.
        while self.group.is_some() && self.output.is_none() && !self.has_exited() && timer.next_spell().is_some() {
            std::thread::sleep(Duration::from_micros(200));
        }
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
        self.output.is_none()
    }

    fn can_write(&self) -> bool {
        self.output.is_some() || self.errors.is_some()
    }

    /// This leaves it unreaped, so that its group can still be killed by its number.
    fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(waitid(WaitId::Pid(Pid::from_child(&self.child)), options), Ok(None))
    }

    /// How it ended, once it has closed its output.
    fn exit(&mut self) -> Lapse {
        self.wind_down(GRACE);
        let (ending, cause) = match self.child.wait() {
            Ok(status) if status.code() == Some(EX_TEMPFAIL) => {
                (Ending::Unavailable, "could not reach its server".to_owned())
            }
            Ok(status) => (Ending::Crash, format!("ended ({status}) without answering")),
            Err(_) => (Ending::Crash, "ended without answering".to_owned()),
        };
        Lapse { ending, cause }
    }

    /// Ends the program, and returns an error that gives `cause` and the end of its error output.
    pub fn blame(&mut self, cause: &str) -> Error {
        const FOR_LAST_WORDS: Duration = Duration::from_millis(20);
        // With its input still open, so that it does not report the end of its input as the trouble.
        let input = self.input.take();
        self.wind_down(FOR_LAST_WORDS);
        drop(input);
        Error::failed(with_error_output(cause, &self.last_words()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.let_go();
    }
}

fn cannot_start(program: &Program, cause: io::Error) -> Error {
    let remedy = match Errno::from_io_error(&cause) {
        Some(Errno::MFILE | Errno::NFILE | Errno::AGAIN | Errno::NOMEM) => "run fewer jobs at once",
        _ => "check its path (`./` for this folder), or put its interpreter first",
    };
    Error::input(format!("cannot start {}: {cause}; {remedy}", quoted(&program.words[0]))).caused_by(cause)
}

/// Reads once from a pipe that is ready, and closes it at its end.
fn read_some(pipe: &mut Option<impl Read>, into: &mut Vec<u8>) {
    let mut buffer = [0; LONGEST_LINE];
    match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
        Some(Ok(count @ 1..)) => into.extend_from_slice(&buffer[..count]),
        Some(Err(error)) if error.kind() == io::ErrorKind::Interrupted => {}
        _ => *pipe = None,
    }
}
