//! The sheets of xlsx, xls and ods files.

use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use calamine::{Data, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use regex::bytes::regex;

use super::grid::Grid;
use crate::base::words;
use crate::input::cells;
use crate::input::limits::Limits;
use crate::input::option_names::SHEET;
use crate::{Error, Result};

type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// What calamine holds for one cell of a sheet that it reads whole.
const CELL_BYTES: u64 = 32;
const MAX_COLUMNS: u32 = 16_384;

/// Its format, and its sheets by name.
type Workbook = (&'static str, Vec<(String, Grid)>);

/// Reads the sheet asked for, or else all that are visible and not empty.
pub(super) fn read(
    bytes: &[u8],
    sheet: Option<&str>,
    limits: Limits,
    notices: &mut Vec<String>,
) -> Result<Workbook> {
    if bytes.starts_with(b"PK") {
        check_unpacked_size(bytes, limits)?;
    }
    let name = limits.name;
    let read = || {
        let book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes));
        let book = book.map_err(|_| damaged(name))?;
        let chosen = choose(&book, sheet, name, notices)?;
        read_sheets(book, chosen, limits)
    };
    // calamine trusts the offsets in a file, and so may panic on a damaged one.
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged(name)))
}

fn damaged(name: &str) -> Error {
    Error::Input(format!(
        "{name} cannot be opened as a workbook: it is damaged, protected by a password or another \
         kind of file. Unpack it if it is an archive, or save it again as xlsx or CSV."
    ))
}

fn choose(
    book: &Book,
    wanted: Option<&str>,
    name: &str,
    notices: &mut Vec<String>,
) -> Result<Vec<String>> {
    let all = book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names = |keep: fn(SheetVisible) -> bool| {
        Vec::from_iter(all.clone().filter(|one| keep(one.visible)).map(|one| one.name.clone()))
    };
    let Some(wanted) = wanted else {
        let hidden = words::list(names(|state| state != SheetVisible::Visible), 5);
        if !hidden.is_empty() {
            notices.push(format!(
                "{name}: hidden sheets are read only with {SHEET}. Skipped: {hidden}."
            ));
        }
        return Ok(names(|state| state == SheetVisible::Visible));
    };
    let sheets = names(|_| true);
    let is_wanted = |sheet: &&String| sheet.trim().to_lowercase() == wanted.trim().to_lowercase();
    let by_number = || sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let sheet = sheets.iter().find(is_wanted).or_else(by_number).ok_or_else(|| {
        let (known, near) = (cells::quoted_list(&sheets, 12), words::did_you_mean(wanted, &sheets));
        Error::Request(format!("{name} has no sheet \"{wanted}\"; it has {known}.{near}"))
    })?;
    Ok(vec![sheet.clone()])
}

fn read_sheets(mut book: Book, chosen: Vec<String>, limits: Limits) -> Result<Workbook> {
    let (mut sheets, mut size) = (Vec::new(), 0);
    for sheet in chosen {
        let grid = read_sheet(&mut book, &sheet, size, limits)?;
        size += grid.size();
        sheets.extend(grid.last_row().map(|_| (sheet, grid)));
    }
    let format = match book {
        _ if sheets.is_empty() => {
            let name = limits.name;
            return Err(Error::Input(format!("{name} is empty. Check the file and the sheet.")));
        }
        Sheets::Xls(_) => "xls workbook",
        Sheets::Xlsx(_) => "xlsx workbook",
        Sheets::Xlsb(_) => "xlsb workbook",
        Sheets::Ods(_) => "ods workbook",
    };
    Ok((format, sheets))
}

