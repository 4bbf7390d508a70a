//! Pasted copies of NVIDIA's helper headers that no longer compile.
//!
//! Projects edit their copies, and cukit cannot tell an edit from the original. So the compiler reads
//! the project's own text, less the lines that only name a status which is gone. A whole copy is
//! replaced only if the user asks.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::build::compiler::Plan;
use crate::build::compiler::diagnostics::Diagnostics;
use crate::toolkit::name_of;

/// Tells whether the call is worth running again.
pub fn repair(plan: &mut Plan, diagnostics: &Diagnostics) -> bool {
    let before = plan.swaps.clone();
    for (copy, line) in errors_in_copies(plan, diagnostics) {
        let mut text =
            plan.swaps.get(&copy).cloned().or_else(|| fs::read(&copy).ok()).unwrap_or_default();
        if let Some(case) = case_of_status(&text, line) {
            // Line numbers stay as they are.
            text[case]
                .iter_mut()
                .filter(|byte| !byte.is_ascii_whitespace())
                .for_each(|byte| *byte = b' ');
            plan.explain(format!(
                "Skipped the names of removed statuses in the project's {}.",
                name_of(&copy)
            ));
            plan.swaps.insert(copy, text);
        }
    }
    if plan.swaps == before && plan.settings.replaces_headers {
        // cukit's headers include each other, and so may clash with further copies.
        let clashing = diagnostics
            .source_errors()
            .filter(|error| error.file.starts_with(plan.prefix.compat()));
        let names: BTreeSet<&str> = clashing.map(|error| name_of(error.file)).collect();
        let mut failing: Vec<PathBuf> = plan
            .sources
            .pasted
            .iter()
            .filter(|copy| names.contains(name_of(copy)))
            .cloned()
            .collect();
        failing.extend(errors_in_copies(plan, diagnostics).into_iter().map(|(copy, _)| copy));
        for copy in failing {
            replace(plan, &copy);
        }
    }
    plan.swaps != before
}

pub fn replace_all(plan: &mut Plan) {
    for copy in &plan.sources.clone().pasted {
        replace(plan, copy);
    }
}

fn replace(plan: &mut Plan, copy: &Path) {
    let name = name_of(copy);
    let own = plan.prefix.compat().join(name);
    plan.swaps.insert(
        copy.to_owned(),
        [b"#include \"", own.as_os_str().as_encoded_bytes(), b"\"\n"].concat(),
    );
    plan.changes.retain(|change| !change.ends_with(&format!("project's {name}.")));
    plan.explain(format!(
        "Read cukit's {name} in place of the project's copy, as --replace-headers asks."
    ));
}

pub fn advice(plan: &Plan, diagnostics: &Diagnostics) -> Option<String> {
    let (copy, _) = errors_in_copies(plan, diagnostics)
        .into_iter()
        .next()
        .filter(|_| !plan.settings.replaces_headers)?;
    Some(format!(
        "{} is a copy of NVIDIA's header, and does not compile. cukit has its own, but cannot tell whether the project \
         has edited the copy. Fix the error, or if the copy has no edit that matters, build with --replace-headers.",
        copy.display()
    ))
}

fn errors_in_copies(plan: &Plan, diagnostics: &Diagnostics) -> BTreeSet<(PathBuf, usize)> {
    let places = diagnostics
        .source_errors()
        .filter_map(|error| Some((error.file.canonicalize().ok()?, error.line)));
    places.filter(|(file, _)| plan.sources.pasted.contains(file)).collect()
}

/// The text `case NAME: return "...";`, if that begins this line. No call returns a status that is
/// gone, so nothing is lost with it.
fn case_of_status(text: &[u8], line: usize) -> Option<Range<usize>> {
    let start: usize = text
        .split_inclusive(|&byte| byte == b'\n')
        .take(line.checked_sub(1)?)
        .map(<[u8]>::len)
        .sum();
    let skip = |rest: &'_ [u8], token: &str| -> Option<usize> {
        rest.trim_ascii_start().strip_prefix(token.as_bytes()).map(|after| text.len() - after.len())
    };
    let name = text[skip(&text[start..], "case ")?..].trim_ascii_start();
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let after_label = skip(&name[name.iter().take_while(is_in_name).count()..], ":")?;
    let words = skip(&text[skip(&text[after_label..], "return")?..], "\"")?;
    let end = skip(&text[words + memchr::memchr(b'"', &text[words..])? + 1..], ";")?;
    // An earlier label may share the return.
    let is_shared = text[..start].trim_ascii_end().ends_with(b":");
    Some(start..if is_shared { after_label } else { end })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_case_that_returns_a_name_is_skipped() {
        let text = "switch (e) {\r\n  case GONE:\r\n    return \"GONE\";\ncase A:\ncase B: return \"AB\";\ncase C: retry();\ncase D: return \"D\"\n}";
        let skipped = |line| case_of_status(text.as_bytes(), line).map(|range| text[range].trim());
        assert_eq!(skipped(2), Some("case GONE:\r\n    return \"GONE\";"));
        assert_eq!(skipped(5), Some("case B:"));
        assert_eq!([0, 1, 3, 4, 6, 7, 99].map(skipped), [None; 7]);
    }
}
