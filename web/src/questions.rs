//! The jobs that the page offers, in plain words. Their settings come from their declarations.

use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Question {
    pub job: &'static str,
    pub title: &'static str,
    about: &'static str,
    /// What its button says.
    action: &'static str,
    /// The options that show. The others fold away.
    #[serde(skip)]
    pub usual: &'static [&'static str],
    gallery: GalleryUse,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum GalleryUse {
    None,
    Read,
    Changed,
    /// Changed, or started if none is open.
    Started,
}

/// Under their headings.
pub(crate) const QUESTIONS: &[(&str, &[Question])] = &[
    (
        "About your data",
        &[
            Question {
                job: "match",
                title: "Can these people be told apart?",
                about: "Compares all sequences, and measures how often the same person is \
                        recognised. It needs two sequences a person, or one that is cut in half.",
                action: "Compare them",
                usual: &["timing", "halves"],
                gallery: GalleryUse::None,
            },
            Question {
                job: "link",
                title: "Who took part twice?",
                about: "Finds sequences that have one author, without using their names. It can \
                        also pair two waves of a study.",
                action: "Find them",
                usual: &["between", "timing"],
                gallery: GalleryUse::None,
            },
            Question {
                job: "study",
                title: "Repeat the paper's study",
                about: "Makes every table and figure of Schulz et al. (2021) for your data.",
                action: "Run the study",
                usual: &["retest", "halves"],
                gallery: GalleryUse::None,
            },
            Question {
                job: "indices",
                title: "Compute the classic indices",
                about: "Gives redundancy, RNG, adjacency and the others for each sequence, beside \
                        their chance levels.",
                action: "Compute them",
                usual: &["by", "summary"],
                gallery: GalleryUse::None,
            },
            Question {
                job: "explain",
                title: "What are one person's habits?",
                about: "Shows what one person favours and avoids, compared with the others.",
                action: "Show their habits",
                usual: &["author", "against"],
                gallery: GalleryUse::None,
            },
            Question {
                job: "audit",
                title: "How random is this model?",
                about: "Finds the coin flips or numbers in a language model's replies, and \
                        compares them with a fair source. It tests generators and people too.",
                action: "Test it",
                usual: &["kind", "by", "flips", "range"],
                gallery: GalleryUse::None,
            },
        ],
    ),
    (
        "With a gallery of known people",
        &[
            Question {
                job: "identify",
                title: "Who is this?",
                about: "Looks in the gallery for the author of each sequence in your data. The \
                        verdict is match, undecided or nobody.",
                action: "Look for them",
                usual: &["fpir", "pool"],
                gallery: GalleryUse::Read,
            },
            Question {
                job: "enrol",
                title: "Add people to the gallery",
                about: "Stores your data's sequences under their authors' names. If no gallery is \
                        open, this starts one.",
                action: "Add them",
                usual: &["author", "timing"],
                gallery: GalleryUse::Started,
            },
            Question {
                job: "gallery forget",
                title: "Remove a person",
                about: "Takes their name and their sequences out of the gallery. Copies that you \
                        saved earlier still hold them.",
                action: "Remove them",
                usual: &["authors", "session"],
                gallery: GalleryUse::Changed,
            },
            Question {
                job: "gallery refit",
                title: "Fit the gallery's model again",
                about: "Fits the model to everyone who is now in the gallery. Likelihood ratios \
                        change.",
                action: "Fit it",
                usual: &["timing"],
                gallery: GalleryUse::Changed,
            },
        ],
    ),
    (
        "Before you collect data",
        &[
            Question {
                job: "plan",
                title: "Plan a study",
                about: "Forecasts the accuracy with so many people and responses. Your data \
                        serves as the pilot study. Without data, people are simulated.",
                action: "Make the forecast",
                usual: &["authors", "length"],
                gallery: GalleryUse::None,
            },
            Question {
                job: "collect",
                title: "Make a task page",
                about: "Makes a page that runs the task in any browser, and saves each run as a \
                        file that cogprint reads.",
                action: "Make the page",
                usual: &["alphabet", "length", "pace"],
                gallery: GalleryUse::None,
            },
        ],
    ),
];

/// The options of reading that show.
pub(crate) const USUAL_READING: &[&str] = &["alphabet", "where"];

pub(crate) fn title(job: &str) -> Option<&'static str> {
    let mut all = QUESTIONS.iter().flat_map(|(_, questions)| *questions);
    all.find(|question| question.job == job).map(|question| question.title)
}
