//! What the modules in a dump say of an address: its function, its kernel and its lines.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Read, Seek};

use anyhow::Result;
use cukit_report::snapshot::{Frame, Name, Position};
use object::elf::{self, FileHeader64, SectionHeader64, Sym64};
use object::read::elf::{FileHeader, SectionHeader, SectionTable, Sym, SymbolTable};
use object::{LittleEndian as LE, ReadRef, SectionIndex};

use crate::blame::Stop;
use crate::budget::Budget;
use crate::debug_info::Description;
use crate::sections::Sections;
use crate::state::Device;
use crate::{lines, names};

/// In a symbol's `st_other`, this marks a kernel.
const IS_KERNEL: u8 = 0x10;

/// What is known of the addresses that a report needs.
pub struct Code(BTreeMap<u64, Instruction>);

/// What is known of one address.
pub struct Instruction {
    /// Where its function starts.
    pub function: u64,
    /// The kernel whose code holds it. A separately compiled function belongs to none.
    pub kernel: Option<Name>,
    /// Its function, and those that it was inlined into.
    pub frames: Vec<Frame>,
    operation: Operation,
}

/// What an instruction does, as far as a report depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Barrier,
    Call,
    LocalAccess,
    /// To the address in a pair of registers, plus an offset. A load that overwrites those is `Other`.
    GlobalAccess {
        register: u8,
        offset: i32,
    },
    Other,
    /// The code cannot be read, or is for a GPU before Volta.
    Unknown,
}

impl Operation {
    /// NVIDIA does not document these numbers. They are those of `BAR`, `CALL`, `LDL`, `STL`, `LDG`, `STG`
    /// and `RED` in the code that nvcc makes for sm_75 to sm_120, whose instructions have 16 bytes.
    fn of(instruction: &[u8]) -> Self {
        let Ok(bytes) = <[u8; 16]>::try_from(instruction) else { return Self::Unknown };
        let [_, _, loaded, register, _, low, middle, high, ..] = bytes;
        let global = Self::GlobalAccess {
            register,
            offset: i32::from_le_bytes([0, low, middle, high]) >> 8,
        };
        // How many registers a load fills, by the three bits of its width.
        let filled = [1, 1, 1, 1, 1, 2, 4, 8][usize::from(bytes[9] >> 1 & 7)];
        let overwrites =
            (i32::from(loaded) - 1..i32::from(loaded) + filled).contains(&register.into());
        match u128::from_le_bytes(bytes) & 0x1ff {
            0x11d => Self::Barrier,
            0x143 | 0x144 => Self::Call,
            0x183 | 0x187 => Self::LocalAccess,
            0x181 if !overwrites => global,
            0x186 | 0x18e | 0x1a6 => global,
            _ => Self::Other,
        }
    }
}

impl Code {
    pub fn read(
        dump: &mut Sections<impl Read + Seek>,
        device: &Device,
        stops: &[Stop<'_>],
    ) -> Result<Self> {
        let entries = device.grids.values().map(|grid| grid.entry);
        let mut wanted: BTreeSet<u64> =
            stops.iter().flat_map(Stop::addresses).chain(entries).collect();
        let mut known = BTreeMap::new();
        for &id in &device.modules {
            if wanted.is_empty() {
                break;
            }
            let image = dump.code(id)?;
            // A module that cannot be read only leaves its own addresses unknown.
            let Some(module) = image.as_deref().and_then(Module::parse) else { continue };
            for (address, instruction) in
                module.instructions(&wanted, device.instruction_size, &mut dump.budget)?
            {
                wanted.remove(&address);
                known.insert(address, instruction);
            }
        }
        Ok(Self(known))
    }

    pub fn at(&self, address: u64) -> Option<&Instruction> {
        self.0.get(&address)
    }

    pub fn operation(&self, address: u64) -> Operation {
        self.at(address).map_or(Operation::Unknown, |instruction| instruction.operation)
    }
}

struct Module<'a> {
    image: &'a [u8],
    sections: SectionTable<'a, FileHeader64<LE>>,
    section_names: &'a [u8],
    symbols: SymbolTable<'a, FileHeader64<LE>>,
}

/// The symbols that cover an address. A kernel's also covers the functions that are compiled into it.
struct Cover<'a> {
    smallest: &'a Sym64<LE>,
    kernel: Option<&'a Sym64<LE>>,
}

impl<'a> Module<'a> {
    fn parse(image: &'a [u8]) -> Option<Self> {
        let header = FileHeader64::<LE>::parse(image).ok()?;
        let sections = header.sections(LE, image).ok()?;
        let names = sections.section(header.section_strings_index(LE, image).ok()?).ok()?;
        let symbols = sections.symbols(LE, image, elf::SHT_SYMTAB).ok()?;
        Some(Self { image, sections, section_names: names.data(LE, image).ok()?, symbols })
    }

