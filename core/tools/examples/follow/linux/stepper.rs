//! Single steps by the processor's trap flag, in child processes that report their registers through a pipe.

use std::io::{self, BufReader, BufWriter, PipeReader, PipeWriter, Read, Write};

use super::budget::Budget;

/// The first 17 of `mcontext_t::gregs`: the general registers and the instruction pointer.
pub type Registers = [u64; 17];

pub const TRAP_FLAG: u64 = 1 << 8;
const BUFFER_BYTES: usize = 1 << 16;

static mut REPORT: Option<BufWriter<PipeWriter>> = None;
static mut BUDGET: Option<Budget> = None;

/// The steps of one process, which ends when this is dropped.
pub struct Run {
    process: libc::pid_t,
    steps: BufReader<PipeReader>,
}

pub fn follow(is_on: bool) {
    let flag = if is_on { TRAP_FLAG } else { 0 };
    // SAFETY: only the trap flag changes, and `report_step` handles its signal.
    unsafe {
        std::arch::asm!("pushfq", "and qword ptr [rsp], {kept}", "or [rsp], {flag}", "popfq", kept = const !TRAP_FLAG as i32, flag = in(reg) flag);
    }
}

/// # Safety
/// Only for a child, whose one thread is here or at its end.
unsafe fn report() -> &'static mut BufWriter<PipeWriter> {
    // SAFETY: the caller has the only reference.
    unsafe { (&raw mut REPORT).as_mut() }.and_then(Option::as_mut).expect("a child has a pipe")
}

extern "C" fn report_step(_: libc::c_int, _: *mut libc::siginfo_t, context: *mut libc::ucontext_t) {
    // SAFETY: the kernel passes a whole context. A write to this buffer neither allocates nor locks.
    unsafe {
        let registers = &mut (*context).uc_mcontext.gregs;
        if report().write_all(&*registers.as_ptr().cast::<[u8; size_of::<Registers>()]>()).is_err() {
            libc::_exit(1);
        }
        let [instruction, stack_pointer] =
            [libc::REG_RIP, libc::REG_RSP].map(|index| registers[index as usize] as u64);
        let budget = (&raw mut BUDGET).as_mut().and_then(Option::as_mut);
        if budget.is_some_and(|budget| budget.steps_over(instruction, stack_pointer)) {
            registers[libc::REG_EFL as usize] &= !TRAP_FLAG as i64;
        }
    }
}

/// Runs `work(0)` and `work(1)` from the same memory, so that equal work has equal addresses. It returns its success.
pub fn in_two_processes(budget: Option<Budget>, mut work: impl FnMut(usize) -> bool) -> io::Result<[Run; 2]> {
    // SAFETY: this program has one thread, and no handler yet.
    unsafe { BUDGET = budget };
    let pipes = [io::pipe()?, io::pipe()?];
    let pipes = pipes.map(|(reader, writer)| {
        (BufReader::with_capacity(BUFFER_BYTES, reader), BufWriter::with_capacity(BUFFER_BYTES, writer))
    });
    let mut index = 0;
    let [first, second] = pipes.map(|(steps, writer)| {
        // SAFETY: this program has one thread, and the child never returns from here.
        let process = unsafe { libc::fork() };
        if process == 0 {
            // SAFETY: as above. Zeros are an action with no flags and an empty mask.
            unsafe {
                REPORT = Some(writer);
                let mut action: libc::sigaction = std::mem::zeroed();
                action.sa_sigaction = report_step as *const () as usize;
                action.sa_flags = libc::SA_SIGINFO;
                libc::sigaction(libc::SIGTRAP, &action, std::ptr::null_mut());
                let has_succeeded = work(index) && report().flush().is_ok();
                libc::_exit(i32::from(!has_succeeded));
            }
        }
        index += 1;
        // Its buffer is kept, since freeing it would give the second child another heap than the first.
        let (pipe, buffer) = writer.into_parts();
        drop(pipe);
        std::mem::forget(buffer);
        if process < 0 { Err(io::Error::last_os_error()) } else { Ok(Run { process, steps }) }
    });
    Ok([first?, second?])
}

impl Run {
    /// The registers before the next instruction. `None` once the process has ended well.
    pub fn step(&mut self) -> io::Result<Option<Registers>> {
        let mut bytes = [0; size_of::<Registers>()];
        if self.steps.read_exact(&mut bytes).is_ok() {
            return Ok(Some(std::array::from_fn(|index| u64::from_ne_bytes(bytes.as_chunks().0[index]))));
        }
        let mut status = 1;
        // SAFETY: it is our child, and `status` is ours to write.
        unsafe { libc::waitpid(std::mem::take(&mut self.process), &mut status, 0) };
        if status == 0 { Ok(None) } else { Err(io::Error::other("a followed run failed")) }
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        if self.process > 0 {
            // SAFETY: it is our child, which has not been waited for.
            unsafe { libc::kill(self.process, libc::SIGKILL) };
        }
    }
}
