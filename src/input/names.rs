//! The names that researchers and their software give to columns.

use regex::regex;

/// What a column's name suggests that it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Author,
    Session,
    /// Whole sequences or single responses: the cells tell which.
    Responses,
    Trial,
    Time,
    /// Nothing that the reader needs, but a sign that the row is a header.
    Other,
}

/// The column that says why a row has no sequence. Such a row is left out, without an error.
pub(crate) const REASON_COLUMN: &str = "unusable";
/// The column with the text that a row's sequence was taken from. It is not an attribute.
pub(crate) const SOURCE_TEXT_COLUMN: &str = "raw_reply";
/// The columns in which separate answers are written, one in each row.
pub(crate) const ANSWER_COLUMNS: [&str; 4] = ["author", "session", "item", "answer"];
/// The columns in which the task page writes a run, a response in each row.
pub(crate) const RUN_COLUMNS: [&str; 10] = [
    "author", "session", "trial", "response", "time", "alphabet", "pace", "missed", "breaks",
    "started",
];

/// Whether a table has all that the task page writes.
pub(super) fn is_from_page(header: &[String]) -> bool {
    RUN_COLUMNS.iter().all(|name| header.iter().any(|own| own.eq_ignore_ascii_case(name)))
}

/// For each role, groups of names from the most certain to the least.
const USUAL: [(Role, &[&str]); 6] = [
    (
        Role::Author,
        &[
            "author",
            "participant subject subj sub sbj ppt pp ppn pid sid vp vpn person patient respondent \
             proband teilnehmer versuchsperson sujet participante sujeto proefpersoon",
            "user worker prolificpid player student child",
            "id",
            "name",
        ],
    ),
    (
        Role::Session,
        &[
            "session sess ses sitzung sesion sessie",
            "run block visit wave timepoint occasion sitting durchgang",
        ],
    ),
    (
        Role::Responses,
        &[
            "sequence sequences seq sequenz secuencia folge",
            "response responses resp digit digits symbol symbols key keys keypress keypresses \
             choice choices answer answers flip flips toss tosses antwort reponse respuesta",
            "number numbers string series button value values zahl zahlen ziffer ziffern",
        ],
    ),
    (
        Role::Trial,
        &["trial trialindex trialcount thisn", "thistrialn position pos step", "index idx"],
    ),
    (
        Role::Time,
        &[
            "rt rts reactiontime reactiontimes responsetime responsetimes latency interval \
             intervals iri",
            "time times timestamp timestamps onset timeelapsed elapsed",
        ],
    ),
    (Role::Other, &["reply model prompt temperature pattern condition group completion output"]),
];

/// Last words of names for what describes a person, a trial or a file, and is never responses.
const DESCRIPTIONS: &str = "id uuid guid token hash code seed version date datetime stamp timestamp \
    ts at started stopped duration age sex gender email phone ip address url browser os comment \
    comments note notes remark remarks feedback stimulus stim target cue correct corr acc accuracy \
    score total count ran order thisrepn thisindex reply";

/// A name without its letter case, spaces and punctuation.
pub(super) fn key(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The role that a name suggests, and its rank among the names for that role (0 is the best).
pub(super) fn role(name: &str) -> Option<(Role, usize)> {
    if name.len() > 48 {
        return None;
    }
    // A remark in brackets, as in "RT (ms)", is not part of the name.
    let bare = name.split(['(', '[']).next().unwrap_or(name);
    // PsychoPy and nested JSON put the owner first, as in "key_resp.keys".
    let last = || exact(&key(bare.rsplit_once('.')?.1)).map(|(role, rank)| (role, rank + 10));
    let whole = key(bare);
    exact(&whole).or_else(|| with_suffix(&whole)).or_else(last)
}

pub(super) fn suggests(name: &str, wanted: Role) -> bool {
    role(name).is_some_and(|(role, _)| role == wanted)
}

/// The words of `responseTime2` or `response_time_2`.
pub(super) fn words(name: &str) -> impl Iterator<Item = &str> {
    regex!(r"\p{Lu}?\p{Ll}+|\p{Lu}+|\d+").find_iter(name).map(|word| word.as_str())
}

pub(super) fn describes(name: &str) -> bool {
    let last = words(name).last().into_iter().chain(name.rsplit('.').next());
    last.map(str::to_lowercase).any(|own| DESCRIPTIONS.split_whitespace().any(|known| known == own))
}

/// The number that tells a name from those like it, and the text before and after it.
pub(super) fn split_number(name: &str) -> Option<(&str, u64, &str)> {
    // Qualtrics numbers the rounds of a question first, as in "12_Q3".
    let found = regex!(r"^([0-9]+)_Q|([0-9]+)[^0-9]*$").captures(name)?;
    let number = found.get(1).or(found.get(2))?;
    Some((&name[..number.start()], number.as_str().parse().ok()?, &name[number.end()..]))
}

/// Whether a name is like "Run 1".
pub(super) fn is_numbered_session(name: &str) -> bool {
    split_number(name)
        .is_some_and(|(stem, _, rest)| key(rest).is_empty() && suggests(stem, Role::Session))
}

fn exact(key: &str) -> Option<(Role, usize)> {
    USUAL.iter().find_map(|(role, groups)| {
        let rank = groups.iter().position(|group| group.split(' ').any(|name| name == key))?;
        Some((*role, rank))
    })
}

/// As in `subject_id`, `TrialNr` and `rt_ms`.
fn with_suffix(key: &str) -> Option<(Role, usize)> {
    let stem = |suffixes: &str, roles: &[Role]| {
        let stems = suffixes.split(' ').filter_map(|suffix| key.strip_suffix(suffix));
        stems.filter_map(exact).find(|(role, _)| roles.contains(role))
    };
    stem("id no nr num number code name label n", &[Role::Author, Role::Session, Role::Trial])
        .or_else(|| stem("ms msec s sec secs seconds", &[Role::Time]))
        .or_else(|| stem("pressed key", &[Role::Responses]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_names_are_known_however_they_are_spelled() {
        for (name, expected) in [
            ("Subject ID", Some(Role::Author)),
            ("participant_nr", Some(Role::Author)),
            ("key_resp.keys", Some(Role::Responses)),
            ("key_resp.rt", Some(Role::Time)),
            ("RT (ms)", Some(Role::Time)),
            ("trials.thisN", Some(Role::Trial)),
            ("probetrial", None),
            ("t1", None),
        ] {
            assert_eq!(role(name).map(|(role, _)| role), expected, "{name}");
        }
    }
}
