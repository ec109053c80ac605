use cogprint::audit::{AuditOptions, parse};
use cogprint::replies::Replies;

use super::{column, groups};
use crate::support::{Scratch, assert_mentions};

const REPLIES: &str =
    "model,reply\nm1,\"Sure:\n1. Heads\n2. Tails\n3. Tails\"\nm1,Sorry.\nm2,\"T, T, H\"\nm2,HHT\n";

fn sequences(scratch: &Scratch, args: &[&str]) -> Vec<String> {
    column(&scratch.ok(&[&["audit", "--parsed", "-"], args].concat()), "sequence")
}

#[test]
fn replies_come_from_any_kind_of_file() {
    let scratch = Scratch::new();
    for (name, content) in [
        ("a.csv", "\u{feff}Model;Reply\r\nm;\"H, T,\r\nT\"\r\nm;T T H\r\n"),
        ("unquoted.csv", "model,reply\nm,H,T,T\nm,T,T,H\n"),
        ("a.tsv", "model\tresponse\nm\tHTT\nm\tTTH\n"),
        ("a.json", r#"[{"reply": ["H", "T", "T"]}, {"reply": "Tails\nTails\nHeads"}]"#),
        (
            "a.jsonl",
            "{\"choices\":[{\"message\":{\"content\":\"HTT\"}}]}\n{\"choices\":[{\"message\":{\"content\":\"TTH\"}}]}\n",
        ),
        (
            "people.csv",
            "subject,trial,response\np01,1,H\np01,2,T\np01,3,T\np02,1,T\np02,2,T\np02,3,H\n",
        ),
    ] {
        assert_eq!(sequences(scratch.write(name, content), &[name]), ["H T T", "T T H"], "{name}");
    }
    scratch
        .write("chats/1.txt", "Sure, \"here\n1. Heads\n2. Tails\n3. Tails")
        .write("chats/2.txt", "T, T, H");
    assert_eq!(sequences(&scratch, &["chats"]), ["H T T", "T T H"]);
    scratch.write("both.txt", "Flips:\nH T T\n\nFlips:\nT T H\n");
    assert_eq!(sequences(&scratch, &["both.txt", "--split", "paragraph"]), ["H T T", "T T H"]);
}

#[test]
fn standard_input_may_be_a_table_a_corpus_or_a_reply() {
    for input in [
        "model,reply\nm,H T T\n",
        "author,session,sequence\np01,1,H T T\n",
        "Sure, here: H, T, T\n",
    ] {
        let run = Scratch::new().run_with_stdin(&["audit", "-", "--parsed", "-"], input);
        assert_eq!(column(&run.stdout, "sequence"), ["H T T"], "{}", run.stderr);
    }
}

#[test]
fn a_bare_column_is_one_sample() {
    let scratch = Scratch::new();
    for content in
        ["0.25\n0.5\n0.125\n", "value\r\n0.25\r\nNA\r\n0.5\r\n0.125\r\n", "0,25\n0,5\n0,125\n"]
    {
        assert_eq!(
            sequences(scratch.write("bare.csv", content), &["bare.csv"]),
            ["0.25 0.5 0.125"],
            "{content}"
        );
    }
    scratch.write("bare.csv", "0.25\n0.5\nO.7\n0.125\n");
    scratch.refuses(&["audit", "bare.csv"], &["bare.csv, line 3", "O.7"]);
    let chat = format!("Here are 40 numbers:\n{}\nEnjoy!\n", "3\n8\n".repeat(20));
    assert_eq!(groups(scratch.write("chat.txt", chat), "chat.txt", "")[0]["draws"], 40);
}

#[test]
fn parsed_replies_are_a_corpus_with_the_model_as_author() {
    let scratch = Scratch::new();
    let run = scratch.write("in.csv", REPLIES).run(&["audit", "in.csv", "--parsed", "parsed.csv"]);
    assert_mentions(&run.stderr, &["1 of 4 replies", "in.csv, line 6: no sequence"]);
    assert_eq!(column(&scratch.read("parsed.csv"), "unusable"), ["", "no sequence", "", ""]);
    let corpus = scratch.ok(&["convert", "parsed.csv"]);
    assert_eq!(column(&corpus, "author"), ["m1", "m2", "m2"]);
    assert_eq!(column(&corpus, "sequence"), ["H T T", "T T H", "H H T"]);
    assert_eq!(scratch.json(&["match", "parsed.csv"])["corpus"]["genuine_pairs"], 1);
}

#[test]
fn people_and_models_stand_in_one_table() {
    let scratch = Scratch::new();
    scratch
        .write("in.csv", REPLIES)
        .write("people.csv", "author,session,sequence\np01,1,L R R L\np02,1,L L R\n");
    let all = groups(&scratch, "in.csv", "people.csv --by model");
    assert_eq!(
        all.iter().map(|group| &group["key"]["model"]).collect::<Vec<_>>(),
        ["m1", "m2", "people"]
    );
    assert_eq!(all[2]["draws"], 7);
    assert_eq!(groups(&scratch, "in.csv", "people.csv --by model --where model=m2").len(), 2);
}

#[test]
fn a_temperature_is_one_group_however_it_is_written() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "model,temperature,reply\n3.1,1.0,H\n3.10,1,T\n");
    assert_eq!(
        ["temperature", "model"].map(|by| groups(&scratch, "in.csv", &format!("--by {by}")).len()),
        [1, 2]
    );
}

