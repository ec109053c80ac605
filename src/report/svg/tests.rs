use super::draw;
use super::scale::Scale;
use crate::report::{Axis, Figure, Heat, Mark, Marked, Plot, Point, Series, Stretch};

const MARKS: [Mark; 6] =
    [Mark::Line, Mark::LineAndPoints, Mark::Points, Mark::Bars, Mark::Histogram, Mark::Reference];

fn figure(text: &str, plot: Plot) -> Figure {
    let (x, y) = (Axis::new(text), Axis::new(text));
    Figure { name: text.into(), title: text.into(), caption: text.into(), x, y, plot }
}

fn every_plot(text: &str, values: &[f64]) -> Vec<Plot> {
    let points = || values.iter().map(|&value| Point::with_error(value, value, Some(value)));
    let series = MARKS.map(|mark| Series::new(text, mark, points()));
    let rows = vec![values.iter().copied().map(Some).collect(), vec![None]];
    let heat = |diverging| Plot::Heat(Heat { rows: rows.clone(), label: text.into(), diverging });
    let stretches = vec![Stretch { positions: 1..3, strong: true }];
    let marked = Marked { symbols: vec![text.into(); 4], stretches, labels: ["a", "b"] };
    vec![Plot::Series(series.into()), heat(true), heat(false), Plot::Marked(marked)]
}

fn ticks(axis: Axis, values: &[f64]) -> String {
    let scale = Scale::covering(&axis, values, &[], false);
    scale.ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
}

#[test]
fn ticks_are_round_numbers() {
    assert_eq!(ticks(Axis::new(""), &[1.0, 2.0, 3.0]), "1 2 3");
    assert_eq!(ticks(Axis::new("").within(0.5, 1.0), &[0.71]), "0.5 0.6 0.7 0.8 0.9 1.0");
    assert_eq!(ticks(Axis::new(""), &[-0.021, 0.02]), "−0.02 −0.01 0.00 0.01 0.02");
    assert_eq!(ticks(Axis::new(""), &[0.0, 2500.0]), "0 500 1,000 1,500 2,000 2,500");
}

#[test]
fn an_axis_grows_rather_than_hide_a_point() {
    let scale = Scale::covering(&Axis::new("").within(0.5, 1.0), &[0.3], &[], false);
    assert!(scale.from < 0.3 && scale.to == 1.0);
}

#[test]
fn degenerate_data_is_drawn() {
    let unusual: [&[f64]; 7] = [
        &[],
        &[0.0],
        &[f64::NAN, f64::INFINITY, 1.0],
        &[0.3, 0.1 + 0.2],
        &[1e-300, 2e-300],
        &[f64::MIN, f64::MAX],
        &[1e15, 1e15 + 1.0],
    ];
    for plot in unusual.iter().flat_map(|values| every_plot("a", values)) {
        let svg = draw(&figure("a", plot), false);
        assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[test]
fn text_stays_text() {
    let text = "<b>&\u{0}\u{1}\u{B}\u{1F}\u{FFFE}\u{FFFF}";
    for plot in every_plot(text, &[0.0, 1.0]) {
        let mut figure = figure(text, plot);
        figure.x = figure.x.named([text, text]);
        let svg = draw(&figure, false);
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
        assert!(!svg.contains(|c| text[4..].contains(c)));
    }
}
