//! A table's rows, and the cells under its headers.

use super::fit::{Fit, Query};
use super::{Page, Spot};
use crate::text::word::words;

impl Page<'_> {
    pub(super) fn is_row(&self, index: usize) -> bool {
        self.tag(index) == "tr" || self.role(index) == "row"
    }

    fn is_header(&self, cell: usize) -> bool {
        self.tag(cell) == "th" && self.role(cell) != "rowheader"
            || self.role(cell) == "columnheader"
    }

    fn all_rows(&self, table: usize) -> Vec<usize> {
        self.outermost(self.subtree(table).filter(|it| self.is_row(*it)).collect())
    }

    /// A row's cells, without the fillers that a grid puts between them.
    pub(super) fn cells_of(&self, row: usize) -> Vec<usize> {
        let is_cell = |it: &usize| {
            matches!(self.tag(*it), "td" | "th")
                || matches!(self.role(*it), "cell" | "gridcell" | "columnheader" | "rowheader")
        };
        let cells = self.outermost(self.subtree(row).filter(is_cell).collect());
        let children = || self.children(row).filter(|it| self.element(*it).is_some()).collect();
        if cells.is_empty() { children() } else { cells }
    }

    fn is_header_row(&self, row: usize) -> bool {
        let cells = self.cells_of(row);
        let is_blank = |it: &usize| self.text_of(*it).is_empty();
        self.parent(row).is_some_and(|it| self.tag(it) == "thead")
            || cells.iter().any(|it| self.is_header(*it))
                && cells.iter().all(|it| self.is_header(*it) || is_blank(it))
    }

    /// The rows of data: no header, no footer.
    pub(super) fn rows(&self, table: usize) -> Vec<usize> {
        let mut rows = self.all_rows(table);
        rows.retain(|row| {
            self.has_content_in(*row)
                && !self.is_header_row(*row)
                && self.parent(*row).is_none_or(|it| self.tag(it) != "tfoot")
        });
        rows
    }

    /// The row that names a table's columns. One with a fixed header has it in a table just before.
    pub(super) fn header_row(&self, table: usize) -> Option<usize> {
        let own = self.subtree(table).filter(|it| self.is_row(*it));
        own.take(3).take_while(|it| self.is_header_row(*it)).last().or_else(|| {
            let line = self.lines_in(&(0..self.entries[table].text.start)).last()?;
            let row = self.upwards(line.entry).take(8).find(|it| self.is_row(*it))?;
            self.is_header_row(row).then_some(row)
        })
    }

    /// Each cell of a row, with its column's header.
    pub(super) fn headed_cells(&self, row: usize) -> Vec<(usize, usize)> {
        let table = self.upwards(row).find(|it| self.is_table(*it));
        let Some(head) = table.and_then(|it| self.header_row(it)) else { return Vec::new() };
        let placed = |row: usize| {
            let number = |cell: usize, name| self.attribute(cell, name)?.parse::<usize>().ok();
            self.cells_of(row).into_iter().scan(1_usize, move |next, cell| {
                let place = number(cell, "aria-colindex").unwrap_or(*next);
                let span = number(cell, "colspan").unwrap_or(1);
                *next = place.saturating_add(span);
                Some((place, span, cell))
            })
        };
        let headers: Vec<_> = placed(head).collect();
        let headed = |(place, span, cell)| {
            let (.., header) = headers.iter().find(|it| (it.0, it.1) == (place, span))?;
            Some((*header, cell))
        };
        placed(row).filter_map(headed).collect()
    }

    /// The row that an entry is in.
    pub(super) fn row_at(&self, index: usize) -> Option<usize> {
        self.upwards(index).take(8).find(|it| self.is_row(*it))
    }

    /// The cells of a row whose headers have a name.
    pub(super) fn cells_called(&self, row: usize, query: &Query) -> Vec<Spot> {
        let called = |(header, cell): (usize, usize)| {
            let fit = match query.fit(&words(self.text_of(header)), Vec::new)? {
                // A row has few columns, so the one that has all of the name is the one.
                Fit::Partial if query.is_in(&words(self.text_of(header))) => Fit::Implied,
                fit => fit,
            };
            Some(self.cell_spot(cell).fitting(fit))
        };
        self.headed_cells(row).into_iter().filter_map(called).collect()
    }

    /// A cell, or the field that is all of it.
    fn cell_spot(&self, cell: usize) -> Spot {
        let mut fields = self.subtree(cell).filter(|it| self.is_entry_field(*it));
        match (fields.next(), fields.next()) {
            (Some(only), None) if self.text_of(only) == self.text_of(cell) => {
                self.element_spot(only)
            }
            _ => self.element_spot(cell),
        }
    }

    /// The cells below a column's header, if an entry is in one.
    pub(super) fn column_under(&self, label: usize) -> Option<Vec<Spot>> {
        let header = self.upwards(label).take(6).find(|it| self.is_header(*it))?;
        let head = self.row_at(header).filter(|it| self.is_header_row(*it))?;
        let tables = self.collections().all.iter().filter(|it| it.is_table);
        let rows = tables.filter(|it| self.header_row(it.holder) == Some(head));
        let cells = rows.flat_map(|it| &it.items).flat_map(|row| self.headed_cells(*row));
        Some(cells.filter(|it| it.0 == header).map(|(_, cell)| self.cell_spot(cell)).collect())
    }
}