    fn instructions(
        &self,
        wanted: &BTreeSet<u64>,
        instruction_size: u64,
        budget: &mut Budget,
    ) -> Result<Vec<(u64, Instruction)>> {
        let covers = self.covers(wanted, budget)?;
        if covers.is_empty() {
            return Ok(Vec::new());
        }
        budget.steps(self.sections.len())?;
        let (table, names) = (self.section(".debug_line"), self.section(".debug_str"));
        let mut lines = lines::of(&covers.keys().copied().collect(), table, names, budget)?;
        if !lines.values().flatten().any(|step| step.inlined.is_some()) {
            let (entries, abbreviations) =
                (self.section(".debug_info"), self.section(".debug_abbrev"));
            Description { entries, abbreviations, lines: table }.add_callers(&mut lines, budget)?;
        }
        let symbol_names = self.section(".strtab");
        let text_of = |symbol: &Sym64<LE>| {
            symbol_names.get(symbol.st_name(LE) as usize..).unwrap_or_default()
        };
        let mut demangle = |text: &[u8]| {
            let symbol = text.split(|&byte| byte == 0).next().unwrap_or_default();
            let name = names::demangle(symbol);
            budget.keep(4 * (symbol.len() + name.full.len())).map(|()| name)
        };
        let mut instructions = Vec::new();
        for (address, Cover { smallest, kernel }) in covers {
            let (function, own) = (smallest.st_value(LE), demangle(text_of(smallest))?.short);
            let mut frames = Vec::new();
            for step in lines.remove(&address).unwrap_or_default() {
                let inlined = step.inlined.map(&mut demangle).transpose()?;
                frames.push(Frame {
                    is_inlined: inlined.is_some(),
                    function: inlined.map_or_else(|| own.clone(), |name| name.short),
                    position: Position::Line(step.line),
                });
            }
            if frames.is_empty() {
                let position = Position::Offset(address - function);
                frames.push(Frame { function: own, position, is_inlined: false });
            }
            let kernel = kernel.map(|symbol| demangle(text_of(symbol))).transpose()?;
            let operation =
                Operation::of(self.bytes(smallest, address, instruction_size).unwrap_or_default());
            instructions.push((address, Instruction { function, kernel, frames, operation }));
        }
        Ok(instructions)
    }

    fn covers(
        &self,
        wanted: &BTreeSet<u64>,
        budget: &mut Budget,
    ) -> Result<BTreeMap<u64, Cover<'a>>> {
        let mut covers = BTreeMap::new();
        for symbol in self.symbols.iter().filter(|symbol| symbol.st_type() == elf::STT_FUNC) {
            budget.steps(1)?;
            let (start, size) = (symbol.st_value(LE), symbol.st_size(LE));
            // A kernel that has not been loaded yet has the address 0.
            for &address in wanted.range(start..start.saturating_add(size)).filter(|_| start != 0) {
                budget.steps(1)?;
                let cover =
                    covers.entry(address).or_insert(Cover { smallest: symbol, kernel: None });
                if size < cover.smallest.st_size(LE) {
                    cover.smallest = symbol;
                }
                if symbol.st_other().0 & IS_KERNEL != 0 {
                    cover.kernel = Some(symbol);
                }
            }
        }
        Ok(covers)
    }

    /// The machine code at an address of `function`.
    fn bytes(&self, function: &Sym64<LE>, address: u64, size: u64) -> Option<&'a [u8]> {
        let section = self.sections.section(SectionIndex(function.st_shndx(LE).0.into())).ok()?;
        let offset = address.checked_sub(section.sh_addr(LE))?;
        section.data(LE, self.image).ok()?.read_bytes_at(offset, size).ok()
    }

    fn section(&self, name: &str) -> &'a [u8] {
        // `section_by_name` would read each section's name to its end, however far that is.
        let is_it = |section: &&SectionHeader64<LE>| {
            let rest = self.section_names.get(section.sh_name(LE) as usize..).unwrap_or_default();
            rest.strip_prefix(name.as_bytes()).is_some_and(|rest| rest.starts_with(&[0]))
        };
        let section = self.sections.iter().find(is_it);
        section.and_then(|section| section.data(LE, self.image).ok()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_access_has_its_address_unless_it_overwrites_that() {
        let of = |instruction: u128| Operation::of(&instruction.to_le_bytes());
        let access = |register, offset| Operation::GlobalAccess { register, offset };
        // STG.E [R2], R5
        assert_eq!(of(0x0001_e400_0c10_1904_0000_0005_0200_8986), access(2, 0));
        // LDG.E R3, [R4 - 20], and then the same into R4 and into R5
        assert_eq!(of(0x000e_a200_0c1e_1900_ffff_ec04_0403_7981), access(4, -20));
        assert_eq!(of(0x000e_a200_0c1e_1900_0000_0004_0404_7981), Operation::Other);
        assert_eq!(of(0x000e_a200_0c1e_1900_0000_0004_0405_7981), Operation::Other);
        // LDG.E.128 R4, [R6]
        assert_eq!(of(0x000e_a200_0c1e_1d00_0000_0004_0604_7981), Operation::Other);
    }
}
