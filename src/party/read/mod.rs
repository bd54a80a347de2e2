//! Reading a roster from a file or from pasted text.
//!
//! `roster_reader` runs these steps:
//!
//! 1. `delimited` or `workbook` turns the file into grids of cells.
//! 2. `orientation` and `header` find the tables in a grid, `classify_columns` decides what each
//!    column holds, and `table_reader` makes a draft of each row. A draft is a character as
//!    written. Whatever has no table goes to `stat_block`, which also makes drafts.
//! 3. `merge_drafts` joins the drafts of one name.
//! 4. `build_character` reads each draft's splat, side, numbers and traits.
//!
//! People write rosters in many ways, so every step guesses. `read_log` collects the guesses, to be
//! shown to the user. In the page, `review` also lists how each column was read, and applies the
//! GM's corrections.
//!
//! `threats` reads a list of threats from the same grids.

mod assumed_header;
mod blank_and_tick_cells;
mod build_character;
mod cell_numbers;
mod classify_columns;
mod column;
mod column_use;
mod damaged_cell;
mod delimited;
mod draft;
mod grid;
mod grid_section;
mod header;
mod heading_cells;
mod identity_columns;
mod identity_facts;
mod list_pieces;
mod listed_number;
mod markup;
mod merge_drafts;
mod number_reader;
mod orientation;
mod read_log;
mod review;
mod roster_reader;
mod roster_text;
mod row_fields;
mod side;
mod side_words;
mod splat;
mod stat_block;
mod table_reader;
mod threats;
mod trait_list;
mod trait_ratings;
mod trait_reader;
mod two_row_header;
mod unknown_columns;
mod workbook;

pub use cell_numbers::{MAX_LISTED_RATING, allowed_range};
pub use column_use::ColumnUse;
pub use number_reader::BASE_GENERATION;
pub use review::{ColumnReading, RosterCorrections, RosterReview};
pub use roster_text::is_json;
pub use side_words::FOE_SIDE;
pub use threats::{ThreatColumn, ThreatRecord};
pub use trait_list::{ListedTrait, parse_trait_list};
