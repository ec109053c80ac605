//! A corpus that is in memory already, as Python passes it.

use cogprint::input::{ReadOptions, Reading, Source, read_sources};
use cogprint::replies::{self, ReplyOptions};
use cogprint::{Alphabet, Context, Corpus, Sequence};

use super::listed;

/// Has all that a table of text would lose or change.
fn colours() -> Corpus {
    let sequence = |author: &str, group: &str, symbols: &[u8]| {
        let mut sequence = Sequence::new(author, "1.0", symbols.into());
        sequence.attributes.insert("Group".into(), group.into());
        sequence
    };
    let mut timed = sequence("7.0", "old", &[0, 1, 2, 1]);
    timed.intervals = Some(vec![None, Some(0.5), Some(0.25), Some(0.1)]);
    let mut nameless = sequence("line 3", "young", &[1]);
    nameless.labelled = false;
    let sequences = vec![timed, sequence("NA", "other", &[2; 40]), nameless];
    Corpus::new(Alphabet::unordered(["red", "green", "blue", "unused"]).unwrap(), sequences)
        .unwrap()
}

fn read(sources: &[Source], set: impl FnOnce(&mut ReadOptions)) -> cogprint::Result<Reading> {
    let mut options = ReadOptions::default();
    set(&mut options);
    read_sources(sources, &options, &Context::default())
}

fn reread(set: impl FnOnce(&mut ReadOptions)) -> cogprint::Result<Reading> {
    read(&[Source::Corpus(colours())], set)
}

#[test]
fn it_comes_back_equal_with_a_checksum_of_its_content() {
    let reading = reread(|_| ()).unwrap();
    assert_eq!((&reading.corpus, &reading.notices), (&colours(), &Vec::new()));
    assert_eq!(reading.checksum, reread(|_| ()).unwrap().checksum);
    let changes: [fn(&mut Sequence); 4] = [
        |one| one.symbols[0] = 1,
        |one| one.intervals.as_mut().unwrap()[0] = Some(0.0),
        |one| one.attributes.clear(),
        |one| one.session.push('b'),
    ];
    for change in changes {
        let mut sequences = colours().sequences().to_vec();
        change(&mut sequences[0]);
        let other = Corpus::new(colours().alphabet().clone(), sequences).unwrap();
        assert_ne!(read(&[Source::Corpus(other)], |_| ()).unwrap().checksum, reading.checksum);
    }
}

#[test]
fn a_filter_changes_nothing_in_what_it_keeps() {
    let filtered = |text: &str| reread(|how| how.filters = vec![text.parse().unwrap()]);
    let expected = colours().filter(|one| one.author != "NA").unwrap();
    assert_eq!(filtered("group!=other").unwrap().corpus, expected);
    for (filter, phrase) in
        [("gruop=old", "Did you mean \"Group\""), ("group=x", "nothing is left")]
    {
        assert!(filtered(filter).unwrap_err().to_string().contains(phrase), "{filter}");
    }
}

#[test]
fn a_declared_alphabet_recodes_it() {
    let alphabet: Alphabet = "blue,green,red".parse().unwrap();
    let corpus = reread(|how| how.alphabet = Some(alphabet.clone())).unwrap().corpus;
    assert_eq!((corpus.alphabet(), &corpus.sequences()[0].symbols), (&alphabet, &vec![2, 1, 0, 1]));
    let fewer = |how: &mut ReadOptions| how.alphabet = "green,blue".parse().ok();
    let refusal = reread(fewer).unwrap_err().to_string();
    assert!(refusal.contains("the corpus, sequence 1, position 1: \"red\" is not in"), "{refusal}");
    let rest = reread(|how| (fewer(how), how.skip_bad = true).0).unwrap();
    assert_eq!(rest.corpus.authors(), ["NA", "line 3"]);
}

