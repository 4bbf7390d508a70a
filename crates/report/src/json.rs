//! A report for programs: one JSON object on one line. `docs/errors.md` lists the fields.

use serde_json::{Value, json};

use super::Report;
use super::launched::{LaunchSite, Launched};
use super::memory::{Allocation, Memory};
use super::snapshot::{Frame, Kernel, Place, Position};

/// Rises when a field goes or changes its meaning, not when one is added.
const VERSION: u32 = 1;

pub fn render(report: &Report) -> String {
    let launches = report
        .launches
        .iter()
        .map(|launch| json!({ "file": launch.file, "line": launch.line, "count": launch.count }));
    let device = report.device.as_ref().map(|device| {
        json!({ "index": device.index, "name": device.name, "architecture": device.architecture })
    });
    let assertion = report.condition.as_ref().map(|failed| {
        json!({
            "count": failed.count,
            "values": failed.values,
            "function": failed.function,
            "block": failed.position.map(|(block, _)| block),
            "thread": failed.position.map(|(_, thread)| thread),
            "noticed_at": unless_empty(&report.noticed_at),
        })
    });
    let object = json!({
        "version": VERSION,
        "severity": if report.is_warning { "warning" } else { "error" },
        "library": report.status.library.title().to_string_lossy(),
        "status": report.status.code,
        "name": report.status.name().map(|name| name.to_string_lossy()),
        "expression": report.expression,
        "file": report.file,
        "line": report.line,
        "headline": report.headline.trim(),
        "meaning": unless_empty(&report.meaning),
        "found": unless_empty(&report.finding),
        "driver": unless_empty(&report.driver_words),
        "context_lost": report.fault.is_some(),
        "origin": unless_empty(report.origin),
        "launches": launches.collect::<Value>(),
        "next": unless_empty(&report.next_step),
        "assertion": assertion,
        "device": device,
        "kernels": report.kernels.iter().map(kernel).collect::<Value>(),
        "launched": launched(&report.launched),
        "call": stack(&report.call),
        "memory": memory(&report.memory),
        "host": report.process.host,
        "pid": report.process.pid,
        "rank": report.process.rank,
        "backtrace": report.backtrace,
    });
    format!("{object}\n")
}

fn kernel(Kernel { name, shape, places, .. }: &Kernel) -> Value {
    json!({
        "name": name.as_ref().map(|name| &name.full),
        "grid_dim": shape.map(|shape| shape.grid),
        "block_dim": shape.map(|shape| shape.block),
        "places": places.iter().map(place).collect::<Value>(),
    })
}

fn launched(Launched { note, sites }: &Launched) -> Option<Value> {
    let site = |site: &LaunchSite| {
        json!({
            "kernel": site.kernel.as_ref().map(|name| &name.full),
            "graph": site.is_graph,
            "count": site.count,
            "frames": stack(&site.frames),
            "captured": site.captures.iter().map(|frames| stack(frames)).collect::<Value>(),
        })
    };
    let sites = Some(sites).filter(|sites| !sites.is_empty())?;
    Some(json!({ "note": unless_empty(note), "sites": sites.iter().map(site).collect::<Value>() }))
}

fn memory(Memory { note, allocations }: &Memory) -> Option<Value> {
    let allocation = |allocation: &Allocation| {
        json!({
            "address": allocation.address,
            "size": allocation.size,
            "offset": allocation.overrun.map(|overrun| overrun.0),
            "allocated": stack(&allocation.allocated),
            "freed": allocation.freed.as_deref().map(stack),
        })
    };
    let allocations: Value = allocations.iter().map(allocation).collect();
    (!note.is_empty() || allocations != json!([]))
        .then(|| json!({ "note": unless_empty(note), "allocations": allocations }))
}

fn stack(frames: &[Frame]) -> Value {
    frames.iter().map(frame).collect()
}

fn place(Place { frames, warps, first_warp }: &Place) -> Value {
    json!({
        "frames": stack(frames),
        "warps": warps,
        "block": first_warp.map(|threads| threads.block),
        "first_thread": first_warp.map(|threads| threads.first),
        "last_thread": first_warp.map(|threads| threads.last),
    })
}

fn frame(frame: &Frame) -> Value {
    let line = frame.line();
    json!({
        "function": frame.function,
        "inlined": frame.is_inlined,
        "file": line.map(|line| &line.file),
        "line": line.map(|line| line.number),
        "text": line.and_then(|line| line.text.as_ref()),
        "offset": if let Position::Offset(offset) = frame.position { Some(offset) } else { None },
    })
}

fn unless_empty(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}