/// `before` is the size of the sheets that were read already.
fn read_sheet(book: &mut Book, sheet: &str, before: u64, limits: Limits) -> Result<Grid> {
    let name = limits.name;
    let mut grid = Grid::default();
    let mut add = |(row, column): (u32, u32), value: &Data| {
        let text = text(value);
        if text.is_empty() {
            return Ok(());
        }
        let number = row.saturating_add(1);
        if column >= MAX_COLUMNS || grid.last_row() > Some(number) {
            return Err(damaged(name));
        }
        if grid.last_row() != Some(number) {
            grid.start_row(number);
        }
        grid.set(column as usize, &text);
        limits.ensure_size(before + grid.size())
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, so that one cell far out does not claim the whole rectangle.
        let mut cells = book.worksheet_cells_reader(sheet).map_err(|_| damaged(name))?;
        while let Some(cell) = cells.next_cell().map_err(|_| damaged(name))? {
            add(cell.get_position(), &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(sheet).map_err(|_| damaged(name))?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            add((top + row as u32, left + column as u32), value)?;
        }
    }
    let merged = match book {
        Sheets::Xlsx(book) => book.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        Sheets::Xls(book) => book.merge_cells_by_sheet_name(sheet).unwrap_or_default(),
        _ => Vec::new(),
    };
    for Dimensions { start, end } in merged {
        grid.fill_down(start.1 as usize, start.0.saturating_add(1), end.0.saturating_add(1));
    }
    Ok(grid)
}

fn text(value: &Data) -> String {
    match value {
        // A spreadsheet keeps 15 digits. Written out, the rest would pass for responses.
        Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}").replace('E', "E+"),
        Data::Int(number) if number.unsigned_abs() >= 10u64.pow(15) => {
            text(&Data::Float(*number as f64))
        }
        Data::DateTime(moment) if moment.is_duration() || moment.as_f64() < 1.0 => {
            let milliseconds = (moment.as_f64() * 86_400_000.0).round() as u64;
            let (minutes, seconds) = (milliseconds / 60_000, (milliseconds % 60_000) as f64 / 1e3);
            format!("{:02}:{:02}:{seconds:06.3}", minutes / 60, minutes % 60)
        }
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, milli) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{milli:03}")
            }
        },
        other => other.to_string(),
    }
}

/// Refuses by the sizes that the archive declares, and then checks that they are true.
fn check_unpacked_size(bytes: &[u8], limits: Limits) -> Result<()> {
    let name = limits.name;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| damaged(name))?;
    let mut declared = 0u64;
    for index in 0..archive.len() {
        let part = archive.by_index_raw(index).map_err(|_| damaged(name))?;
        declared = declared.saturating_add(part.size());
    }
    limits.ensure_size(declared)?;
    for index in 0..archive.len() {
        limits.context.ensure_running()?;
        let part = archive.by_index(index).map_err(|_| damaged(name))?;
        let size = part.size();
        if io::copy(&mut part.take(size + 1), &mut io::sink()).ok() != Some(size) {
            return Err(damaged(name));
        }
    }
    if let Ok(mut content) = archive.by_name("content.xml") {
        let mut xml = Vec::new();
        content.read_to_end(&mut xml).map_err(|_| damaged(name))?;
        limits.ensure_size(ods_size(&xml))?;
    }
    Ok(())
}

/// An ods file says "this cell, a million times" in a few bytes, and calamine makes them all.
fn ods_size(xml: &[u8]) -> u64 {
    let tags = regex!(r"(?-u)<table:(?:covered-)?table(?:-row|-cell)?[\s/>][^<]*(?:<text:[^<]*)*");
    let (mut total, mut text) = (0u64, 0u64);
    let (mut row, mut rows, mut column, mut height, mut width) = (0u64, 1u64, 0u64, 0u64, 0u64);
    for tag in tags.find_iter(xml).map(|found| found.as_bytes()) {
        let count = |found: regex::bytes::Captures| str::from_utf8(&found[1]).ok()?.parse().ok();
        let repeated = regex!(r#"(?-u)-repeated\s*=\s*["'](\d+)"#).captures(tag);
        let repeats = repeated.and_then(count).map_or(1, |n: u64| n.min(1 << 20));
        if tag.starts_with(b"<table:table-row") {
            (row, rows, column) = (row + repeats, repeats, 0);
        } else if tag.starts_with(b"<table:table-c") || tag.starts_with(b"<table:covered") {
            column += repeats;
            if tag.windows(7).any(|part| part == b"office:") {
                (height, width) = (row, width.max(column));
                text = text.saturating_add((rows * repeats - 1).saturating_mul(tag.len() as u64));
            }
        } else {
            total = total.saturating_add(height.saturating_mul(width));
            (row, height, width) = (0, 0, 0);
        }
    }
    let cells = total.saturating_add(height.saturating_mul(width));
    cells.saturating_mul(CELL_BYTES).saturating_add(text)
}
