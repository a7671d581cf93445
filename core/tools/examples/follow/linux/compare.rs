//! Two runs side by side: each instruction, and whatever its time may depend on.

use std::collections::HashMap;
use std::{fmt, io};

use iced_x86::{Decoder, Instruction, InstructionInfoFactory, Mnemonic, Register, UsedMemory};

use super::stepper::{Registers, Run};

const LONGEST_INSTRUCTION: usize = 15;
/// In the order of [`Registers`].
const GENERAL: [Register; 16] = {
    use Register::*;
    [R8, R9, R10, R11, R12, R13, R14, R15, RDI, RSI, RBP, RBX, RDX, RAX, RCX, RSP]
};

#[derive(Default)]
pub struct Report {
    instructions: u64,
    ifma: u64,
    pub difference: Option<String>,
}

struct Decoded {
    instruction: Instruction,
    memory: Vec<UsedMemory>,
    /// A division's operands, on which its time depends.
    divided: Vec<Register>,
}

/// The children are copies of this process, so their code is at the same address here.
fn decode(address: u64) -> Decoded {
    // SAFETY: a child ran it, so it is mapped, and no segment of code ends a mapping.
    let code = unsafe { std::slice::from_raw_parts(address as *const u8, LONGEST_INSTRUCTION) };
    let instruction = Decoder::with_ip(64, code, address, 0).decode();
    let mut factory = InstructionInfoFactory::new();
    let info = factory.info(&instruction);
    let divides = matches!(instruction.mnemonic(), Mnemonic::Div | Mnemonic::Idiv);
    let divided = info.used_registers().iter().map(|used| used.register()).filter(|_| divides).collect();
    Decoded { instruction, memory: info.used_memory().to_vec(), divided }
}

/// `None` for a vector register, as in a gather, which this cannot see.
fn value(registers: &Registers, register: Register) -> Option<u64> {
    let index = GENERAL.iter().position(|&general| general == register.full_register());
    index.map(|index| registers[index]).or(register.is_segment_register().then_some(0))
}

impl Decoded {
    fn difference(&self, both: [&Registers; 2]) -> Option<&'static str> {
        let differs = |[first, second]: [Option<u64>; 2]| first.is_none() || first != second;
        let addresses = |memory: &UsedMemory| {
            both.map(|registers| memory.virtual_address(0, |register, _, _| value(registers, register)))
        };
        if self.memory.iter().map(addresses).any(differs) {
            return Some("an address");
        }
        self.divided
            .iter()
            .any(|&register| differs(both.map(|registers| value(registers, register))))
            .then_some("a division")
    }
}

pub fn compare(mut first: Run, mut second: Run) -> io::Result<Report> {
    let mut decoded = HashMap::new();
    let mut report = Report::default();
    let mut last = 0;
    let leak = loop {
        let both = match [first.step()?, second.step()?] {
            [None, None] => return Ok(report),
            [Some(first), Some(second)] if first.last() == second.last() => [first, second],
            _ => break "a branch",
        };
        last = both[0][GENERAL.len()];
        let next = decoded.entry(last).or_insert_with(|| decode(last));
        report.instructions += 1;
        report.ifma +=
            u64::from(matches!(next.instruction.mnemonic(), Mnemonic::Vpmadd52luq | Mnemonic::Vpmadd52huq));
        if let Some(leak) = next.difference(both.each_ref()) {
            break leak;
        }
    };
    // SAFETY: zeros are a valid `Dl_info`, which the call fills in.
    let base = unsafe {
        let mut object: libc::Dl_info = std::mem::zeroed();
        libc::dladdr(last as *const _, &mut object);
        object.dli_fbase as u64
    };
    report.difference =
        Some(format!("{leak} depends on the secret, at offset {:#x} of its program or library", last - base));
    Ok(report)
}

impl fmt::Display for Report {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let outcome = self.difference.as_deref().unwrap_or("the same branches and addresses");
        write!(formatter, "{} instructions, {} of them IFMA: {outcome}", self.instructions, self.ifma)
    }
}