#[test]
fn a_missing_response_adds_its_time_to_the_next() {
    let reading = reread(|how| (how.missing, how.skip_bad) = (vec!["green".into()], true)).unwrap();
    assert_eq!(listed(&reading.corpus)[0], "7.0|1.0|red blue");
    assert_eq!(reading.corpus.sequences()[0].intervals, Some(vec![None, Some(0.75)]));
}

#[test]
fn an_attribute_can_be_named_as_a_column() {
    let first = |set: fn(&mut ReadOptions)| reread(set).unwrap().corpus.sequences()[0].clone();
    let by_group = first(|how| how.author_column = Some("group".into()));
    assert_eq!((&*by_group.author, &*by_group.attributes["author"]), ("old", "7.0"));
    assert_eq!(by_group.intervals, colours().sequences()[0].intervals);
    assert_eq!(first(|how| how.session_columns = vec!["group".into()]).session, "old");
    assert!(first(|how| how.ignore_columns = vec!["group".into()]).attributes.is_empty());
    let refusal = reread(|how| how.author_column = Some("age".into())).unwrap_err().to_string();
    assert!(refusal.contains("the corpus has no column \"age\""), "{refusal}");
}

#[test]
fn it_joins_files_and_other_corpora() {
    let file = Source::Bytes("file".into(), "author,session,sequence\np1,1,blue red\n".into());
    let nameless = colours().filter(|one| !one.labelled).unwrap();
    let sources = [Source::Corpus(colours()), file, Source::Corpus(nameless)];
    let corpus = read(&sources, |_| ()).unwrap().corpus;
    assert_eq!(corpus.authors(), ["7.0", "NA", "corpus 1, line 3", "p1", "corpus 3, line 3"]);
    assert_eq!(corpus.alphabet(), colours().alphabet());
    assert_eq!(corpus.sequences()[0], colours().sequences()[0]);
    let twice = read(&[Source::Corpus(colours()), Source::Corpus(colours())], |_| ());
    assert!(twice.unwrap_err().to_string().contains("are both author 7.0"));
}

#[test]
fn its_alphabet_is_not_forced_on_other_data() {
    let file = |row: &str| Source::Bytes("file".into(), format!("author,sequence\n{row}\n").into());
    let corpus = |row: &str| Source::Corpus(read(&[file(row)], |_| ()).unwrap().corpus);
    for other in [file("q,0 2 0 1"), corpus("q,0 2 0 1")] {
        let reading = read(&[corpus("p,1 2 3 4"), other], |_| ()).unwrap();
        assert_eq!(listed(&reading.corpus), ["p|1|1 2 3 4", "q|1|0 2 0 1"]);
        assert_eq!(reading.corpus.alphabet().to_string(), "0-4");
        assert!(!reading.alphabet_declared);
    }
}

#[test]
fn among_replies_it_keeps_its_own_alphabet() {
    let flips = Source::Bytes("flips".into(), "author,session,sequence\np1,1,H T T\n".into());
    let models = Source::Bytes("models".into(), "model,reply\na,H T\nb,T T\n".into());
    let sources = [Source::Corpus(colours()), flips, models];
    let count = |filter: &str| {
        let mut options = ReplyOptions::default();
        options.reading.filters.extend(filter.parse());
        replies::read_sources(&sources, &options, &Context::default()).unwrap().replies.len()
    };
    assert_eq!([count(""), count("model=a"), count("author!=NA")], [6, 5, 5]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_opened_once() {
    let (corpus, replies) = ("author,session,sequence\np01,1,H T T\n", "model,reply\nm,HTT\n");
    for input in [corpus, replies, "Sure: HTT"] {
        for paths in [&["/dev/stdin"][..], &["-", "-"]] {
            let arguments = [&["audit", "--parsed", "-"], paths].concat();
            let run = crate::support::Scratch::new().run_with_stdin(&arguments, input);
            assert_eq!(run.stdout.matches("H T T").count(), 1, "{run:?}");
        }
    }
}
