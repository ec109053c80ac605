//! The job `train`. The fit itself is the engine's, which galleries use too.

mod document;

use std::path::Path;

use crate::base::notice::option;
use crate::engine::likelihood::{TrainOptions, train};
use crate::job::{Job, Run};
use crate::jobs::inspect::Data;
use crate::options::{Output, Value, options};
use crate::report::Outcome;
use crate::{Error, Result};

options! {
    /// Learn how people differ on your task, and save that as a model for --model
    pub(crate) struct Train {
        /// The model file to write.
        out: Option<Output>,
        options: TrainOptions,
        data: Data,
    }
}

impl Job for Train {
    const NAME: &str = "train";

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        // Only a program can take the model without a file.
        if self.out.as_ref().map_or(!run.returns_values, |out| out.0 == Path::new("-")) {
            let out = option("out").with("task.model");
            return Err(Error::Request(format!("a model needs a file. Name one, as in {out}.")));
        }
        let result = train(&self.data.read(run)?, &self.options, &run.context)?;
        let model = result.model.to_bytes();
        if let Some(Output(path)) = &self.out {
            run.write(path, "model", |out| out.write_all(&model))?;
        }
        run.value = Some(Value::Bytes("the model".into(), model));
        run.note(&result.notices);
        Ok(Box::new(result))
    }
}
