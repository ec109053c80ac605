//! Where one reply ends and the next begins, in a file without columns.

use super::Unusable;
use super::parse::{self, Wanted};
use crate::options::choices;

/// What counts as one reply in a plain text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Split {
    /// The whole file.
    File,
    /// Each line.
    Line,
    /// Each stretch between empty lines.
    Paragraph,
}

choices!(Split, "way to split":
    File = "file" | "files", Line = "line" | "lines", Paragraph = "paragraph" | "paragraphs");

impl Split {
    /// By line if the lines are whole answers that do not add up to one.
    pub(super) fn suited_to(text: &str) -> Self {
        const LEAST_FLIPS: usize = 10;
        let lines: Vec<&str> =
            text.lines().filter(|line| !line.trim().is_empty()).take(200).collect();
        let most = |fits: &dyn Fn(&str) -> bool| {
            lines.len() >= 3
                && 4 * lines.iter().filter(|line| fits(line)).count() >= 3 * lines.len()
        };
        let wanted = Wanted { whole: false, length: None, range: None };
        let flips = |text: &str| parse::flips(text, Some(&parse::HEADS_AND_TAILS), None);
        let is_several = |read: &dyn Fn(&str) -> Option<Unusable>| {
            most(&|line| read(line).is_none())
                && read(&lines.join("\n")) == Some(Unusable::SeveralAnswers)
        };
        let by_line = most(&|line| flips(line).is_ok_and(|flips| flips.len() >= LEAST_FLIPS))
            || is_several(&|text| flips(text).err())
            || is_several(&|text| parse::numbers(text, wanted).err());
        if by_line { Self::Line } else { Self::File }
    }

    /// Each reply with its first line, or with 0 if it is the whole text.
    pub(super) fn replies(self, text: &str) -> Vec<(u64, String)> {
        if self == Self::File {
            return vec![(0, text.to_owned())];
        }
        let lines: Vec<(u64, &str)> =
            (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).collect();
        let stretches = lines.chunk_by(|a, b| self == Self::Paragraph && a.0 + 1 == b.0);
        let joined =
            |lines: &[(u64, &str)]| lines.iter().map(|line| line.1).collect::<Vec<_>>().join("\n");
        stretches.map(|lines| (lines[0].0, joined(lines))).collect()
    }
}
