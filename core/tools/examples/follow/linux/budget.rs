//! Stepping over the functions that have been followed enough. At 512 bits an exchange has 10⁸ instructions, nearly
//! all in a few kernels, and a step takes tens of microseconds.

use std::sync::atomic::{AtomicU64, Ordering};

use super::stepper::TRAP_FLAG;

const MAX_FUNCTIONS: usize = 1 << 13;
const MAX_DEPTH: usize = 256;
const CALL_LENGTHS: std::ops::RangeInclusive<u64> = 2..=8;

/// The return address of the function that is being stepped over.
static RETURN_ADDRESS: AtomicU64 = AtomicU64::new(0);

#[derive(Clone, Copy, Default)]
struct Function {
    entry: u64,
    /// Without those of the functions that it calls.
    steps: u64,
}

struct Frame {
    function: usize,
    stack_pointer: u64,
}

/// It works in a signal's handler, so it never allocates once it is made.
pub struct Budget {
    steps_a_function: u64,
    functions: Vec<Function>,
    frames: Vec<Frame>,
    last_instruction: u64,
    last_stack_pointer: u64,
}

impl Budget {
    pub fn new(steps_a_function: u64) -> Self {
        Self {
            steps_a_function,
            functions: vec![Function::default(); MAX_FUNCTIONS],
            frames: Vec::with_capacity(MAX_DEPTH),
            last_instruction: 0,
            last_stack_pointer: 0,
        }
    }

    /// Counts a step. True if it entered a function whose budget is spent, which then returns through `resume`.
    ///
    /// # Safety
    /// The two must be the registers of this thread, which is stopped.
    pub unsafe fn steps_over(&mut self, instruction: u64, stack_pointer: u64) -> bool {
        let top = stack_pointer as *mut u64;
        // SAFETY: it is the top of the stack.
        let pushed = unsafe { top.read() };
        let is_entry = stack_pointer + 8 == self.last_stack_pointer
            && CALL_LENGTHS.contains(&pushed.wrapping_sub(self.last_instruction))
            && pushed != instruction;
        self.last_instruction = instruction;
        self.last_stack_pointer = stack_pointer;
        while self.frames.pop_if(|frame| frame.stack_pointer < stack_pointer).is_some() {}
        if is_entry {
            let function = self.function_at(instruction);
            if self.functions[function].steps >= self.steps_a_function {
                RETURN_ADDRESS.store(pushed, Ordering::Relaxed);
                // SAFETY: as above, and `resume` goes on to the address that it replaces.
                unsafe { top.write(resume as *const () as u64) };
                return true;
            }
            assert!(self.frames.len() < MAX_DEPTH);
            self.frames.push(Frame { function, stack_pointer });
        }
        if let Some(frame) = self.frames.last() {
            self.functions[frame.function].steps += 1;
        }
        false
    }

    fn function_at(&mut self, entry: u64) -> usize {
        let mut places = (0..MAX_FUNCTIONS).map(|offset| (entry as usize / 16 + offset) % MAX_FUNCTIONS);
        let place = places.find(|&place| [entry, 0].contains(&self.functions[place].entry));
        let place = place.expect("an exchange calls a few hundred functions");
        self.functions[place].entry = entry;
        place
    }
}

/// Sets the trap flag again. It changes no register that a function returns in.
#[unsafe(naked)]
extern "C" fn resume() {
    std::arch::naked_asm!(
        "push qword ptr [rip + {address}]",
        "pushfq",
        "or qword ptr [rsp], {flag}",
        "popfq",
        "ret",
        address = sym RETURN_ADDRESS,
        flag = const TRAP_FLAG,
    )
}
