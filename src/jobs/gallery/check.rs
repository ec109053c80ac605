//! Looks a gallery over, and mends what is derived.

use serde::Serialize;

use super::Gallery;
use super::store::{Person, Store, Stored};
use crate::{Context, Result};

/// A gallery that was found whole.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// The authors in it.
    pub authors: usize,
    /// The sequences in it.
    pub sequences: usize,
    /// Whether the cache was out of date or wrong, and so was made anew.
    pub cache_rebuilt: bool,
    /// What the user should know.
    pub notices: Vec<String>,
}

impl Gallery {
    /// Checks every page, sequence and summary. Damage to the sequences or the model is an error.
    /// The file is written only to mend the cache, or to finish an interrupted [`Self::forget`].
    pub fn check(&self, context: &Context) -> Result<Check> {
        let mut check = self
            .read(context, |store| store.map(|store| look_over(store, context)).transpose())?
            .unwrap_or_default();
        if check.cache_rebuilt {
            self.change(context, |store| {
                store.set_cache(&store.people(&store.fitted()?.model, context)?)
            })?;
        }
        self.finish_vacuum(context)?;
        if !self.is_private()? {
            check.notices.push(format!(
                "other users of this computer may read the gallery. `chmod 600 {}` stops that.",
                self.name.display()
            ));
        }
        Ok(check)
    }
}

fn look_over(store: Store, context: &Context) -> Stored<Check> {
    store.check_pages()?;
    let fitted = store.fitted()?;
    let people = store.people(&fitted.model, context)?;
    let cached = store.cached_people(&fitted.model)?;
    let is_right = |cached: Vec<Person>| {
        cached.len() == people.len() && {
            let [cached, people] = [&cached, &people].map(|all| {
                let mut by_name: Vec<&Person> = all.iter().collect();
                by_name.sort_by_key(|person| &person.name);
                by_name
            });
            cached.into_iter().zip(people).all(|(a, b)| agree(a, b))
        }
    };
    Ok(Check {
        authors: people.len(),
        sequences: people.iter().map(|person| person.sessions).sum(),
        cache_rebuilt: !cached.is_some_and(is_right),
        notices: fitted.advice(people.len()).into_iter().collect(),
    })
}

/// Another processor may round a summary differently, so they are compared by what they score.
fn agree(cached: &Person, fresh: &Person) -> bool {
    let own = fresh.summary.score(&fresh.summary);
    let scores = [&cached.summary, &fresh.summary].map(|other| cached.summary.score(other));
    (&cached.name, cached.sessions, cached.summary.symbols())
        == (&fresh.name, fresh.sessions, fresh.summary.symbols())
        && scores.iter().all(|score| (score - own).abs() <= 1e-3 * (1.0 + own.abs()))
}
