//! The symbols of an object file, or of all those in an archive.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use memchr::memmem;
use object::read::archive::ArchiveFile;
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSymbol};

#[derive(Default)]
pub struct Symbols {
    pub undefined: HashSet<String>,
    pub global: HashSet<String>,
    /// The host functions of kernels that other files cannot see.
    pub local_kernels: HashSet<String>,
}

impl Symbols {
    pub fn of(file: &Path) -> Self {
        let bytes = fs::read(file).unwrap_or_default();
        let mut symbols = Self::default();
        match ArchiveFile::parse(&*bytes) {
            Ok(archive) => (archive.members().flatten())
                .for_each(|member| symbols.add(member.data(&*bytes).unwrap_or_default())),
            Err(_) => symbols.add(&bytes),
        }
        symbols
    }

    fn add(&mut self, object: &[u8]) {
        const STUB: &str = "__device_stub_";
        let Ok(file) = ElfFile64::<Endianness>::parse(object) else { return };
        let stubs: Vec<&[u8]> =
            memmem::find_iter(object, STUB).map(|start| &object[start + STUB.len()..]).collect();
        for (symbol, name) in
            file.symbols().filter_map(|symbol| Some((symbol, symbol.name().ok()?)))
        {
            if symbol.is_undefined() {
                self.undefined.insert(name.to_owned());
            } else if symbol.is_global() {
                self.global.insert(name.to_owned());
            } else if name.starts_with("_Z")
                && stubs.iter().any(|stub| stub.starts_with(name.as_bytes()))
            {
                self.local_kernels.insert(name.to_owned());
            }
        }
    }
}
