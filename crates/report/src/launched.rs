//! Where the host launched the kernels of a report, as the shim of `cukit run` recorded it.

use cukit_text::count::counted;

use super::kernel_lines;
use super::snapshot::{Frame, Name};

/// How many sites, and how many frames of each, people are shown. The JSON has them all.
const SHOWN: usize = 8;
const FRAMES_SHOWN: usize = 6;

#[derive(Default)]
pub struct Launched {
    /// What the sites are. It is empty if there is one, and that is the launch of the report's kernel.
    pub note: &'static str,
    /// The latest comes first.
    pub sites: Vec<LaunchSite>,
}

/// The launches of one kernel, or of graphs, from one call stack.
#[derive(Default, PartialEq)]
pub struct LaunchSite {
    /// Missing for a graph, and if the driver did not tell.
    pub kernel: Option<Name>,
    pub is_graph: bool,
    /// Whether a library such as cuBLAS or PyTorch made the launch, on behalf of these frames.
    pub is_librarys: bool,
    pub count: usize,
    /// The user's own frames, innermost first.
    pub frames: Vec<Frame>,
    /// For a graph: the stacks at which the report's kernel was captured into any graph.
    pub captures: Vec<Vec<Frame>>,
}

impl Launched {
    pub(super) fn is_librarys(&self) -> bool {
        let mut kernels =
            self.sites.iter().filter(|site| !site.is_graph || site.is_librarys).peekable();
        kernels.peek().is_some() && kernels.all(|site| site.is_librarys)
    }

    pub(super) fn lines(&self) -> Vec<String> {
        if let ("", [site]) = (self.note, &*self.sites) {
            return site.lines();
        }
        let mut lines = Vec::from_iter(Some(self.note.to_owned()).filter(|note| !note.is_empty()));
        for site in self.sites.iter().take(SHOWN) {
            let unnamed = if site.is_graph { "a graph" } else { "a kernel" };
            let name = site.kernel.as_ref().map_or(unnamed, |name| &name.short);
            let times =
                if site.count > 1 { format!(", {} times", site.count) } else { String::new() };
            lines.push(format!("- {name}{times}"));
            lines.extend(site.lines().iter().map(|line| format!("  {line}")));
        }
        if let Some(rest @ [_, ..]) = self.sites.get(SHOWN..) {
            lines.push(format!("and {}", counted(rest.len(), "earlier place")));
        }
        lines
    }
}

impl LaunchSite {
    fn lines(&self) -> Vec<String> {
        let mut lines = stack(if self.is_graph { "with a graph, in" } else { "in" }, &self.frames);
        for (index, capture) in self.captures.iter().enumerate().take(SHOWN) {
            lines.extend(stack(if index == 0 { "captured in" } else { "or captured in" }, capture));
        }
        lines
    }
}

pub(super) fn stack(relation: &str, frames: &[Frame]) -> Vec<String> {
    if frames.is_empty() {
        return vec![format!("{relation} a place that was not recorded")];
    }
    kernel_lines::stack(relation, frames.get(..FRAMES_SHOWN).unwrap_or(frames))
}
