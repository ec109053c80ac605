//! Which sequences are one author's repeated measurements, and in what order.

use crate::Corpus;
use crate::corpus::number;

/// Authors' sequences side by side: a complete table of authors by occasions.
pub(crate) struct Occasions {
    /// The sessions, or `first` and `second` where authors do not share their sessions' names.
    pub names: Vec<String>,
    /// For each author who has them all, the positions of their sequences in the corpus.
    pub rows: Vec<Vec<usize>>,
}

impl Occasions {
    /// The first `limit` sessions that at least half of the returning authors have.
    /// Sequences in the sessions `without` are ignored.
    pub(crate) fn of(corpus: &Corpus, limit: usize, without: &[String]) -> Self {
        let (sessions, session_of) =
            levels(corpus.sequences().iter().map(|one| &*one.session), &[]);
        let mut returning = corpus.by_author();
        for own in &mut returning {
            own.retain(|&at| !without.contains(&corpus.sequences()[at].session));
        }
        returning.retain(|own| own.len() > 1);
        let mut attendance = vec![0; sessions.len()];
        returning.iter().flatten().for_each(|&at| attendance[session_of[at]] += 1);
        let is_shared = |&session: &usize| 2 * attendance[session] >= returning.len().max(1);
        let shared: Vec<usize> = (0..sessions.len()).filter(is_shared).take(limit).collect();
        let complete = |own: &Vec<usize>| {
            let find = |&session: &usize| own.iter().copied().find(|&at| session_of[at] == session);
            shared.iter().map(find).collect::<Option<Vec<usize>>>()
        };
        let rows: Vec<Vec<usize>> = returning.iter().filter_map(complete).collect();
        if shared.len() > 1 && rows.len() >= returning.len().min(3) {
            return Self { names: shared.iter().map(|&at| sessions[at].into()).collect(), rows };
        }
        for own in &mut returning {
            own.sort_by_key(|&at| session_of[at]);
            own.truncate(2);
        }
        Self { names: vec!["first".into(), "second".into()], rows: returning }
    }
}

/// The distinct labels and each label's index among them. Those in `first` lead, in that order.
/// Numbered labels (`2`, `visit10`, `2024-03-01`) are put in the order of their numbers, and others
/// stay in order of appearance.
pub(crate) fn levels<'a>(
    labels: impl IntoIterator<Item = &'a str>,
    first: &[&str],
) -> (Vec<&'a str>, Vec<usize>) {
    let (distinct, indices) = number(labels);
    let stem = |label: &'a str| label.find(|c: char| c.is_ascii_digit()).map(|at| &label[..at]);
    let numbers = |label: &str| -> Vec<u64> {
        label.split(|c: char| !c.is_ascii_digit()).filter_map(|part| part.parse().ok()).collect()
    };
    let mut order: Vec<usize> = (0..distinct.len()).collect();
    if distinct.iter().all(|label| stem(label).is_some() && stem(label) == stem(distinct[0])) {
        order.sort_by_cached_key(|&at| numbers(distinct[at]));
    }
    order
        .sort_by_key(|&at| first.iter().position(|&one| one == distinct[at]).unwrap_or(usize::MAX));
    let mut place = vec![0; order.len()];
    order.iter().enumerate().for_each(|(new, &old)| place[old] = new);
    (order.iter().map(|&at| distinct[at]).collect(), indices.iter().map(|&at| place[at]).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sequence;

    fn occasions(labels: &str) -> (String, Vec<Vec<usize>>) {
        let labels = labels.split(' ').map(|label| label.split_at(1));
        let sequences = labels.map(|(author, session)| Sequence::new(author, session, vec![0]));
        let corpus = Corpus::new("1-2".parse().unwrap(), sequences.collect()).unwrap();
        let occasions = Occasions::of(&corpus, usize::MAX, &[]);
        (occasions.names.join(" "), occasions.rows)
    }

    #[test]
    fn only_numbered_labels_are_sorted() {
        assert_eq!(levels(["v10", "v2", "v10"], &[]), (vec!["v2", "v10"], vec![1, 0, 1]));
        assert_eq!(levels(["pre", "post"], &[]).0, ["pre", "post"]);
        assert_eq!(levels(["1", "2", "3"], &["3", "4"]), (vec!["3", "1", "2"], vec![1, 2, 0]));
        assert_eq!(levels(["day 3", "week 1"], &[]).0, ["day 3", "week 1"]);
    }

    #[test]
    fn a_session_that_few_attended_is_left_out() {
        let rows = vec![vec![1, 0], vec![3, 4], vec![5, 6]];
        assert_eq!(occasions("a2 a1 a3 b1 b2 c1 c2 d1"), ("1 2".into(), rows));
    }

    #[test]
    fn sessions_named_by_date_are_paired_by_their_order() {
        let rows = vec![vec![1, 0], vec![2, 3], vec![4, 5]];
        assert_eq!(occasions("a09 a01 b02 b10 c03 c11"), ("first second".into(), rows));
    }
}
