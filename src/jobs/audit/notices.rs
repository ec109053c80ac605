//! What the user should know about an audit.

use super::parsed::Answer;
use super::{Group, Kind, Parsed};
use crate::base::words;

pub(super) fn about(parsed: &Parsed, groups: &[Group]) -> Vec<String> {
    let Parsed { replies, options, answers, kind, .. } = parsed;
    let mut notices = Vec::new();
    let fault = |(reply, answer): (usize, &'_ Answer)| match answer {
        Answer::Unusable(fault) => Some(format!("{}: {fault}", replies.place(reply))),
        _ => None,
    };
    if let Some(first) = answers.iter().enumerate().find_map(fault) {
        let unusable: usize = groups.iter().map(|group| group.unusable).sum();
        let advice = match kind {
            _ if unusable < answers.len() => "--parsed FILE.csv shows how each reply was read.",
            Kind::Coins => {
                "Check --kind and --flips, and name sides other than heads and tails with \
                 --alphabet."
            }
            _ => "Check --kind, --range and --flips.",
        };
        notices.push(format!(
            "{} of {} gave no sequence; the first is {first}. {advice}",
            words::grouped(unusable),
            words::count(answers.len(), "reply")
        ));
    }
    let lacks_range = |reply: usize| matches!(parsed.range_of(reply), Ok(None));
    if *kind == Kind::Integers && (0..answers.len()).any(lacks_range) {
        notices.push(
            "each group's range is taken to run from its least number to its greatest, which hides \
             a source that shuns the ends. Give the range that was asked for, as in --range 1..100."
                .into(),
        );
    }
    let model = replies.find_column("model").filter(|_| options.by.is_empty());
    if model.is_some_and(|at| {
        (0..answers.len()).any(|reply| replies.cell(reply, at) != replies.cell(0, at))
    }) {
        notices.push("several models are tested as one group. Add --by model to part them.".into());
    }
    notices
}
