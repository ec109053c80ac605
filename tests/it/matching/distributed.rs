use cogprint::distributed::Plan;
use cogprint::matching::{MatchOptions, Matching, match_corpus};
use cogprint::simulate::{SimulateOptions, simulate};
use cogprint::{Context, Corpus, Method};

fn run(plan: &Plan, context: &Context) -> Matching {
    let worker = Plan::from_bytes(&plan.to_bytes().unwrap()).unwrap();
    let mut outputs: Vec<Vec<u8>> = Vec::new();
    for (task, needs) in plan.needs().iter().enumerate() {
        let inputs: Vec<&[u8]> = needs.iter().map(|&need| &outputs[need][..]).collect();
        outputs.push(worker.run(task, &inputs, context).unwrap());
    }
    let last: Vec<&[u8]> = plan.last_tasks().iter().map(|&task| &outputs[task][..]).collect();
    plan.finish(&last, context).unwrap()
}

/// Twelve authors, whose three sessions are not next to each other.
fn corpus(context: &Context) -> Corpus {
    let mut options = SimulateOptions::default();
    (options.authors, options.sessions, options.length) = (12, 3, 60);
    let corpus = simulate(&options, context).unwrap();
    let mut sequences = corpus.sequences().to_vec();
    sequences.sort_by(|a, b| a.session.cmp(&b.session));
    Corpus::new(corpus.alphabet().clone(), sequences).unwrap()
}

#[test]
fn tasks_give_the_result_of_one_machine() {
    let context = Context::default();
    let corpus = corpus(&context);
    let mut options = MatchOptions::default();
    options.methods = vec![Method::Dls, Method::Exact];
    options.neighbours = 3;
    for (lengths, band, between) in [("2,6", None, None), ("1-4", Some(7), Some(("1", "3")))] {
        options.patterns.lengths = Some(lengths.parse().unwrap());
        options.between = between.map(|(one, other)| (one.into(), other.into()));
        let local = match_corpus(&corpus, &options, &context).unwrap();
        let mut spread = run(&Plan::new(&corpus, &options, band).unwrap(), &context);
        // Only Cohen's d is a sum of fractions whose order differs.
        for (spread, local) in spread.results.iter_mut().zip(&local.results) {
            assert!((spread.cohens_d.unwrap() - local.cohens_d.unwrap()).abs() < 1e-9);
            spread.cohens_d = local.cohens_d;
        }
        assert_eq!(serde_json::to_value(spread).unwrap(), serde_json::to_value(local).unwrap());
    }
}

#[test]
fn foreign_bytes_and_lr_are_refused() {
    let context = Context::default();
    assert!(Plan::from_bytes(b"cogprint 0.0.0\n").is_err());
    let mut options = MatchOptions::default();
    let plan = Plan::new(&corpus(&context), &options, None).unwrap();
    assert!(plan.run(1, &[], &context).is_err() && plan.run(1, &[b"?"], &context).is_err());
    options.methods = vec![Method::Lr];
    assert!(Plan::new(&corpus(&context), &options, None).is_err());
}
