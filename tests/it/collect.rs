//! `cogprint collect`. The page itself is tested in a browser, in tests/browser.

use crate::support::{Scratch, assert_mentions};

#[test]
fn the_page_states_the_task() {
    let scratch = Scratch::new();
    scratch.ok(&["collect", "--out", "task.html"]);
    assert_mentions(&scratch.read("task.html"), &["numbers 1 to 9", "300 responses", "5 minutes"]);
    let coins = scratch.ok(&["collect", "--out", "-", "--alphabet", "H,T", "--pace", "0"]);
    assert_mentions(&coins, &["a sequence of H and T", "pace that suits you"]);
}

#[test]
fn own_instructions_and_symbols_stay_text() {
    let scratch = Scratch::new();
    scratch.write("words.txt", b"W\xE4hle <b>frei</b>.\x0B\r\n\r\nLos!\r\n");
    let flags = ["--instructions", "words.txt", "--alphabet", "<i>,</script>"];
    let page = scratch.ok(&[&["collect", "--out", "-"], &flags[..]].concat());
    assert_mentions(&page, &["Wähle", ">Los!</p>"]);
    assert!(!page.contains("<b>") && !page.contains("<i>") && !page.contains("slip of paper"));
    assert!(!page.contains('\u{B}'));
    assert_eq!(page.matches("</script>").count(), 1);
}

#[test]
fn unusable_settings_are_refused() {
    let scratch = Scratch::new();
    scratch.write("words.txt", "Go.").write("words.docx", b"PK\x03\x04\0\0");
    for (flags, phrase) in [
        (&["--pace", "1000"][..], "seconds between beats"),
        (&["--length", "0"], "1 to 10,000"),
        (&["--alphabet", "H,T", "--keys", "f,F"], "2 different keys"),
        (&["--instructions", "words.docx"], "no plain text"),
        (&["--instructions", "words.txt"], "it is an input"),
    ] {
        scratch.refuses(&[&["collect", "--out", "words.txt"], flags].concat(), &[phrase]);
    }
    assert_eq!(scratch.read("words.txt"), "Go.");
}
