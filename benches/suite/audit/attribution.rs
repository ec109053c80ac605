//! Which of five models wrote a few pooled replies to "Flip 20 coins."

use cogprint::gallery::{Gallery, IdentifyOptions};
use cogprint::{Context, Corpus, Sequence, audit, replies};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use statrs::statistics::Statistics;

use super::Generator;
use crate::support::shared;

const SPLITS: u64 = 20;
const POOLS: [usize; 3] = [1, 5, 10];

pub fn run() {
    let Some(path) = shared("data/llm/flip20.csv") else { return };
    let context = Context::default();
    let read = replies::read(&[path], &Default::default(), &context).unwrap();
    let corpus =
        audit::parse(&read.replies, &Default::default(), &context).unwrap().corpus().unwrap();
    println!(
        "Balanced accuracy over the models of flip20.csv, mean ± SD of {SPLITS} seeded splits:\n"
    );
    println!("| enrolled on | 1 reply | 5 replies | 10 replies |\n|---|---|---|---|");
    let halves = (0..SPLITS).map(|seed| {
        let models = shuffled(&corpus, seed);
        let parts = models.iter().map(|replies| replies.split_at(replies.len() / 2));
        let (enrolled, asked): (Vec<_>, Vec<_>) = parts.unzip();
        let (_folder, gallery) = enrol(&corpus, enrolled.concat());
        accuracies(&gallery, &corpus, &asked)
    });
    print_row("half of the replies", halves.collect());
    for prompt in ["Flip 20 coins.", "Flip 20 fair coins."] {
        let is_enrolled = |reply: &Sequence| reply.attribute("prompt") == Some(prompt);
        let enrolled = corpus.filter(is_enrolled).unwrap();
        let known = enrolled.authors();
        let others = corpus
            .filter(|reply| !is_enrolled(reply) && known.contains(&reply.author.as_str()))
            .unwrap();
        let (_folder, gallery) = enrol(&corpus, enrolled.sequences().to_vec());
        let poolings =
            (0..SPLITS).map(|seed| accuracies(&gallery, &corpus, &shuffled(&others, seed)));
        let name = format!(
            "\"{prompt}\", asked on the other ({} of {} models)",
            others.authors().len(),
            known.len()
        );
        print_row(&name, poolings.collect());
    }
}

/// Each model's replies in a random order.
fn shuffled(corpus: &Corpus, seed: u64) -> Vec<Vec<Sequence>> {
    let mut replies = corpus.sequences().to_vec();
    replies.shuffle(&mut Generator::seed_from_u64(seed));
    let of = |model: &str| replies.iter().filter(|reply| reply.author == model).cloned().collect();
    corpus.authors().into_iter().map(of).collect()
}

fn enrol(corpus: &Corpus, replies: Vec<Sequence>) -> (tempfile::TempDir, Gallery) {
    let folder = tempfile::tempdir().unwrap();
    let gallery = Gallery::open_or_create(folder.path().join("models.gallery")).unwrap();
    let replies = Corpus::new(corpus.alphabet().clone(), replies).unwrap();
    gallery.enrol(&replies, &Default::default(), &Context::default()).unwrap();
    (folder, gallery)
}

/// For each size of pool, the mean over models of the share of pools that rank the model first.
fn accuracies(gallery: &Gallery, corpus: &Corpus, models: &[impl AsRef<[Sequence]>]) -> [f64; 3] {
    let mut options = IdentifyOptions::default();
    options.query.pool_by = Some("pool".into());
    POOLS.map(|size| {
        let pools = models.iter().flat_map(|replies| replies.as_ref().chunks_exact(size));
        let (mut queries, mut truths) = (Vec::new(), Vec::new());
        for (number, pool) in pools.enumerate() {
            truths.push(pool[0].author.as_str());
            for reply in pool {
                let mut query =
                    Sequence::new(format!("pool {number}"), &reply.session, reply.symbols.clone());
                query.attributes.insert("pool".into(), number.to_string());
                queries.push(query);
            }
        }
        let queries = Corpus::new(corpus.alphabet().clone(), queries).unwrap();
        let answers = gallery.identify(&queries, &options, &Context::default()).unwrap().queries;
        assert_eq!(answers.len(), truths.len());
        let firsts = answers
            .iter()
            .map(|answer| answer.candidates.first().map(|first| first.author.as_str()));
        let outcomes: Vec<_> = truths
            .iter()
            .zip(firsts)
            .map(|(&truth, first)| (truth, first == Some(truth)))
            .collect();
        let rate = |pools: &[(&str, bool)]| {
            pools.iter().filter(|pool| pool.1).count() as f64 / pools.len() as f64
        };
        outcomes.chunk_by(|a, b| a.0 == b.0).map(rate).mean()
    })
}

fn print_row(name: &str, splits: Vec<[f64; 3]>) {
    let cell = |at: usize| {
        let values = || splits.iter().map(|split| split[at]);
        format!("{:.3} ± {:.3}", values().mean(), values().std_dev())
    };
    println!("| {name} | {} |", [0, 1, 2].map(cell).join(" | "));
}
