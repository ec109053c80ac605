//! Whether replies hold coins, whole numbers or decimals, when the user has not said.

use crate::audit::{AuditOptions, Kind};
use crate::replies::parse::{self, Wanted};
use crate::replies::{Content, Replies};

pub(super) fn kind(replies: &Replies, options: &AuditOptions, notices: &mut Vec<String>) -> Kind {
    const LOOKS: usize = 200;
    let are_numbers =
        options.range.is_some() || options.range_columns.is_some() || options.bins.is_some();
    if !are_numbers
        && (options.p != 0.5 || options.alphabet.as_ref().is_some_and(|all| all.size() == 2))
    {
        return Kind::Coins;
    }
    let sample = replies.replies.iter().step_by(replies.len().div_ceil(LOOKS));
    let votes: Vec<Kind> = sample.filter_map(|reply| vote(&reply.content)).collect();
    let count = |kind: Kind| votes.iter().filter(|&&vote| vote == kind).count();
    let (kind, name) = match (count(Kind::Coins), count(Kind::Integers), count(Kind::Uniform)) {
        (coins, whole, decimal) if !are_numbers && coins >= whole + decimal => {
            (Kind::Coins, "coin flips")
        }
        (_, whole, decimal) if whole >= decimal => (Kind::Integers, "whole numbers"),
        _ => (Kind::Uniform, "decimals"),
    };
    notices
        .push(format!("the replies are taken for {name}. If they are not, say what with --kind."));
    kind
}

fn vote(content: &Content) -> Option<Kind> {
    let of_numbers = |numbers: &[f64]| match numbers {
        _ if numbers.iter().any(|number| number.fract() != 0.0) => Kind::Uniform,
        _ if numbers.iter().all(|&number| number == 0.0 || number == 1.0) => Kind::Coins,
        _ => Kind::Integers,
    };
    match content {
        Content::Symbols(alphabet, _) if alphabet.size() == 2 => Some(Kind::Coins),
        Content::Symbols(..) => Some(Kind::Integers),
        Content::Numbers(numbers) => Some(of_numbers(numbers)),
        Content::Text(text) if parse::flips(text, None, None).is_ok() => Some(Kind::Coins),
        Content::Text(text) => {
            // Without a blank after it, a comma between digits more often separates.
            let whole = parse::numbers(text, Wanted { whole: true, length: None, range: None });
            match whole {
                Err(crate::replies::Unusable::NotWhole(_)) => Some(Kind::Uniform),
                _ if text.trim_start().starts_with("0,")
                    && text.matches("0,").count() == text.matches(',').count() =>
                {
                    Some(Kind::Uniform)
                }
                numbers => numbers.ok().map(|numbers| of_numbers(&numbers)),
            }
        }
    }
}
