//! The sections of a dump, which form a tree: each belongs to one entry of another's table.
//!
//! Only those that are asked for are read, so the device memory in a dump costs nothing.

use std::io::{Read, Seek, SeekFrom};

use anyhow::{Context, Result, bail, ensure};
use object::elf::{self, FileHeader64, SectionHeader64};
use object::read::elf::FileHeader;
use object::{LittleEndian as LE, pod};

use crate::budget::Budget;

/// The kinds of section that cukit reads, by their `sh_type` less `SHT_LOUSER`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Those of one thread.
    Registers = 5,
    /// A module as it was loaded, with its final addresses.
    Module = 7,
    CallStack = 8,
    Devices = 9,
    Contexts = 10,
    Multiprocessors = 11,
    Grids = 12,
    Blocks = 13,
    Warps = 14,
    Threads = 15,
    Modules = 16,
    /// The bytes of a grid's arguments.
    Arguments = 18,
}

impl Kind {
    /// Each kind, with the size that its entries had in the first version of the format, or 0 if
    /// it is no table.
    const ALL: [(Self, u64); 12] = [
        (Self::Registers, 0),
        (Self::Module, 0),
        (Self::CallStack, 20),
        (Self::Devices, 72),
        (Self::Contexts, 40),
        (Self::Multiprocessors, 8),
        (Self::Grids, 104),
        (Self::Blocks, 24),
        (Self::Warps, 32),
        (Self::Threads, 48),
        (Self::Modules, 8),
        (Self::Arguments, 0),
    ];
}

/// An entry of a table, by the table's section and its own index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Parent(u32, u32);

/// One entry of a table.
pub struct Entry {
    pub id: Parent,
    bytes: Vec<u8>,
}

/// A field that came with a later driver than the dump's reads as 0, which stands for "unknown".
impl Entry {
    pub fn u32(&self, offset: usize) -> u32 {
        u32::from_le_bytes(self.field(offset))
    }

    pub fn u64(&self, offset: usize) -> u64 {
        u64::from_le_bytes(self.field(offset))
    }

    /// The x, y and z that begin at `offset`.
    pub fn xyz(&self, offset: usize) -> [u32; 3] {
        [0, 4, 8].map(|step| self.u32(offset + step))
    }

    fn field<const N: usize>(&self, offset: usize) -> [u8; N] {
        self.bytes.get(offset..).and_then(<[u8]>::first_chunk).copied().unwrap_or([0; N])
    }
}

#[derive(Clone, Copy)]
struct Section {
    key: (Kind, Parent),
    index: u32,
    offset: u64,
    size: u64,
    entry_size: u64,
}

/// An open dump.
pub struct Sections<F> {
    file: F,
    length: u64,
    /// Sorted by key.
    known: Vec<Section>,
    /// The offset and the size of the table that holds the devices' names.
    strings: (u64, u64),
    pub budget: Budget,
}

const HEADER_SIZE: u64 = size_of::<SectionHeader64<LE>>() as u64;
/// A dump has three or four sections for each running thread, and a device has 300,000 of those.
const MOST_SECTIONS: u64 = 1 << 24;
/// A table, or the code of one module.
const LARGEST_SECTION: u64 = 256 << 20;

impl<F: Read + Seek> Sections<F> {
    pub fn open(mut file: F) -> Result<Self> {
        let length = file.seek(SeekFrom::End(0))?;
        let budget = Budget::WHOLE;
        let mut dump = Self { file, length, known: Vec::new(), strings: (0, 0), budget };
        let (start, count, section_names) = dump.find_headers()?;
        for first in (0..count).step_by(4096) {
            let size = u64::from((count - first).min(4096)) * HEADER_SIZE;
            let bytes = dump.bytes(start + u64::from(first) * HEADER_SIZE, size)?;
            for (index, header) in (first..).zip(headers(&bytes)) {
                dump.note(index, header, index == section_names)?;
            }
        }
        dump.known.sort_unstable_by_key(|section| section.key);
        Ok(dump)
    }

    /// Where the sections' headers start, how many there are, and which section has their names.
    fn find_headers(&mut self) -> Result<(u64, u32, u32)> {
        ensure!(self.length > 0, "it is empty");
        let size = size_of::<FileHeader64<LE>>() as u64;
        let bytes = self.bytes(0, size.min(self.length))?;
        ensure!(bytes.starts_with(&elf::ELFMAG), "it is not a GPU core dump, which is an ELF file");
        self.ensure_holds(0, size)?;
        let header = FileHeader64::<LE>::parse(&*bytes).ok();
        let header = header.context("it is an ELF file, but not a GPU core dump")?;
        match (header.e_machine(LE), header.e_type(LE)) {
            (elf::EM_CUDA, elf::ET_CORE) => {}
            (elf::EM_CUDA, _) => bail!("it is a cubin, not a GPU core dump"),
            (_, elf::ET_CORE) => bail!("it is a core dump of a CPU process, not of a GPU"),
            _ => bail!("it is a program or a library, not a GPU core dump"),
        }
        let start = header.e_shoff(LE);
        ensure!(start != 0, "it is cut short: the driver did not finish writing it");
        // Numbers that do not fit the file's header are in that of section 0.
        let zero = headers(&self.bytes(start, HEADER_SIZE)?)[0];
        let count = match header.e_shnum.get(LE) {
            0 => zero.sh_size.get(LE),
            count => count.into(),
        };
        ensure!(count <= MOST_SECTIONS, "it is too large: it has over {MOST_SECTIONS} sections");
        self.ensure_holds(start, count * HEADER_SIZE)?;
        let section_names = match header.e_shstrndx.get(LE) {
            elf::SHN_XINDEX => zero.sh_link.get(LE),
            index => index.0.into(),
        };
        Ok((start, count.try_into()?, section_names))
    }

