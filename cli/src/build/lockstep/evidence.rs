//! What a kernel's PTX shows about the scheduling that it needs.
//!
//! A kernel needs lockstep if one lane may load what another has stored, with no barrier between.
//! It needs independent scheduling if it waits in a loop for another thread.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::addresses::{Addresses, Overlap, Space};
use super::graph::{Graph, Instruction, Operand, Place, VariableId, variables_of};
use super::ptx::{Function, Module};

/// The register by which `legacy/warp.h` marks a warp intrinsic without `_sync`.
const MARKED_REGISTER: &str = "cukit_active_lanes";

/// How sure it is that data passes between lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exchange {
    None,
    /// Through plain shared memory. Much correct code looks the same.
    Possible,
    /// Through volatile or fenced memory, or a warp intrinsic without `_sync`.
    Evident,
}

/// A kernel, or a device function that other files may call.
pub struct Kernel<'a> {
    pub name: &'a str,
    /// It and its callees, each of which may have machine code of its own.
    pub functions: BTreeSet<&'a str>,
    pub exchange: Exchange,
    /// Whether it may wait in a loop for another thread.
    pub waits: bool,
}

/// Whether a file may have an evident exchange. Most have none, and need not be parsed.
pub fn may_be_evident(ptx: &[u8]) -> bool {
    let has = |text: &str| memchr::memmem::find(ptx, text.as_bytes()).is_some();
    let has_unsynced = |operation: &str| {
        memchr::memmem::find_iter(ptx, operation)
            .any(|start| !ptx[start + operation.len()..].starts_with(b"sync"))
    };
    [".volatile", ".cta", MARKED_REGISTER].into_iter().any(has)
        || ["shfl.", "vote."].into_iter().any(has_unsynced)
}

/// The kernels that have an exchange or a wait.
pub fn kernels<'a>(module: &Module<'a>) -> Vec<Kernel<'a>> {
    let mut callers: HashMap<&str, Vec<&str>> = HashMap::new();
    for function in &module.functions {
        function
            .callees()
            .for_each(|callee| callers.entry(callee).or_default().push(function.name));
    }
    let communicates = |function: &&Function| {
        let signs = [
            ".volatile",
            ".shared",
            ".relaxed",
            ".acquire",
            "atom.",
            "bar",
            "fence",
            "shfl.",
            "vote.",
        ];
        signs.iter().any(|sign| function.body.contains(sign))
    };
    let mut waiting: Vec<&str> =
        module.functions.iter().filter(communicates).map(|each| each.name).collect();
    let mut relevant: HashSet<&str> = waiting.iter().copied().collect();
    while let Some(name) = waiting.pop() {
        waiting.extend(
            callers.get(name).into_iter().flatten().filter(|caller| relevant.insert(caller)),
        );
    }

    let is_root =
        |function: &&Function| function.is_visible || !callers.contains_key(function.name);
    let roots = module.functions.iter().filter(is_root).filter(|root| relevant.contains(root.name));
    let judged = roots.map(|root| {
        let graph = Graph::of(module, root, &relevant);
        let analysis = Analysis { graph: &graph, addresses: Addresses::of(&graph) };
        let waits = analysis.waits();
        let exchange = analysis.exchange(&waits);
        Kernel { name: root.name, functions: graph.functions, exchange, waits: !waits.is_empty() }
    });
    judged.filter(|kernel| kernel.waits || kernel.exchange > Exchange::None).collect()
}

struct Analysis<'a> {
    graph: &'a Graph<'a>,
    addresses: Addresses<'a>,
}

