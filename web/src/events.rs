//! What the engine tells the page while it works.

use std::sync::Mutex;

use cogprint::Progress;
use serde_json::{Value, json};

pub(crate) fn emit(event: &Value) {
    // In one piece, since the worker searches the whole line again after each.
    let line = event.to_string();
    println!("{line}");
}

#[derive(Default)]
struct Stage {
    label: String,
    total: u64,
    done: u64,
}

impl Stage {
    fn percent(&self) -> u64 {
        (100 * self.done / self.total.max(1)).min(100)
    }

    fn emit(&self) {
        emit(&json!({ "progress": { "label": self.label, "percent": self.percent() } }));
    }
}

/// Gives one event for each percent of a stage.
#[derive(Default)]
pub(crate) struct Percentages(Mutex<Stage>);

impl Progress for Percentages {
    fn start(&self, label: &str, total: u64) {
        let Ok(mut stage) = self.0.lock() else { return };
        *stage = Stage { label: label.into(), total, done: 0 };
        stage.emit();
    }

    fn advance(&self, steps: u64) {
        let Ok(mut stage) = self.0.lock() else { return };
        let before = stage.percent();
        stage.done += steps;
        if stage.percent() > before {
            stage.emit();
        }
    }

    fn finish(&self) {
        emit(&json!({ "progress": null }));
    }
}