    fn note(&mut self, index: u32, header: &SectionHeader64<LE>, has_names: bool) -> Result<()> {
        let (offset, size) = (header.sh_offset.get(LE), header.sh_size.get(LE));
        let number = header.sh_type.get(LE);
        if number == elf::SHT_STRTAB && !has_names {
            self.ensure_holds(offset, size)?;
            self.strings = (offset, size);
        }
        let number = number.0.wrapping_sub(elf::SHT_LOUSER);
        let Some(&(kind, least)) = Kind::ALL.iter().find(|(kind, _)| *kind as u32 == number) else {
            return Ok(());
        };
        self.ensure_holds(offset, size)?;
        let entry_size = header.sh_entsize.get(LE);
        ensure!(
            least == 0 || size == 0 || (entry_size >= least && size % entry_size == 0),
            "it is damaged: section {index} is no whole table"
        );
        self.budget.keep(size_of::<Section>())?;
        let key = (kind, Parent(header.sh_link.get(LE), header.sh_info.get(LE)));
        self.known.push(Section { key, index, offset, size, entry_size });
        Ok(())
    }

    /// The entries of the table of this kind that belongs to `parent`. A missing table has none.
    pub fn table(&mut self, kind: Kind, parent: Parent) -> Result<Vec<Entry>> {
        let Some(table) = self.find(kind, parent)? else { return Ok(Vec::new()) };
        ensure!(table.size <= LARGEST_SECTION, "it is too large: a table has over 256 MiB");
        // About as much as the caller makes of each entry.
        self.budget.keep(usize::try_from(table.size / table.entry_size)? * 64)?;
        let bytes = self.bytes(table.offset, table.size)?;
        let entries = (0..).zip(bytes.chunks(table.entry_size.try_into()?));
        let entry = |(index, bytes): (u32, &[u8])| Entry {
            id: Parent(table.index, index),
            bytes: bytes.to_vec(),
        };
        Ok(entries.map(entry).collect())
    }

    /// The code of `module`, unless the dump lacks it or it is too large.
    pub fn code(&mut self, module: Parent) -> Result<Option<Vec<u8>>> {
        let image = self.find(Kind::Module, module)?.filter(|image| image.size <= LARGEST_SECTION);
        image.map(|image| self.bytes(image.offset, image.size)).transpose()
    }

    /// The arguments of `grid`. There are none if the dump lacks them, or has more than a kernel can take.
    pub fn arguments(&mut self, grid: Parent) -> Result<Vec<u8>> {
        const MOST: u64 = 32 << 10;
        let Some(bytes) = self.find(Kind::Arguments, grid)?.filter(|bytes| bytes.size <= MOST)
        else {
            return Ok(Vec::new());
        };
        self.budget.keep(bytes.size.try_into()?)?;
        self.bytes(bytes.offset, bytes.size)
    }

    /// The 64 bits in a register of `thread` and in the next one.
    pub fn register_pair(&mut self, thread: Parent, register: u8) -> Result<Option<u64>> {
        let offset = 4 * u64::from(register);
        let all = self.find(Kind::Registers, thread)?.filter(|all| offset + 8 <= all.size);
        let bytes = all.map(|all| self.bytes(all.offset + offset, 8)).transpose()?;
        Ok(bytes.and_then(|bytes| bytes.try_into().ok()).map(u64::from_le_bytes))
    }

    /// The short text that starts at `offset` in the table of strings.
    pub fn string(&mut self, offset: u64) -> Result<Vec<u8>> {
        let (start, size) = self.strings;
        let offset = offset.min(size);
        let bytes = self.bytes(start + offset, (size - offset).min(256))?;
        Ok(bytes.into_iter().take_while(|&byte| byte != 0).collect())
    }

    fn find(&mut self, kind: Kind, parent: Parent) -> Result<Option<Section>> {
        self.budget.steps(1)?;
        let found = self.known.binary_search_by_key(&(kind, parent), |section| section.key);
        Ok(found.ok().map(|position| self.known[position]).filter(|section| section.size > 0))
    }

    fn bytes(&mut self, offset: u64, size: u64) -> Result<Vec<u8>> {
        /// A system call takes as long as reading so many bytes.
        const CALL: u64 = 1024;
        self.ensure_holds(offset, size)?;
        self.budget.read(size + CALL)?;
        let mut bytes = vec![0; size.try_into()?];
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    fn ensure_holds(&self, offset: u64, size: u64) -> Result<()> {
        let (length, end) = (self.length, offset.saturating_add(size));
        ensure!(end <= length, "it is cut short: it has {length} bytes, and needs at least {end}");
        Ok(())
    }
}

fn headers(bytes: &[u8]) -> &[SectionHeader64<LE>] {
    pod::slice_from_all_bytes(bytes).unwrap_or_default()
}