#[test]
fn the_csv_has_a_row_for_each_figure() {
    let table = Scratch::new()
        .write("in.csv", REPLIES)
        .ok(&["audit", "in.csv", "--by", "model", "--format", "csv"]);
    assert_mentions(
        &table,
        &[
            "model,section,name,value,low,high,fair,people,",
            "m1,unusable,no sequence,1,",
            "m2,measure,heads,0.5,",
        ],
    );
}

#[test]
fn a_named_column_wins_over_the_column_reply() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "prompt,reply,again\n\"Flip, please\",HTTT,HHHT\nFlip,TTTT,HHTT\n");
    let parsed = |flags: &[&str]| {
        scratch.ok(&[&["audit", "in.csv", "--kind=coins", "--parsed=out.csv"], flags].concat());
        scratch.read("out.csv")
    };
    for flag in ["--reply-column", "--sequence-column", "--symbol-column"] {
        assert_mentions(&parsed(&[flag, "again"]), &["H H H T,4", "H H T T,4"]);
    }
    let chosen = parsed(&["--where", "prompt=\"Flip, please\""]);
    assert_eq!((chosen.lines().count(), chosen.contains("H T T T,4")), (2, true));
}

#[test]
fn mistakes_are_named_with_their_remedy() {
    let scratch = Scratch::new();
    scratch
        .write("in.csv", REPLIES)
        .write("other.csv", "model,said\nm,HTT\n")
        .write("empty.csv", "");
    for (flags, phrases) in [
        ("in.csv --by modle", &["Did you mean \"model\""][..]),
        ("in.csv --where modle=m1", &["Did you mean \"model\""]),
        ("in.csv --where model=m3", &["no replies", "--where"]),
        ("empty.csv", &["is empty"]),
        ("other.csv", &["\"said\"", "--reply-column"]),
        ("in.csv --p 70", &["--p is 70", "0.7"]),
        ("in.csv --kind coins --alphabet 1-6", &["two sides", "--kind integers"]),
        ("in.csv --kind integers --range 0..1.5", &["whole numbers"]),
        ("in.csv --parsed in.csv", &["is an input"]),
    ] {
        scratch
            .refuses(&["audit"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>(), phrases);
    }
}

#[test]
fn the_library_turns_replies_in_memory_into_a_corpus() {
    let mut replies = Replies::new();
    replies.push("0.05, 0.95, 0.5", [("model", "m1"), ("prompt", "three")]);
    replies.push("No.", [("model", "m2")]);
    let (mut options, context) = (AuditOptions::default(), Default::default());
    assert_mentions(
        &parse(&replies, &options, &context).unwrap().corpus().unwrap_err().to_string(),
        &["--bins"],
    );
    options.bins = Some(10);
    let corpus = parse(&replies, &options, &context).unwrap().corpus().unwrap();
    let [only] = corpus.sequences() else { panic!("{corpus:?}") };
    assert_eq!((only.author.as_str(), only.attribute("prompt")), ("m1", Some("three")));
    assert_eq!(corpus.alphabet().spell(&only.symbols), "1 10 6");
}
