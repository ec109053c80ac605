//! Reads tables with a sequence in each row, or one in the whole table.

use super::{Plan, Shape, check_width};
use crate::Result;
use crate::base::words;
use crate::input::draft::{Desk, Draft, EMPTY, Spot};
use crate::input::table::{Row, Table};
use crate::input::tokens::{self, Style};
use crate::input::{cells, times};

pub(super) fn read(plan: &Plan, table: &Table, desk: &mut Desk) -> Result<Vec<Draft>> {
    // The parsed replies of an audit say here why a row has no sequence.
    let excuse = table.find_column("unusable");
    let (mut drafts, mut excused) = (Vec::new(), 0);
    table.for_each_row(|row| {
        let is_empty = |&column: &usize| cells::is_blank(row.get(column));
        if excuse.is_some_and(|at| !is_empty(&at)) && plan.responses().iter().all(is_empty) {
            excused += 1;
            return Ok(());
        }
        let found = match &plan.shape {
            Shape::Spread { columns, open_ended } => {
                vec![spread(plan, (columns, *open_ended), table, &row, desk)]
            }
            _ => in_cells(plan, table, &row, desk),
        };
        desk.count_drafts(found.len(), plan.others.len());
        for mut draft in found {
            for &column in &plan.others {
                desk.set_attribute(&mut draft, table.column_name(column), row.get(column));
            }
            desk.ensure_limits(table, &draft)?;
            drafts.push(draft);
        }
        Ok(())
    })?;
    if excused > 0 {
        let note = format!("left out {} marked as unusable.", words::count(excused, "row"));
        desk.notes.add(table.name(), note);
    }
    Ok(drafts)
}

fn in_cells(plan: &Plan, table: &Table, row: &Row, desk: &mut Desk) -> Vec<Draft> {
    let columns = plan.responses();
    if let &[column] = columns
        && column + 1 == table.header.len()
        && row.extent() > column + 1
        && (column..row.extent()).all(|at| !row.get(at).contains(' ') && row.get(at).len() < 6)
    {
        // Someone typed this one sequence with the file's own separator.
        return vec![spread(plan, (columns, true), table, row, desk)];
    }
    // Of several sessions, an author may have missed some.
    let attended =
        columns.iter().filter(|&&at| columns.len() == 1 || !cells::is_blank(row.get(at)));
    let draft = |&column: &usize| {
        let mut draft = plan.draft(table, row, Some(column));
        if columns.len() > 1 {
            let own = draft.session.take().into_iter().chain([table.column_name(column)]);
            draft.session = Some(own.collect::<Vec<_>>().join("-"));
        }
        check_width(&mut draft, table, row);
        let start = draft.start;
        desk.add_sequence(&mut draft, table, (row.get(column), None), start);
        if let (&[times], 1) = (&plan.times[..], columns.len()) {
            add_listed_times(&mut draft, table, row.get(times), desk);
        }
        draft
    };
    attended.map(draft).collect()
}

fn add_listed_times(draft: &mut Draft, table: &Table, cell: &str, desk: &mut Desk) {
    let text = tokens::unwrapped(cell);
    let mut times = Vec::new();
    let _ = desk.cutter.cut(&text, Style::Apart, |time| times.push(times::parse(time)));
    if times.len() == draft.tokens.len() {
        draft.times = times;
    } else if !times.is_empty() {
        let note =
            "some rows have more or fewer times than responses, and their times are not used.";
        desk.notes.add(table.name(), note);
    }
}

fn spread(
    plan: &Plan,
    (columns, open_ended): (&[usize], bool),
    table: &Table,
    row: &Row,
    desk: &mut Desk,
) -> Draft {
    let mut draft = plan.draft(table, row, None);
    let after = columns.last().map_or(0, |last| last + 1);
    let end = if open_ended { row.extent() } else { 0 };
    if !open_ended {
        check_width(&mut draft, table, row);
    }
    let columns = columns.iter().copied().chain(after..end);
    // Shorter rows are padded, with nothing or with NA.
    let last = columns
        .clone()
        .rfind(|&column| !cells::is_blank(row.get(column)) || desk.cutter.knows(row.get(column)));
    for (position, column) in columns.enumerate().filter(|_| last.is_some()) {
        desk.add_response(
            &mut draft,
            row.get(column),
            Spot { row: row.number, column: Some(column) },
        );
        if plan.times.len() > 1 {
            let time = plan.times.get(position).map_or(f64::NAN, |&at| times::parse(row.get(at)));
            draft.times.resize(draft.tokens.len(), time);
        }
        if Some(column) == last {
            break;
        }
    }
    draft
}

pub(super) fn read_whole(table: &Table, desk: &mut Desk) -> Result<Vec<Draft>> {
    // A short last line is written as the lines before it are.
    let (mut start, mut sample) = (None, String::new());
    table.try_rows(|row| {
        start.get_or_insert(row.number);
        for cell in row.cells().take(200) {
            sample.extend([&cell[..cell.floor_char_boundary(4000)], "\n"]);
        }
        Ok(sample.len() < 4000)
    })?;
    let style = Some(desk.cutter.style(&tokens::unwrapped(&sample)));
    let mut draft = Draft::at(Spot { row: start.unwrap_or(1), column: None });
    desk.count_drafts(1, 0);
    table.for_each_row(|row| {
        let filled = (0..row.extent()).skip_while(|&column| row.get(column).is_empty());
        for column in filled {
            let spot = Spot { row: row.number, column: Some(column) };
            if row.get(column).is_empty() {
                draft.tokens.push(EMPTY);
            }
            desk.add_sequence(&mut draft, table, (row.get(column), style), spot);
        }
        desk.ensure_limits(table, &draft)
    })?;
    Ok(vec![draft])
}
