//! The sentences that open the result: the contrasts that were asked for, or else chance.

use super::{summary, windows};
use crate::base::words;
use crate::jobs::indices::{ByIndex, CATALOGUE, Difference, Indices};

/// The four contrasts of two groups at two sessions.
const MAX_CONTRASTS: usize = 4;
/// With so few indices, one contrast states each of them.
const MAX_STATED: usize = 3;
const ALPHA: f64 = 0.05;

pub(super) fn finding(result: &Indices) -> String {
    let sequences = words::sequences(result.overall.sequences, result.simulated);
    let data = format!("{sequences} by {}", words::count(result.overall.authors, "author"));

    let mut between = Vec::from_iter(result.summary.iter().flat_map(|all| &all.differences));
    // The sequences without a value are seldom what was asked about.
    let groups = result.summary.as_ref().map_or(&[][..], |all| &all.groups);
    let is_blank = |&at: &usize| groups[at].values.iter().any(String::is_empty);
    between.sort_by_key(|one| one.groups.iter().any(is_blank));
    let between = between
        .into_iter()
        .map(|one| (one.contrast.clone(), summary::test_and_sample(one), &one.indices));
    let over_time = result.windows.iter().flat_map(|windows| &windows.groups).filter_map(|one| {
        let test = format!("paired t test of {}", words::count(one.authors, "author"));
        Some((windows::contrast(one), test, one.change.as_ref()?))
    });
    let contrasts = Vec::from_iter(between.chain(over_time));
    if contrasts.is_empty() {
        let is_asked = result.summary.is_some() || result.windows.is_some();
        let untested = if is_asked { "No difference could be tested. " } else { "" };
        return format!("{untested}{}", against_chance(result, &data));
    }
    let stated = if contrasts.len() == 1 { MAX_STATED } else { 1 };
    let sentences = contrasts.iter().take(MAX_CONTRASTS).map(|(name, test, differences)| {
        format!("For {name} ({test}), {}. ", verdict(differences, stated))
    });
    let more = match contrasts.len().saturating_sub(MAX_CONTRASTS) {
        0 => String::new(),
        more => format!(" The tables have {}.", words::count(more, "more comparison")),
    };
    let level = match result.shown().len() {
        1 => String::new(),
        _ => format!("Significant means p < {ALPHA} after Holm's correction. "),
    };
    format!("{}{level}The data are {data}.{more}", String::from_iter(sentences))
}

/// It gives every estimate if there are at most `stated`, and else the clearest, if that is clear.
fn verdict(differences: &ByIndex<Difference>, stated: usize) -> String {
    let all = differences.selection.iter().zip(&differences.items);
    let tested = all.filter_map(|(at, one)| Some((one.test.p?, one.p_holm?, estimate(at, one)?)));
    let mut tested = Vec::from_iter(tested);
    tested.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (count, clear) = (tested.len(), tested.iter().filter(|one| one.1 < ALPHA).count());
    let corrected = if count == 1 { "" } else { "corrected " };
    let mut estimates = tested
        .iter()
        .map(|(_, holm, text)| format!("{text}, {corrected}{})", words::p_phrase(*holm)));
    let share = match clear {
        0 => format!("none of {count} indices differs significantly"),
        1 => format!("1 of {count} indices differs significantly"),
        _ => format!("{clear} of {count} indices differ significantly"),
    };
    match count {
        0 => "no index could be tested".into(),
        1 => format!("the difference is {}", String::from_iter(estimates)),
        _ if count <= stated => {
            format!("{share}. The differences are {}", words::list(estimates, stated))
        }
        _ if clear == 0 => share,
        _ => {
            format!("{share}. The clearest difference is {}", estimates.next().unwrap_or_default())
        }
    }
}

/// As in `0.03 in rng (95% interval 0.01 to 0.05, d = 0.82`.
fn estimate(index: usize, difference: &Difference) -> Option<String> {
    let (test, index) = (difference.test, &CATALOGUE[index]);
    let (mean, (low, high)) = (test.difference.mean?, test.difference.interval()?);
    let [mean, low, high] = [mean, low, high].map(|x| words::decimal(x, index.decimals + 1));
    let d = words::decimal(test.cohens_d?, 2);
    Some(format!("{mean} in {} (95% interval {low} to {high}, d = {d}", index.name))
}

/// It does not count the indices beyond chance: nearly everyone has many, and a count reads as a
/// score.
fn against_chance(result: &Indices, data: &str) -> String {
    let overall = &result.overall;
    let z = |at: usize| Some((CATALOGUE[at].name, overall.indices.at(at).z.mean?));
    let mut far = Vec::from_iter(result.shown().iter().filter_map(z));
    if far.is_empty() {
        return format!("These are the indices of {data}. They were not compared with chance.");
    }
    // Single random sequences are often one SD from chance; their mean over many authors is not.
    let (threshold, amount) = if overall.authors < 4 { (2.0, "two SDs") } else { (1.0, "one SD") };
    let average = if overall.sequences > 1 { " on average" } else { "" };
    far.retain(|(_, z)| z.abs() > threshold);
    if far.is_empty() {
        return format!(
            "In {data}, no index lies more than {amount} from chance{average}. Chance is what \
             uniform random sequences of the same length give."
        );
    }
    far.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let side = |z: f64| if z > 0.0 { "above" } else { "below" };
    let named =
        far.iter().take(3).map(|&(name, z)| format!("{name} ({:.1} SD {})", z.abs(), side(z)));
    format!(
        "In {data}, the furthest from chance{average} {} {}. It is usual for people to be far from \
         chance, so this is not a diagnosis: to judge a person, compare them with others who did \
         the same task.",
        if far.len() == 1 { "is" } else { "are" },
        words::list(named, 3)
    )
}
