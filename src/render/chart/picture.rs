//! Drawing a chart in its form, under its title.

use super::canvas::{Align, Canvas, FAINT, INK, MARGIN};
use super::plot::{Chart, Form};
use super::{bars, heatmap, lines};

impl Chart {
    pub fn svg(&self) -> String {
        self.draw().svg()
    }

    #[cfg(feature = "cli")]
    pub fn png(&self) -> Vec<u8> {
        self.draw().png()
    }

    /// The letters that a PNG would show as boxes.
    pub fn undrawable(&self) -> String {
        self.draw().undrawable().collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    pub fn is_blank(&self) -> bool {
        self.table.slots().all(|slot| slot.value().is_none())
    }

    fn draw(&self) -> Canvas {
        let mut canvas = Canvas::new();
        canvas.paragraph(&self.title, 21.0, INK);
        canvas.paragraph(&self.subtitle, 15.0, FAINT);
        canvas.bottom += 12.0;
        match self.form {
            _ if self.is_blank() => {
                canvas.text(
                    (MARGIN, canvas.bottom + 10.0),
                    "There is no figure to draw.",
                    15.0,
                    INK,
                    Align::Left,
                );
                canvas.bottom += 24.0;
            }
            Form::Lines => lines::draw(self, &mut canvas),
            Form::Heatmap => heatmap::draw(self, &mut canvas),
            Form::Bars => bars::draw(self, 1, &mut canvas),
            Form::Groups => bars::draw(self, self.table.columns.len(), &mut canvas),
        }
        canvas.bottom += 8.0;
        canvas.paragraph(&self.caption, 13.0, FAINT);
        canvas
    }
}