impl Analysis<'_> {
    fn places(&self) -> impl Iterator<Item = Place> {
        0..self.graph.instructions.len()
    }

    fn at(&self, place: Place) -> &Instruction<'_> {
        &self.graph.instructions[place]
    }

    /// The reads by which it waits, with the copies of them that the compiler has put before their loops.
    fn waits(&self) -> HashSet<Place> {
        let in_loops: Vec<Place> = self.places().filter(|&place| self.is_wait(place)).collect();
        let is_copy = |place: Place, wait: Place| {
            self.at(place).opcode == self.at(wait).opcode
                && matches!(
                    self.addresses.overlap(place, wait),
                    Overlap::SharedCell | Overlap::OwnCell
                )
        };
        self.places().filter(|&place| in_loops.iter().any(|&wait| is_copy(place, wait))).collect()
    }

    fn exchange(&self, waits: &HashSet<Place>) -> Exchange {
        let is_unsynced = |instruction: &Instruction| {
            matches!(instruction.operation(), "shfl" | "vote") && !instruction.has("sync")
        };
        if self.graph.instructions.iter().any(is_unsynced)
            || self.graph.variables.iter().any(|variable| variable.name == MARKED_REGISTER)
        {
            return Exchange::Evident;
        }
        let is_ordering = |each: &Instruction| each.has("volatile") || is_block_fence(each);
        let ceiling = if self.graph.instructions.iter().any(is_ordering) {
            Exchange::Evident
        } else {
            Exchange::Possible
        };
        let mut found = Exchange::None;
        for store in self.places().filter(|&place| self.at(place).operation() == "st") {
            found = found.max(self.exchange_after(store, waits));
            if found == ceiling {
                break;
            }
        }
        found
    }

    fn exchange_after(&self, store: Place, waits: &HashSet<Place>) -> Exchange {
        let space = self.addresses.space(store);
        if space != Space::Shared && !(space == Space::Global && self.at(store).has("volatile")) {
            return Exchange::None;
        }
        let synchronises = |place| is_barrier(self.at(place)) || waits.contains(&place);
        let reached = self.graph.reachable(store, synchronises);
        // A fence and then an atomic publish data in the proper way.
        let fences = reached.iter().filter(|&&place| is_block_fence(self.at(place)));
        let after_fence: HashSet<Place> = fences
            .flat_map(|&fence| {
                self.graph.reachable(fence, |place| {
                    synchronises(place) || self.at(place).operation() == "atom"
                })
            })
            .collect();
        let loads = reached.iter().copied().filter(|&place| self.at(place).operation() == "ld");
        let exchanges = loads.filter(|&load| self.addresses.space(load) == space).map(|load| {
            let is_volatile = self.at(load).has("volatile");
            let is_deliberate =
                is_volatile || self.at(store).has("volatile") || after_fence.contains(&load);
            match (space, self.addresses.overlap(store, load)) {
                (_, Overlap::Apart | Overlap::OwnCell) => Exchange::None,
                (_, Overlap::SharedCell) if self.rereads_constant(store, load) => Exchange::None,
                (Space::Shared, _) if is_deliberate => Exchange::Evident,
                (Space::Shared, _) => Exchange::Possible,
                // Most volatile global memory is for other blocks, so only these two idioms count.
                (_, Overlap::Neighbour) if is_volatile => Exchange::Evident,
                (_, Overlap::SharedCell) if is_volatile && self.reads_back(store, load) => {
                    Exchange::Evident
                }
                _ => Exchange::None,
            }
        });
        exchanges.max().unwrap_or(Exchange::None)
    }

    /// Whether each lane that loads has just stored one constant, as in `a = b = 0` for a volatile `b`.
    fn rereads_constant(&self, store: Place, load: Place) -> bool {
        self.stores_constant(store) && self.graph.always_precedes(store, load)
    }

    fn stores_constant(&self, store: Place) -> bool {
        let is_constant = |operand: &Operand| self.addresses.constant(*operand).is_some();
        // A register that holds 0 may go on to be a loop's counter.
        let is_constant_here = |variable: VariableId| {
            let latest =
                self.graph.variables[variable].definitions.iter().rfind(|&&place| place < store);
            latest.is_some_and(|&place| {
                let definition = self.at(place);
                definition.opcode.starts_with("mov")
                    && definition.operands.iter().all(is_constant)
                    && self.graph.always_precedes(place, store)
            })
        };
        variables_of(self.at(store).operands.iter().filter(|value| !is_constant(value)))
            .all(is_constant_here)
    }

    /// Whether the loaded value is compared with the stored one, to see which lane's store has won.
    fn reads_back(&self, store: Place, load: Place) -> bool {
        let stored = self.with_originals(variables_of(&self.at(store).operands));
        let loaded = &self.at(load).results;
        self.graph.instructions.iter().filter(|each| each.operation() == "setp").any(|comparison| {
            let compared = self.with_originals(comparison.inputs());
            !compared.is_disjoint(&stored) && loaded.iter().any(|value| compared.contains(value))
        })
    }

    /// Whether this is a read that a loop can repeat unchanged until another thread acts.
    fn is_wait(&self, read: Place) -> bool {
        let instruction = self.at(read);
        let is_atomic = instruction.operation() == "atom";
        let is_fresh =
            ["volatile", "relaxed", "acquire", "cv"].iter().any(|kind| instruction.has(kind));
        if !(is_atomic || instruction.operation() == "ld" && is_fresh)
            || self.is_lock_free(instruction)
        {
            return false;
        }
        // A loop that moves to another address or another operand makes progress by itself.
        let changes = match instruction.address {
            Some((base, _)) if instruction.has("cas") => self.redefinitions(variables_of(&[base])),
            _ => self.redefinitions(instruction.inputs()),
        };
        let writes_data = |place: Place| {
            self.at(place).operation() == "st"
                && !self.stores_constant(place)
                && self.addresses.space(place) == self.addresses.space(read)
                && match self.addresses.overlap(place, read) {
                    Overlap::Apart => false,
                    Overlap::Unknown => self.addresses.space(read) == Space::Shared,
                    _ => true,
                }
        };
        let is_progress = |place| {
            changes.contains(&place)
                || is_barrier(self.at(place))
                || !is_atomic && writes_data(place)
        };
        let reached = self.graph.reachable(read, is_progress);
        if !reached.contains(&read) {
            return false;
        }
        let depends = self.dependents(&instruction.results, &reached);
        reached.iter().any(|&place| {
            let branch = self.at(place);
            branch.successors.len() > 1
                && branch.guard.is_some_and(|guard| depends.contains(&guard))
                && self.graph.reachable(place, is_progress).contains(&read)
        })
    }

    /// Whether an atomic gets somewhere each time: a counter, or a CAS that retries with what it read.
    fn is_lock_free(&self, atomic: &Instruction) -> bool {
        let Some(&first) = atomic.operands.first() else { return false };
        if atomic.has("cas") {
            let expected = self.with_originals(variables_of(&[first]));
            return atomic.results.iter().any(|result| expected.contains(result));
        }
        let is_counter = atomic.has("add") || atomic.has("inc");
        is_counter && self.addresses.constant(first).is_none_or(|step| step > 0)
    }

    /// These variables, and those of which they may be copies.
    fn with_originals(&self, variables: impl Iterator<Item = VariableId>) -> HashSet<VariableId> {
        let mut waiting: Vec<VariableId> = variables.collect();
        let mut found: HashSet<VariableId> = waiting.iter().copied().collect();
        while let Some(variable) = waiting.pop() {
            for &place in &self.graph.variables[variable].definitions {
                if let ("mov", [Operand::Variable(original)]) =
                    (self.at(place).operation(), &self.at(place).operands[..])
                {
                    waiting.extend(found.insert(*original).then_some(*original));
                }
            }
        }
        found
    }

    /// The instructions that can give these variables other values than they had.
    fn redefinitions(&self, variables: impl Iterator<Item = VariableId>) -> HashSet<Place> {
        let mut waiting: Vec<VariableId> = variables.collect();
        let (mut seen, mut places) = (HashSet::new(), HashSet::new());
        while let Some(variable) = waiting.pop() {
            match self.graph.variables[variable].definitions[..] {
                // A load from the same address counts as the same value: locks are reached through pointers.
                [only] if self.at(only).operation() != "atom" => {
                    waiting.extend(self.at(only).inputs().filter(|&input| seen.insert(input)));
                }
                ref several => places.extend(several),
            }
        }
        places
    }

    /// These variables, and those that are computed from them at `places`.
    fn dependents(&self, variables: &[VariableId], places: &HashSet<Place>) -> HashSet<VariableId> {
        let mut ordered: Vec<Place> = places.iter().copied().collect();
        ordered.sort_unstable();
        let mut found: HashSet<VariableId> = variables.iter().copied().collect();
        // A build with -G passes values through the stack.
        let mut is_on_stack = false;
        loop {
            let before = (found.len(), is_on_stack);
            for &place in &ordered {
                let instruction = self.at(place);
                let uses_stack =
                    instruction.address.is_some() && self.addresses.space(place) == Space::Private;
                if instruction.inputs().any(|input| found.contains(&input))
                    || uses_stack && is_on_stack
                {
                    found.extend(&instruction.results);
                    is_on_stack |= uses_stack && instruction.operation() == "st";
                }
            }
            if (found.len(), is_on_stack) == before {
                return found;
            }
        }
    }
}

/// Whether the lanes meet here: at a barrier, or at a warp instruction with a mask.
fn is_barrier(instruction: &Instruction) -> bool {
    matches!(instruction.operation(), "bar" | "barrier" | "mbarrier") || instruction.has("sync")
}

/// `__threadfence_block`, which old code used in place of `volatile`.
fn is_block_fence(instruction: &Instruction) -> bool {
    matches!(instruction.operation(), "membar" | "fence")
        && instruction.has("cta")
        && !instruction.has("proxy")
}
