//! First sessions enrolled, second ones queried, and each person in turn left out as a stranger.
//! The benchmark includes this file too.

use cogprint::gallery::{Gallery, Identified, IdentifyOptions, QueryOptions, VerifyOptions};
use cogprint::{Context, Corpus, Method, Sequence};

pub const FPIR: f64 = 0.1;
pub const FMR: f64 = 0.01;
pub const METHODS: [Method; 2] = [Method::Lr, Method::Dls];

/// Shares of the people, or for `fmr` of all pairs of two people.
#[derive(Debug, Default)]
pub struct Rates {
    pub rank1: f64,
    pub rank5: f64,
    /// Named rightly by `identify`.
    pub named: f64,
    /// Accepted as themselves by `verify`.
    pub accepted: f64,
    pub fpir: f64,
    pub fmr: f64,
}

/// The first and the second sessions of a corpus.
pub fn sessions(path: &str) -> [Corpus; 2] {
    let corpus =
        cogprint::input::read(&[path], &Default::default(), &Context::default()).unwrap().corpus;
    [0, 1].map(|at| corpus.filter(|one| one.session == corpus.sessions()[at]).unwrap())
}

/// The rates of each of [`METHODS`]. `without` makes the gallery that lacks one author.
pub fn run(
    everyone: &Gallery,
    queries: &Corpus,
    dls_length: usize,
    without: impl Fn(&str) -> Gallery,
) -> [Rates; 2] {
    let ways = METHODS.map(|method| {
        let mut way = QueryOptions::default();
        (way.method, way.length) = (method, (method == Method::Dls).then_some(dls_length));
        way
    });
    let people = queries.authors();
    let share = |count: usize| count as f64 / people.len() as f64;
    let mut rates = ways.each_ref().map(|way| {
        let answers = identify(everyone, queries, way);
        let within = |top| {
            let own = |one: &&Identified| {
                one.candidates
                    .iter()
                    .take(top)
                    .any(|candidate| candidate.author == one.query.author)
            };
            share(answers.iter().filter(own).count())
        };
        let named = answers.iter().filter(|one| one.matched.as_ref() == Some(&one.query.author));
        Rates {
            rank1: within(1),
            rank5: within(5),
            named: share(named.count()),
            accepted: share(accepted(everyone, queries, way)),
            ..Rates::default()
        }
    });
    for stranger in queries.sequences() {
        let gallery = without(&stranger.author);
        let corpus = |sequences| Corpus::new(queries.alphabet().clone(), sequences).unwrap();
        let others = people.iter().filter(|&&name| name != stranger.author);
        let claims = corpus(
            others.map(|&name| Sequence::new(name, "2", stranger.symbols.clone())).collect(),
        );
        for (way, rates) in ways.iter().zip(&mut rates) {
            let answer = identify(&gallery, &corpus(vec![stranger.clone()]), way).remove(0);
            rates.fpir += share(answer.matched.is_some().into());
            rates.fmr += share(accepted(&gallery, &claims, way)) / claims.sequences().len() as f64;
        }
    }
    rates
}

fn identify(gallery: &Gallery, queries: &Corpus, way: &QueryOptions) -> Vec<Identified> {
    let mut options = IdentifyOptions::default();
    (options.query, options.fpir) = (way.clone(), FPIR);
    gallery.identify(queries, &options, &Context::default()).unwrap().queries
}

fn accepted(gallery: &Gallery, claims: &Corpus, way: &QueryOptions) -> usize {
    let mut options = VerifyOptions::default();
    (options.query, options.fmr) = (way.clone(), FMR);
    let answers = gallery.verify(claims, &options, &Context::default()).unwrap().queries;
    answers.iter().filter(|one| one.accepted).count()
}
