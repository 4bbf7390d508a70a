//! Gives a link that has CUDA code in it the libraries that it may lack.

use std::ffi::OsString;
use std::path::Path;

use super::Plan;
use super::call::{Argument, Call, Compiler};
use super::symbols::Symbols;
use crate::build::rules::libraries;

pub const SUPPLIED_CUKIT: &str =
    "Gave the linker cukit's library, which stands for those of the old SDKs, and the C++ runtime.";

pub fn rewrite(plan: &mut Plan) {
    if !plan.call.links() {
        return;
    }
    find_lost_libraries(plan);
    let names_cuda = names_cuda_library(&plan.call);
    if names_cuda || plan.call.compiler == Compiler::Nvcc {
        reach_toolkit(plan);
    }
    if plan.is_probe {
        return;
    }
    let names_sdk_library = libraries::replace_missing(plan);
    // A program that lacks a library fails to link, and gets it then. A shared library does not fail.
    let is_shared = plan.call.has("-shared");
    let has_cuda = names_cuda || plan.sources.use_cuda || plan.call.compiler == Compiler::Nvcc;
    if names_sdk_library || is_shared && calls_cukit(plan) {
        supply_cukit(plan);
    } else if has_cuda && (is_shared || !plan.can_retry) {
        // In case of a use that cukit cannot see, as in an object for link-time optimisation.
        append_libraries(plan);
    }
    show_merged_variables(plan);
}

/// Has the linker warn where `-fcommon` lets two files define one variable.
fn show_merged_variables(plan: &mut Plan) {
    // Fortran's common blocks are meant to be merged, and other targets have other linkers.
    let is_unwanted = |argument: &Argument| {
        ["-target", "--target"].contains(&argument.name.as_str())
            || ["gfortran", "fatal-warnings"].iter().any(|word| argument.spelled().contains(word))
    };
    if plan.call.compiler != Compiler::Fortran && !plan.call.arguments.iter().any(is_unwanted) {
        plan.call.append(&["-Xlinker", "--warn-common"]);
    }
}

pub fn supply_cukit(plan: &mut Plan) {
    if !plan.has_explained(SUPPLIED_CUKIT) {
        append_libraries(plan);
        plan.explain(SUPPLIED_CUKIT);
    }
}

/// Adds cukit's static library, and the system's that it and CUDA code need. The linker takes from
/// them only what the program uses.
fn append_libraries(plan: &mut Plan) {
    if plan.call.has("-x") && plan.call.compiler != Compiler::Nvcc {
        plan.call.append(&["-x", "none"]);
    }
    let archive = plan.prefix.lib.join("libcukit.a");
    if plan.call.all("-l").any(|library| library.value == "cukit") {
        // nvcc puts archives first, so a plug-in would get a cukit that its host cannot reach.
        plan.call.append(&["-lcukit"]);
    } else if plan.call.has("-x") && plan.call.compiler == Compiler::Nvcc {
        // After `-x cu`, nvcc would take the archive for a source file.
        plan.call.append(&["-Xlinker".into(), quoted_for(&plan.call, &archive)]);
    } else {
        plan.call.append(&[archive]);
    }
    // The others add it themselves, and naming it would defeat -static-libstdc++.
    if [Compiler::C, Compiler::Fortran].contains(&plan.call.compiler) {
        plan.call.append(&["-lstdc++"]);
    }
    plan.call.append(&["-lm", "-ldl", "-lpthread", "-lrt"]);
}

/// Lets the linker find the toolkit's libraries, and the program find them when it runs.
pub fn reach_toolkit(plan: &mut Plan) {
    let Some(toolkit) = &plan.toolkit else { return };
    // The stub of the driver's library is for linking only, and so stays off the program's path.
    for folder in
        [toolkit.lib.clone(), toolkit.lib.join("stubs"), plan.prefix.lib.join("cukit/toolkit")]
    {
        plan.call.append(&["-L".into(), OsString::from(folder)]);
    }
    plan.call.append(&[
        "-Xlinker".into(),
        "-rpath".into(),
        "-Xlinker".into(),
        quoted_for(&plan.call, &toolkit.run_path()),
    ]);
}

/// nvcc splits the value of -Xlinker at spaces and commas, unless it is in double quotes.
fn quoted_for(call: &Call, path: &Path) -> OsString {
    if call.compiler == Compiler::Nvcc && path.to_string_lossy().contains([' ', ',']) {
        ["\"".as_ref(), path.as_os_str(), "\"".as_ref()].into_iter().collect()
    } else {
        path.into()
    }
}

pub fn names_cuda_library(call: &Call) -> bool {
    let by_path = call
        .inputs()
        .filter_map(|input| input.file_name()?.to_str()?.strip_prefix("lib").map(str::to_owned));
    call.all("-l").map(Argument::text).chain(by_path).any(|name| libraries::is_toolkits(&name))
}

/// Replaces the path of a library of the toolkit or of an SDK, if there is no such file.
fn find_lost_libraries(plan: &mut Plan) {
    let of_toolkit = plan.toolkit.iter().map(|toolkit| toolkit.lib.clone());
    let folders: Vec<_> = of_toolkit.chain([plan.prefix.share.join("sdk/lib")]).collect();
    let mut changes = Vec::new();
    plan.call.replace(|argument| {
        let path = Path::new(&argument.value);
        let name = path.file_name().filter(|_| argument.name.is_empty() && !path.exists())?;
        let found = folders.iter().map(|folder| folder.join(name)).find(|found| found.is_file())?;
        changes.push(format!(
            "Linked {} for {}, which is not there.",
            found.display(),
            path.display()
        ));
        Some(vec![found.into()])
    });
    plan.explain_all(changes);
}

fn calls_cukit(plan: &Plan) -> bool {
    let inputs = plan.call.arguments.iter().filter_map(|argument| plan.call.linked_file(argument));
    let undefined: Vec<String> = inputs.flat_map(|input| Symbols::of(&input).undefined).collect();
    let exports = Symbols::of(&plan.prefix.lib.join("libcukit.a")).global;
    undefined.iter().any(|name| exports.contains(name))
}
